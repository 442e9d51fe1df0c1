import { CircleDot } from 'lucide-react';
import type { ReactNode } from 'react';
import { isActive, type Job } from '../../shared/job';
import { severityOfRun } from '../../shared/wording';
import { SeverityIcon } from './SeverityIcon';

export function RunningIcon({ size = 14 }: { size?: number }): ReactNode {
  return <CircleDot size={size} className="running-icon" role="img" aria-label="Running" />;
}

export function JobIcon({ job, size = 16 }: { job: Job; size?: number }): ReactNode {
  return isActive(job) ? (
    <RunningIcon size={size} />
  ) : (
    <SeverityIcon severity={severityOfRun(job)} size={size} />
  );
}
