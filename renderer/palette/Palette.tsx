import { Command } from 'cmdk';
import { CornerDownLeft, Search } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { namedProjects } from '../../shared/task-order';
import { useCall } from '../ui/api';
import { ProjectChip } from '../ui/ProjectChip';
import { rank } from '../ui/ranking';
import { useModal } from '../ui/useModal';
import { paletteGroups, type PaletteCommand, type PaletteContext } from './commands';
import './palette.css';

export function Palette({ onClose, ...context }: PaletteContext & { onClose: () => void }): ReactNode {
  const dialog = useModal();
  const [search, setSearch] = useState('');
  const workspaces = useCall('listWorkspaces', {}).data;
  const jobs = useCall('activeJobs', {}).data;
  const paused = Boolean(useCall('status', {}).data?.pausedUntil);
  // Nothing is listed before the tasks are, or the first command would stay chosen as they come in above it.
  const groups =
    workspaces &&
    jobs &&
    rank(paletteGroups({ projects: namedProjects(workspaces), jobs, paused }, context), search);

  function choose({ run }: PaletteCommand): void {
    flushSync(onClose);
    run();
  }

  return (
    <dialog
      ref={dialog}
      className="dialog palette"
      aria-label="Command palette"
      onClose={onClose}
      onClick={({ target, currentTarget }) => target === currentTarget && onClose()}
      onKeyDown={({ key, ctrlKey, metaKey }) => key === 'k' && (ctrlKey || metaKey) && onClose()}
    >
      <Command label="Run a task or command" shouldFilter={false} vimBindings={false} loop>
        <div className="palette-search">
          <Search size={16} aria-hidden />
          <Command.Input placeholder="Run a task or command" value={search} onValueChange={setSearch} />
          <kbd aria-hidden>Esc</kbd>
        </div>
        <Command.List label="Tasks and commands" hidden={!groups?.length}>
          {groups?.map(({ title, commands }) => (
            <Command.Group key={title} heading={title}>
              {commands.map((command) => (
                <Command.Item key={command.id} value={command.id} onSelect={() => choose(command)}>
                  <command.icon size={15} aria-hidden />
                  <span className="ellipsis">{command.title}</span>
                  <ProjectChip of={command} />
                  <span className="ellipsis grow muted">{command.detail}</span>
                  {command.shortcut && <kbd>{command.shortcut}</kbd>}
                  <CornerDownLeft className="palette-enter" size={13} aria-hidden />
                </Command.Item>
              ))}
            </Command.Group>
          ))}
        </Command.List>
        {groups?.length === 0 && (
          <p className="palette-empty muted" role="status">
            No task or command matches.
          </p>
        )}
      </Command>
    </dialog>
  );
}
