import { CircleDashed, Pin, Play, Square } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { ActiveJob, Run } from '../../shared/api/inbox';
import { refOf } from '../../shared/task-order';
import { formatDuration } from '../../shared/text';
import { severityOfRun } from '../../shared/wording';
import { act } from '../ui/api';
import { IconButton } from '../ui/IconButton';
import { RunningIcon } from '../ui/JobIcon';
import { JobProgress } from '../ui/JobProgress';
import { ProjectChip } from '../ui/ProjectChip';
import { SeverityIcon } from '../ui/SeverityIcon';
import { useStore } from '../ui/store';
import { formatElapsed } from '../ui/time';
import { useNow } from '../ui/useNow';
import type { ListedTask } from './groups';
import { runTask, startingTasks } from './run';
import { LastRun, RunsPlot } from './Runs';

interface TaskRowProps {
  listed: ListedTask;
  /** The oldest run is first. */
  runs: Run[];
  showsProject?: boolean;
  /** The row stands under this heading, and does not repeat it. */
  heading?: string;
  onOpen: (jobId: string) => void;
}

export function TaskRow({ listed, runs, showsProject, heading, onOpen }: TaskRowProps): ReactNode {
  const { task, project, job, key } = listed;
  const { label, runnable, reason, detail, pinned = false } = task;
  const starting = useStore(startingTasks).includes(key) && !job;
  const [stopping, setStopping] = useState(false);
  const last = runs.at(-1);
  // In a monorepo every label ends in its package's folder, which is dimmed so that the scripts stand out.
  const suffix = task.folder && label.endsWith(` - ${task.folder}`) ? ` - ${task.folder}` : '';
  const name = showsProject ? `${label} in ${project.name}` : label;

  async function press(): Promise<void> {
    if (!job) return runTask(refOf(listed));
    setStopping(true);
    await act('stopJob', { jobId: job.id });
    setStopping(false);
  }

  return (
    <li className="task">
      {job || starting ? (
        <RunningIcon />
      ) : last ? (
        <SeverityIcon severity={severityOfRun(last)} size={14} />
      ) : (
        <CircleDashed size={14} className="task-idle" aria-hidden />
      )}
      <div className="task-text">
        <span className="task-name ellipsis" title={label}>
          {label.slice(0, label.length - suffix.length)}
          {heading !== task.folder && <span className="task-folder muted">{suffix}</span>}
        </span>
        {showsProject && <ProjectChip of={{ project: project.name }} />}
        {task.isDefault && <span className="badge">default</span>}
        {task.background && <span className="badge">background</span>}
        {reason ? (
          <span className="task-reason warn-text">Cannot run: {reason}</span>
        ) : (
          <span className="task-detail ellipsis muted" title={detail}>
            {detail}
          </span>
        )}
      </div>
      <RunsPlot label={label} runs={runs} onOpen={onOpen} />
      {starting && <div className="task-state muted">Starting…</div>}
      {job && <Running job={job} onOpen={onOpen} />}
      {!job && !starting && last && <LastRun label={label} run={last} onOpen={onOpen} />}
      <div className="task-tools">
        <IconButton
          className="task-pin"
          icon={Pin}
          label={`${pinned ? 'Unpin' : 'Pin'} ${name}`}
          data-pinned={pinned}
          onClick={() => void act('pinTask', { ...refOf(listed), pinned: !pinned })}
        />
        <IconButton
          className="task-action"
          icon={job ? Square : Play}
          label={`${job ? 'Stop' : 'Run'} ${name}`}
          data-stop
          disabled={project.daemon?.connected === false || (!job && !runnable)}
          // Disabling it would drop the focus. The second click of a double one would stop what the first ran.
          aria-disabled={starting || stopping}
          onClick={({ detail: clicks }) => stopping || clicks > 1 || void press()}
        />
      </div>
    </li>
  );
}

function Running({ job, onOpen }: { job: ActiveJob; onOpen: (jobId: string) => void }): ReactNode {
  const now = useNow();
  const usual = job.usualMs && !job.background ? ` of ~${formatDuration(job.usualMs)}` : '';
  const state =
    job.status === 'waiting'
      ? `Waiting for ${job.waitingFor?.join(', ') ?? 'a task'}`
      : formatElapsed(job.startedAt, now) + usual;
  return (
    <div className="task-state">
      <button
        type="button"
        className="task-link"
        title={`${state}. Show output`}
        onClick={() => onOpen(job.id)}
      >
        <span className="visually-hidden">Show output of {job.label}: </span>
        <span className="ellipsis">
          {job.status === 'running' && !usual ? `Running for ${state}` : state}
        </span>
      </button>
      <JobProgress job={job} now={now} />
    </div>
  );
}
