import type { ReactNode } from 'react';
import { PAUSES } from '../../shared/pauses';
import { Button } from '../ui/Button';
import { Menu } from '../ui/Menu';
import { Switch } from '../ui/Switch';
import { formatUntil } from '../ui/time';
import { useNow } from '../ui/useNow';
import { DraftInput } from './DraftInput';
import { pauseFor } from './pause';
import { SettingField, type SettingProps } from './SettingField';

const USUAL_HOURS = '22:00-07:00';

export function PauseSetting({ settings }: SettingProps): ReactNode {
  const until = settings['notifications.pausedUntil'] ?? 0;
  const now = useNow(until > 0 ? 1_000 : null);
  const paused = until > now;
  return (
    <SettingField
      name="notifications.pausedUntil"
      label={paused ? `Paused ${formatUntil(until, now)}` : undefined}
    >
      {({ control }) => (
        <>
          {paused && (
            <Button variant="primary" onClick={() => pauseFor(null)}>
              Resume
            </Button>
          )}
          <Menu
            trigger={<Button aria-describedby={control['aria-describedby']}>Pause…</Button>}
            items={PAUSES.map(({ length, ms }) => ({
              label: `For ${length}`,
              onSelect: () => pauseFor(ms),
            }))}
          />
        </>
      )}
    </SettingField>
  );
}

export function QuietHoursSetting({ settings }: SettingProps): ReactNode {
  const hours = settings['notifications.quietHours'];
  const times = hours?.split('-').map((time) => time.padStart(5, '0')) ?? [];
  return (
    <SettingField
      name="notifications.quietHours"
      below={({ save, complain }) =>
        hours !== null && (
          <div className="cluster">
            {times.map((time, index) => (
              <label key={index} className="cluster muted">
                {index === 0 ? 'From' : 'to'}
                <DraftInput
                  type="time"
                  value={time}
                  onRevert={() => complain(undefined)}
                  onCommit={(text) =>
                    text === times[1 - index]
                      ? complain('the start and the end are the same time')
                      : save(times.with(index, text).join('-'))
                  }
                />
              </label>
            ))}
          </div>
        )
      }
    >
      {({ control, save }) => (
        <Switch {...control} checked={hours !== null} onChange={(on) => void save(on ? USUAL_HOURS : null)} />
      )}
    </SettingField>
  );
}
