import { useState, type ReactNode } from 'react';
import { Button } from '../ui/Button';
import { platform } from '../ui/host';
import { acceleratorOf, describeAccelerator } from './accelerator';
import { SettingField, type SettingProps } from './SettingField';

export function ShortcutSetting({ settings }: SettingProps): ReactNode {
  const [listening, listen] = useState(false);
  const shortcut = settings['window.shortcut'];
  const shown = shortcut ? describeAccelerator(shortcut, platform) : 'None';
  return (
    <SettingField name="window.shortcut">
      {({ control, save, complain }) => (
        <>
          {shortcut && (
            <Button variant="quiet" aria-label="Clear the shortcut" onClick={() => void save(null)}>
              Clear
            </Button>
          )}
          <Button
            {...control}
            aria-label={`Global shortcut: ${shown}`}
            aria-pressed={listening}
            onClick={() => listen(!listening)}
            onBlur={() => listen(false)}
            onKeyDown={(event) => {
              if (!listening || /^(Tab|Control|Alt|Shift|Meta)$/.test(event.key)) return;
              event.preventDefault();
              event.stopPropagation();
              listen(false);
              const pressed = acceleratorOf(event, platform);
              if (pressed) void save(pressed);
              else if (event.key !== 'Escape')
                complain('end it with a letter, a digit, an arrow, Space or a function key');
            }}
          >
            {listening ? 'Press the keys…' : shown}
          </Button>
        </>
      )}
    </SettingField>
  );
}
