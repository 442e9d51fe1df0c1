import type { JobEvent } from './event';
import type { Job } from './job';

type Phase = 'started' | 'changed' | 'ended';

/** Every route to the inbox has to agree on a job's keys. */
const jobKey = (jobId: string, phase: Phase): string => `job:${jobId}:${phase}`;

export function endKey(jobId: string): string {
  return jobKey(jobId, 'ended');
}

export function jobEvent(phase: Phase, job: Job): JobEvent {
  return {
    kind: `job.${phase}`,
    key: jobKey(job.id, phase),
    at: job.endedAt ?? job.startedAt,
    job,
    ...(job.fromHook && { fromHook: true }),
  };
}

/** The job without what is true only while it runs. */
export function withoutLiveFields({ pid, pidStart, progress, waitingFor, ...job }: Job): Job {
  return job;
}

/** The end of a job that was cut off together with whatever ran it. */
export function interruptedJob(job: Job, cause?: string): Job {
  return { ...withoutLiveFields(job), status: 'interrupted', endedAt: Date.now(), ...(cause && { cause }) };
}
