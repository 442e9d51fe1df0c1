import { useEffect, useState, type ReactNode } from 'react';
import type { Status } from '../../shared/api/app';
import { SYSTEM_SETTINGS } from '../../shared/system-settings';
import { act, useCall } from '../ui/api';
import { Banner } from '../ui/Banner';
import { Button } from '../ui/Button';

// An offer that is there as the window opens reads as an advertisement.
const DELAY_MS = 2_000;

/** The offer shows when something waits and no toast could say so. Either answer ends it for good. */
export function ToastOffer({ status: { waiting, toasts, platform } }: { status: Status }): ReactNode {
  const silenced = waiting > 0 && (toasts.state === 'off' || toasts.state === 'blocked');
  const settings = useCall('getSettings', silenced ? {} : null, ['settings']).data;
  const [due, setDue] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setDue(true), DELAY_MS);
    return () => clearTimeout(timer);
  }, []);
  if (!due || !settings?.['notifications.offerToEnable']) return null;

  const isOff = toasts.state === 'off';
  const endOffer = (): void => void act('setSetting', { key: 'notifications.offerToEnable', value: false });
  function accept(): void {
    void (isOff
      ? act('setSetting', { key: 'notifications.os.enabled', value: true })
      : act('openSystemSettings', {}));
    endOffer();
  }
  return (
    <footer>
      <Banner
        severity="info"
        actions={
          <>
            <Button variant="quiet" onClick={endOffer}>
              Not now
            </Button>
            {(isOff || platform in SYSTEM_SETTINGS) && (
              <Button variant="primary" onClick={accept}>
                {isOff ? 'Turn on' : 'Open system settings'}
              </Button>
            )}
          </>
        }
      >
        {isOff
          ? 'An agent is waiting on you, but desktop notifications are off. Turn them on?'
          : `An agent is waiting on you. ${toasts.advice ?? 'The system blocks notifications from this app.'}`}
      </Banner>
    </footer>
  );
}
