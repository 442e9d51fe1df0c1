import { ChevronDown, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import type { MachineState } from '../../shared/api/machines';
import { joinCommand } from '../../shared/hook-command';
import type { Via } from '../../shared/machine';
import { act } from '../ui/api';
import { Button } from '../ui/Button';
import { askToConfirm } from '../ui/Confirmation';
import { reportError } from '../ui/notices';
import { SeverityIcon } from '../ui/SeverityIcon';
import { MachineSetup } from './MachineSetup';

function wordsOf(via: Via): string[] {
  if (via.kind === 'ssh') return ['ssh', via.host, ...via.options];
  if (via.kind === 'docker') return ['docker', via.container, ...via.options];
  return via.kind === 'wsl' ? ['wsl', ...(via.distribution ? [via.distribution] : [])] : via.command;
}

async function disconnect(name: string): Promise<void> {
  const body =
    'The app forgets it, and stops its service and the tasks that run there. Its notifications stay.';
  if (!(await askToConfirm({ title: `Disconnect ${name}?`, body, action: 'Disconnect' }))) return;
  const reply = await act('disconnectMachine', { name });
  if (reply.ok && reply.data.problem)
    reportError(`${name} is forgotten, but its service was not stopped: ${reply.data.problem}`);
}

interface MachineRowProps {
  machine: MachineState;
  isOpen: boolean;
  onToggle: () => void;
}

export function MachineRow({
  machine: { id, name, via, connected, problem },
  isOpen,
  onToggle,
}: MachineRowProps): ReactNode {
  return (
    <li className="machine">
      <SeverityIcon severity={connected ? 'success' : problem ? 'warn' : 'info'} />
      <div className="grow">
        <strong>{name}</strong> <code className="muted">{joinCommand(wordsOf(via))}</code>
        <div className={problem ? 'warn-text' : 'muted'}>
          {connected ? 'Connected' : problem ? `Out of reach: ${problem}` : 'Connecting…'}
        </div>
      </div>
      <div className="cluster">
        {connected ? (
          <Button
            icon={isOpen ? ChevronDown : ChevronRight}
            aria-label={`Set up ${name}`}
            aria-expanded={isOpen}
            onClick={onToggle}
          >
            Set up
          </Button>
        ) : (
          <Button aria-label={`Try now: ${name}`} onClick={() => void act('reconnectDaemon', { id })}>
            Try now
          </Button>
        )}
        <Button variant="quiet" aria-label={`Disconnect ${name}`} onClick={() => void disconnect(name)}>
          Disconnect
        </Button>
      </div>
      {connected && isOpen && <MachineSetup id={id} name={name} />}
    </li>
  );
}
