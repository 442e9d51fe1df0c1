import { useState, type ReactNode } from 'react';
import { splitCommand } from '../../shared/hook-command';
import { machineOf, type Via } from '../../shared/machine';
import { call, useCall } from '../ui/api';
import { Field } from '../ui/Field';
import { FormDialog } from '../ui/FormDialog';
import { platform } from '../ui/host';
import { Select } from '../ui/Select';
import { useDraft } from '../ui/useDraft';

const KINDS = {
  ssh: {
    label: 'SSH',
    field: 'Host',
    example: 'me@build -p 2222',
    help: 'As you would give it to ssh, which uses your config and keys.',
  },
  wsl: { label: 'WSL', field: 'Distribution', example: '', help: undefined },
  docker: {
    label: 'Docker',
    field: 'Container',
    example: 'dev --user vscode',
    help: 'A running container, with any options of docker exec.',
  },
  command: {
    label: 'Another command',
    field: 'Command',
    example: 'kubectl exec -i dev -- sh -c',
    help: 'It is given a shell line as one more argument, and runs it over there.',
  },
};

interface MachineFormProps {
  onConnecting: () => void;
  onConnected: (name: string) => void;
  onClose: () => void;
}

export function MachineForm({ onConnecting, onConnected, onClose }: MachineFormProps): ReactNode {
  const distributions = useCall('listWslDistributions', {}).data ?? [];
  const [kind, setKind] = useState<Via['kind']>('ssh');
  const [typed, setTarget] = useDraft(`machine:${kind}`);
  const target = kind === 'wsl' && !distributions.includes(typed) ? (distributions[0] ?? '') : typed;
  const [name, setName] = useDraft('machine name');
  const { field, example, help } = KINDS[kind];
  const kinds = (Object.keys(KINDS) as Via['kind'][]).filter(
    (each) => each !== 'wsl' || distributions.length > 0,
  );

  async function connect(): Promise<void> {
    onConnecting();
    const split = splitCommand(target, platform);
    if (!split.ok)
      throw new Error(
        split.syntax ? `Put ${split.syntax} in quotes: no shell reads this line.` : 'A quote is not closed.',
      );
    if (/^(-|$)/.test(split.argv[0] ?? ''))
      throw new Error(`Start with the ${field.toLowerCase()}, and put any options after it.`);
    const machine = machineOf(kind, split.argv, name.trim() || undefined);
    await call('connectMachine', machine);
    setTarget('');
    setName('');
    onConnected(machine.name);
  }

  return (
    <FormDialog
      title="Connect a machine"
      action="Connect"
      busyAction="Connecting…"
      onSubmit={connect}
      onClose={onClose}
    >
      <p className="muted">
        Its agents, commands and tasks then notify you here. It needs Node 20 or later, and gets a copy of the
        aide-notify command.
      </p>
      <Field label="Reach it by">
        {(control) => (
          <Select
            {...control}
            value={kind}
            options={kinds.map((value) => ({ value, label: KINDS[value].label }))}
            onChange={setKind}
          />
        )}
      </Field>
      <Field label={field} help={help}>
        {(control) =>
          kind === 'wsl' ? (
            <Select
              {...control}
              value={target}
              options={distributions.map((value) => ({ value, label: value }))}
              onChange={setTarget}
            />
          ) : (
            <input
              {...control}
              required
              spellCheck={false}
              placeholder={example}
              value={target}
              onChange={(event) => setTarget(event.target.value)}
            />
          )
        }
      </Field>
      <Field label={kind === 'command' ? 'Name' : 'Name (optional)'} help="What its notifications call it.">
        {(control) => (
          <input
            {...control}
            required={kind === 'command'}
            spellCheck={false}
            value={name}
            onChange={(event) => setName(event.target.value)}
          />
        )}
      </Field>
    </FormDialog>
  );
}
