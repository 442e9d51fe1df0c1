import { RotateCw, Square } from 'lucide-react';
import type { ReactNode } from 'react';
import { isActive, type KnownJob } from '../../shared/job';
import { taskKey } from '../../shared/task-ref';
import { runTask, startingTasks } from '../tasks/run';
import { act } from '../ui/api';
import { Button } from '../ui/Button';
import { useStore } from '../ui/store';
import { useKeys } from '../ui/useKeys';
import type { Navigate } from '../ui/view';

/** A command under `run` belongs to its terminal, so it has neither Stop nor Run again. */
export function JobButtons({ job, navigate }: { job: KnownJob; navigate: Navigate }): ReactNode {
  const { workspace, label, daemon } = job;
  const task = { workspace, label, daemon };
  const isTask = job.kind === 'task';
  const active = isActive(job);
  const starting = useStore(startingTasks).includes(taskKey(task));
  const runAgain = (): void => void runTask(task, (jobId) => navigate({ view: 'inbox', jobId }));

  useKeys({ r: isTask && !active && runAgain });
  if (!isTask) return null;
  return (
    <Button
      icon={active ? Square : RotateCw}
      title={active ? undefined : 'R'}
      // The second click of a double one would undo the first.
      onClick={({ detail: clicks }) =>
        clicks > 1 || (active ? void act('stopJob', { jobId: job.id }) : runAgain())
      }
    >
      {active ? 'Stop' : starting ? 'Starting…' : 'Run again'}
    </Button>
  );
}
