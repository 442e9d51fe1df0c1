import { useState, type ReactNode } from 'react';
import type { TaskInput } from '../../shared/task';
import { taskKey } from '../../shared/task-ref';
import { act, call } from '../ui/api';
import { Button } from '../ui/Button';
import { Field } from '../ui/Field';
import { FormDialog } from '../ui/FormDialog';
import { Select } from '../ui/Select';
import { useStore } from '../ui/store';
import { useDraft } from '../ui/useDraft';
import { inputsRequest, type InputsRequest } from './run';

type Answers = Record<string, string>;

/** The frame mounts this once, so that a task can ask for its inputs over any view. */
export function InputsDialog(): ReactNode {
  const request = useStore(inputsRequest);
  return request && <InputsForm key={taskKey(request.task)} {...request} />;
}

function InputsForm({ task, inputs, onStarted }: InputsRequest): ReactNode {
  // What is typed outlasts the form until the task has run, but a password is never stored.
  const [draft, setDraft] = useDraft(`inputs ${taskKey(task)}`);
  const [passwords, setPasswords] = useState<Answers>({});
  const typed = JSON.parse(draft || '{}') as Answers;
  const given = new Map(Object.entries({ ...typed, ...passwords }));
  const valueOf = (input: TaskInput): string => offered(input, given.get(input.id) ?? input.remembered);
  const set = ({ id, password }: TaskInput, value: string): void =>
    password
      ? setPasswords({ ...passwords, [id]: value })
      : setDraft(JSON.stringify({ ...typed, [id]: value }));
  const close = (): void => inputsRequest.set(null);

  async function run(): Promise<void> {
    const answers = Object.fromEntries(inputs.map((input) => [input.id, valueOf(input)]));
    const { jobId } = await call('runTask', { ...task, inputs: answers, startedFrom: 'window' });
    setDraft('');
    close();
    onStarted?.(jobId);
  }

  async function browse(input: TaskInput, kind: 'file' | 'folder'): Promise<void> {
    const reply = await act('pickPath', { workspace: task.workspace, kind });
    if (reply.ok && reply.data.path) set(input, reply.data.path);
  }

  return (
    <FormDialog
      title={`Run ${task.label}`}
      action="Run"
      busyAction="Starting…"
      onSubmit={run}
      onClose={close}
    >
      {inputs.map((input) => (
        <Field key={input.id} label={input.description || input.id}>
          {(control) =>
            input.options ? (
              <Select
                {...control}
                options={input.options}
                value={valueOf(input)}
                onChange={(value) => set(input, value)}
              />
            ) : (
              <>
                <input
                  {...control}
                  type={input.password ? 'password' : 'text'}
                  spellCheck={false}
                  value={valueOf(input)}
                  onChange={(event) => set(input, event.target.value)}
                />
                {input.kind && <Button onClick={() => void browse(input, input.kind!)}>Browse…</Button>}
              </>
            )
          }
        </Field>
      ))}
    </FormDialog>
  );
}

/** A preset that is none of the options cannot be shown, and so must not be sent. */
function offered({ options, default: usual = '' }: TaskInput, preset = usual): string {
  return !options || options.some(({ value }) => value === preset) ? preset : (options[0]?.value ?? '');
}
