import type { ReactNode } from 'react';
import { call, useCall } from '../ui/api';
import { Button } from '../ui/Button';
import { Field } from '../ui/Field';
import { Outcome, useOutcome } from '../ui/Outcome';
import { SeverityIcon } from '../ui/SeverityIcon';
import { useDraft } from '../ui/useDraft';

export function MachineSetup({ id, name }: { id: string; name: string }): ReactNode {
  const { data, error, reload } = useCall('listMachineIntegrations', { name });
  const [folder, setFolder] = useDraft(`folder:${id}`);
  const [outcome, report] = useOutcome();
  const path = folder.trim();
  const setUp = (integration: string): void =>
    void report(call('setUpMachine', { name, integration })).then(reload);

  async function addFolder(): Promise<{ message: string }> {
    await call('listMachineFolder', { id, path, listed: true });
    setFolder('');
    return { message: `${path} is now in Tasks.` };
  }

  return (
    <div className="machine-setup">
      <h3>Agents and shells there</h3>
      {!data && <div className={error ? 'error-text' : 'muted'}>{error ?? 'Looking…'}</div>}
      <ul className="rows">
        {data
          ?.filter(({ found, connected, kind }) => (found || connected) && kind !== 'command')
          .map(({ name: integration, title, verified }) => (
            <li key={integration}>
              <span className="grow">{title}</span>
              {verified ? (
                <>
                  <SeverityIcon severity="success" size={14} />
                  <span className="muted">Connected</span>
                </>
              ) : (
                <Button aria-label={`Connect ${title}`} onClick={() => setUp(integration)}>
                  Connect
                </Button>
              )}
            </li>
          ))}
      </ul>
      <Field label="A project there, to run its tasks from here">
        {(control) => (
          <>
            <input
              {...control}
              spellCheck={false}
              placeholder="~/src/billing-svc"
              value={folder}
              onChange={(event) => setFolder(event.target.value)}
              onKeyDown={({ key }) => key === 'Enter' && path && void report(addFolder())}
            />
            <Button disabled={!path} onClick={() => void report(addFolder())}>
              Add
            </Button>
          </>
        )}
      </Field>
      <Outcome of={outcome} />
    </div>
  );
}
