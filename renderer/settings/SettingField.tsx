import { useRef, useState, type ReactNode } from 'react';
import { messageOf } from '../../shared/errors';
import { refusalOf, SETTINGS, type SettingKey, type Settings } from '../../shared/settings';
import { call } from '../ui/api';
import { Field, type ControlProps } from '../ui/Field';
import { reportError } from '../ui/notices';

export interface SettingProps {
  name: SettingKey;
  settings: Settings;
}

interface Editor {
  /** These go on the control that the label names. */
  control: ControlProps;
  /** The result is false if the value was refused, and the field then says why. */
  save: (value: unknown) => Promise<boolean>;
  /** This shows why what was typed is not saved, and returns false. Undefined takes the message away. */
  complain: (reason: string | undefined) => false;
}

interface SettingFieldProps {
  name: SettingKey;
  label?: ReactNode;
  help?: ReactNode;
  /** A warning is about a value that is saved, but will not do what the user expects. */
  warning?: string | false;
  layout?: 'stack' | 'row';
  children: (editor: Editor) => ReactNode;
  /** These controls get a line of their own. */
  below?: (editor: Omit<Editor, 'control'>) => ReactNode;
}

/** A bad value is named beside its field and writes nothing. */
export function SettingField(props: SettingFieldProps): ReactNode {
  const { name, label, help, warning, layout = 'row', children, below } = props;
  const [error, setError] = useState<string>();
  const element = useRef<HTMLDivElement>(null);
  const setting = SETTINGS[name];

  function complain(reason: string | undefined): false {
    // A field that commits as its view closes has no place left for the message.
    if (reason && !element.current) reportError(`“${setting.label}” was not saved: ${reason}`);
    setError(reason && `Not saved: ${reason}`);
    return false;
  }

  async function save(value: unknown): Promise<boolean> {
    const refusal =
      refusalOf(name, value) ??
      (await call('setSetting', { key: name, value }).then(() => undefined, messageOf));
    complain(refusal);
    return !refusal;
  }

  const notes = (
    <>
      {help ?? setting.help}
      {warning && <div className="warn-text">{warning}</div>}
    </>
  );
  return (
    <div ref={element} className="setting" data-setting={name}>
      <Field layout={layout} label={label ?? setting.label} help={notes} error={error}>
        {(control) => children({ control, save, complain })}
      </Field>
      {below?.({ save, complain })}
    </div>
  );
}
