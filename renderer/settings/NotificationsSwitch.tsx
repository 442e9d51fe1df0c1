import { useState, type ReactNode } from 'react';
import type { ToastHealth } from '../../shared/api/app';
import { SYSTEM_SETTINGS } from '../../shared/system-settings';
import { act, useCall } from '../ui/api';
import { Banner } from '../ui/Banner';
import { Button } from '../ui/Button';
import { platform } from '../ui/host';
import { showNotice } from '../ui/notices';
import { Switch } from '../ui/Switch';
import { SettingField, type SettingProps } from './SettingField';

const WORDS: Record<ToastHealth['state'], { label: string; help: string }> = {
  working: { label: 'Notifications are working', help: 'Your desktop shows one when something needs you.' },
  off: { label: 'Notifications are off', help: 'Everything is still listed in the inbox.' },
  blocked: {
    label: 'Notifications are blocked by the system',
    help: 'Everything is still listed in the inbox.',
  },
  unsupported: {
    label: 'Notifications are unsupported here',
    help: 'Everything is still listed in the inbox.',
  },
  unconfirmed: {
    label: 'Notifications are on, but unconfirmed',
    help: 'The system has not said that it shows them.',
  },
};

/** The label says what really happens to native toasts, not just what was asked for. */
export function NotificationsSwitch({ settings }: SettingProps): ReactNode {
  const toasts = useCall('status', {}, ['status', 'settings']).data?.toasts;
  const [testing, setTesting] = useState(false);
  const enabled = settings['notifications.os.enabled'];

  async function sendTest(): Promise<void> {
    if (testing) return;
    setTesting(true);
    const reply = await act('testToast', {});
    setTesting(false);
    if (!reply.ok) return;
    const { state } = reply.data;
    if (state === 'working')
      showNotice({ text: 'The test was sent. If you saw nothing, check Do Not Disturb.' });
    else showNotice({ text: WORDS[state].label, failed: true });
  }

  return (
    <>
      <SettingField name="notifications.os.enabled" {...(toasts && WORDS[toasts.state])}>
        {({ control, save }) => (
          <>
            <Button disabled={!enabled} aria-busy={testing} onClick={() => void sendTest()}>
              Send a test
            </Button>
            <Switch {...control} checked={enabled} onChange={(on) => void save(on)} />
          </>
        )}
      </SettingField>
      {enabled && toasts?.advice && (
        <Banner
          severity="warn"
          actions={
            toasts.state !== 'unsupported' &&
            platform in SYSTEM_SETTINGS && (
              <Button onClick={() => void act('openSystemSettings', {})}>Open system settings</Button>
            )
          }
        >
          {toasts.advice}
        </Banner>
      )}
    </>
  );
}
