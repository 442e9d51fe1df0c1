import { messageOf } from '../../shared/errors';
import type { JobEvent } from '../../shared/event';
import type { Job, KnownJob } from '../../shared/job';
import { interruptedJob, jobEvent } from '../../shared/job-event';
import type { LinkHost } from './connection';

const DAEMON_STOPPED = 'Its server stopped while it ran, so its result is not known';

/** The jobs of this daemon that the inbox believes to be under way. A local `run` is no daemon's. */
export function activeJobsOf(host: LinkHost, daemonId: string | undefined): KnownJob[] {
  return host.inbox
    .activeJobs()
    .filter((job) => job.daemon === daemonId && (daemonId !== undefined || job.kind === 'task'));
}

export function plainJob({ daemon: _daemon, machine: _machine, ...job }: KnownJob): Job {
  return job;
}

/** The end of a job that its daemon no longer knows. */
export function interrupted(known: KnownJob, cause = DAEMON_STOPPED): JobEvent {
  const job = interruptedJob(plainJob(known), cause);
  return { ...jobEvent('ended', job), late: true, daemon: known.daemon, machine: known.machine };
}

/** Ends jobs whose daemon will never tell how they ended. */
export function giveUpOn(host: LinkHost, jobs: KnownJob[], cause?: string): void {
  try {
    if (jobs.length > 0) host.submit(jobs.map((job) => interrupted(job, cause)));
  } catch (error) {
    host.log.error(`interrupted jobs were not recorded: ${messageOf(error)}`);
  }
}
