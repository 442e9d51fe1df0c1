import { useId, useRef, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { unexpandedVariable } from '../../shared/hook-command';
import { showInvisible } from '../../shared/invisible';
import { Field } from '../ui/Field';
import { platform } from '../ui/host';
import { Switch } from '../ui/Switch';
import { variableText, type HookDraft } from './draft';

interface CommandFieldProps {
  draft: HookDraft;
  /** The line stands for these arguments. */
  command: string[];
  error: string | undefined;
  needsShell: boolean | undefined;
  /** Each pair is a name and its meaning. */
  variables: [string, string][];
  onChange: (change: Partial<HookDraft>) => void;
}

/** The user types a line as in a terminal, and sees the arguments that will run. */
export function CommandField(props: CommandFieldProps): ReactNode {
  const { draft, command, error, needsShell, variables, onChange } = props;
  const field = useRef<HTMLTextAreaElement>(null);
  const switchId = useId();
  const unexpanded = unexpandedVariable(command);
  const shellAdvice = needsShell ? error : unexpanded && `Only a shell fills in ${unexpanded}.`;

  function insert(name: string): void {
    const { selectionStart, selectionEnd } = field.current!;
    const before = draft.line.slice(0, selectionStart);
    const start = before + variableText(name, before, platform);
    flushSync(() => onChange({ line: start + draft.line.slice(selectionEnd), inShell: true }));
    field.current!.focus();
    field.current!.setSelectionRange(start.length, start.length);
  }

  return (
    <div className="hook-command">
      <Field label="Command" error={needsShell ? undefined : error}>
        {(control) => (
          // This is a text area, since an input would hide a line break.
          <textarea
            {...control}
            ref={field}
            className="mono"
            rows={1}
            spellCheck={false}
            placeholder="git status --short"
            data-autofocus
            value={draft.line}
            onChange={(event) => onChange({ line: event.target.value })}
            onKeyDown={(event) => {
              if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
              event.preventDefault();
              event.currentTarget.form?.requestSubmit();
            }}
          />
        )}
      </Field>
      <div className="cluster">
        <Switch id={switchId} checked={draft.inShell} onChange={(inShell) => onChange({ inShell })} />
        <label htmlFor={switchId}>Run in a shell</label>
        <span className={shellAdvice ? 'warn-text' : 'muted'} aria-live="polite">
          {shellAdvice ? `${shellAdvice} Turn this on.` : 'For pipes, && and variables'}
        </span>
      </div>
      <dl className="hook-parts">
        <dt>Runs as</dt>
        <dd>
          <ol className="cluster" aria-label="Arguments">
            {command.map((part, index) => (
              <li key={index} className="hook-argument mono">
                {showInvisible(part) || "''"}
              </li>
            ))}
            {command.length === 0 && <li className="muted">Nothing yet</li>}
          </ol>
        </dd>
        {variables.length > 0 && (
          <>
            <dt>Insert</dt>
            <dd className="cluster">
              {variables.map(([name, meaning]) => (
                <button
                  key={name}
                  type="button"
                  className="hook-variable mono"
                  title={meaning}
                  onClick={() => insert(name)}
                >
                  {name}
                </button>
              ))}
            </dd>
          </>
        )}
      </dl>
    </div>
  );
}
