import type { ReactNode } from 'react';
import { useCall } from '../ui/api';
import { JobProgress } from '../ui/JobProgress';
import { ProjectChip } from '../ui/ProjectChip';
import { formatElapsed } from '../ui/time';
import { useNow } from '../ui/useNow';
import type { ViewProps } from '../ui/view';
import { JobIcon } from '../ui/JobIcon';

/** They stand under the list, where a start or an end moves no row. */
export function RunningJobs({ route, navigate }: ViewProps): ReactNode {
  const jobs = useCall('activeJobs', {}, ['jobs']).data ?? [];
  const now = useNow(jobs.length > 0 ? 1_000 : null);
  if (jobs.length === 0) return null;
  return (
    <ul className="running-jobs" aria-label="Running now">
      {jobs.map((job) => (
        <li key={job.id}>
          <button
            type="button"
            aria-current={job.id === route.jobId || undefined}
            onClick={() => navigate({ view: 'inbox', jobId: job.id })}
          >
            <JobIcon job={job} />
            <span className="running-name grow">
              <span className="ellipsis">{job.label}</span>
              <ProjectChip of={job} brief />
            </span>
            <JobProgress job={job} now={now} />
            <span className="muted">
              {job.status === 'waiting' ? 'waiting' : formatElapsed(job.startedAt, now)}
            </span>
          </button>
        </li>
      ))}
    </ul>
  );
}
