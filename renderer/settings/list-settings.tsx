import { X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { SETTINGS } from '../../shared/settings';
import { useCall } from '../ui/api';
import { Button } from '../ui/Button';
import { IconButton } from '../ui/IconButton';
import { changeList } from './change-list';
import { DraftInput } from './DraftInput';
import { choicesOf } from './schema';
import { SettingField, type SettingProps } from './SettingField';

/** A mute may silence more than the user expects. */
function muteWarning({ name, settings }: SettingProps): string | false {
  const takesInAgents =
    (name === 'notifications.mute.projects' && settings[name].length > 0) ||
    (name === 'notifications.mute.sources' && settings[name].includes('agent'));
  const exception = 'notifications.mute.exceptWaiting';
  return (
    takesInAgents &&
    !settings[exception] &&
    `This silences agents' questions and approvals too, unless “${SETTINGS[exception].label}” is on.`
  );
}

/** More are shown on request, since each is a stop for the Tab key. */
const FIRST_CHIPS = 8;

function Chips({ name, items }: Pick<SettingProps, 'name'> & { items: string[] }): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  function remove(item: string): void {
    // The button that has the focus is about to go.
    document.querySelector<HTMLElement>(`[data-setting="${name}"] input`)?.focus({ preventScroll: true });
    void changeList(name, { remove: [item] }, `Removed ${item}`);
  }
  if (items.length === 0) return null;
  // What the user added comes before the defaults, the newest first, so that it is in view.
  const defaults = SETTINGS[name].default as string[];
  const added = items.filter((item) => !defaults.includes(item)).reverse();
  const shown = [...added, ...items.filter((item) => defaults.includes(item))].slice(
    0,
    showsAll ? undefined : FIRST_CHIPS,
  );
  return (
    <ul className="cluster chips" aria-label={SETTINGS[name].label}>
      {shown.map((item) => (
        <li key={item} className="chip">
          <span className="ellipsis" title={item}>
            {item}
          </span>
          <IconButton icon={X} label={`Remove ${item}`} onClick={() => remove(item)} />
        </li>
      ))}
      {items.length > FIRST_CHIPS && (
        <li>
          <Button variant="quiet" onClick={() => setShowsAll(!showsAll)}>
            {showsAll ? 'Show fewer' : `${items.length - FIRST_CHIPS} more`}
          </Button>
        </li>
      )}
    </ul>
  );
}

export function NamesSetting({ name, settings }: SettingProps): ReactNode {
  const names = [...new Set(settings[name] as string[])];
  const suggestions = useCall('projects', name.endsWith('.projects') ? {} : null).data ?? [];
  return (
    <SettingField
      name={name}
      warning={muteWarning({ name, settings })}
      below={() => <Chips name={name} items={names} />}
    >
      {({ control, save, complain }) => (
        <>
          <DraftInput
            {...control}
            list={`${control.id}-known`}
            placeholder={SETTINGS[name].placeholder ?? 'Add'}
            value=""
            onRevert={() => complain(undefined)}
            onCommit={(text) => save(text && !names.includes(text) ? [...names, text] : names)}
          />
          <datalist id={`${control.id}-known`}>
            {suggestions.map((known) => !names.includes(known) && <option key={known} value={known} />)}
          </datalist>
        </>
      )}
    </SettingField>
  );
}

export function CheckboxesSetting({ name, settings }: SettingProps): ReactNode {
  const { label, help } = SETTINGS[name];
  return (
    <fieldset className="setting setting-group" data-setting={name}>
      <legend>{label}</legend>
      <p className="muted">{help}</p>
      <p className="warn-text">{muteWarning({ name, settings })}</p>
      <div className="cluster">
        {choicesOf(name).map(({ value, label }) => (
          <label key={value} className="check">
            <input
              type="checkbox"
              checked={(settings[name] as string[]).includes(value)}
              onChange={({ target }) =>
                void changeList(name, { [target.checked ? 'add' : 'remove']: [value] })
              }
            />
            {label}
          </label>
        ))}
      </div>
    </fieldset>
  );
}
