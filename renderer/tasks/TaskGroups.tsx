import { useState, type ReactNode } from 'react';
import type { Run } from '../../shared/api/inbox';
import { useCall } from '../ui/api';
import { Fold } from '../ui/Fold';
import type { Group, ListedTask } from './groups';
import { TaskRow } from './TaskRow';

interface TaskGroupsProps {
  tasks: ListedTask[];
  groups: Group[];
  /** It is given for the tasks of one project. Without it, each row names its project and reads its own runs. */
  runsOf?: (label: string) => Run[];
  onOpen: (jobId: string) => void;
}

/** While the pointer or the keyboard is on the rows, they keep their places: Run never moves the row away. */
export function TaskGroups({ tasks, groups, runsOf, onOpen }: TaskGroupsProps): ReactNode {
  const [held, setHeld] = useState<Group[]>();
  const byKey = new Map(tasks.map((listed) => [listed.key, listed]));
  const heldKeys = new Set(held?.flatMap(({ keys }) => keys));
  // A task that was added to its file meanwhile does not wait for the pointer to leave.
  const isCurrent = !runsOf || tasks.every(({ key }) => heldKeys.has(key));

  return (
    <div
      className="task-groups"
      onPointerMove={() => setHeld((isCurrent && held) || groups)}
      onPointerLeave={({ currentTarget }) =>
        currentTarget.querySelector(':focus-visible') ?? setHeld(undefined)
      }
      onFocus={() => setHeld((isCurrent && held) || groups)}
      onBlur={({ currentTarget, relatedTarget }) =>
        currentTarget.contains(relatedTarget) || currentTarget.matches(':hover') || setHeld(undefined)
      }
    >
      {((isCurrent && held) || groups).map(({ title, keys, folded }) => (
        <Fold key={title} title={title} count={keys.length} startsOpen={!folded}>
          <ul>
            {keys.map((key) => {
              const listed = byKey.get(key);
              if (!listed) return null;
              return runsOf ? (
                <TaskRow
                  key={key}
                  listed={listed}
                  runs={runsOf(listed.task.label)}
                  heading={title}
                  onOpen={onOpen}
                />
              ) : (
                <RowOfAnyProject key={key} listed={listed} onOpen={onOpen} />
              );
            })}
          </ul>
        </Fold>
      ))}
    </div>
  );
}

function RowOfAnyProject({
  listed,
  onOpen,
}: { listed: ListedTask } & Pick<TaskGroupsProps, 'onOpen'>): ReactNode {
  const { project, task } = listed;
  const place = { workspace: project.path, daemon: project.daemon?.id };
  const recent = useCall('recentRuns', task.lastRunAt !== undefined || task.pinned ? place : null, [
    'jobs',
  ]).data;
  const runs = recent?.find(({ label }) => label === task.label)?.runs ?? [];
  return <TaskRow listed={listed} runs={runs} showsProject onOpen={onOpen} />;
}
