import type { Event } from '../../../shared/event';
import type { Job } from '../../../shared/job';
import { FollowedJob } from './followed-job';
import { LINK_LIMITS } from '../limits';
import type { LinkHost } from '../connection';

/** The jobs of one AIDE that we follow. They outlast a connection, so that a drop loses only what it must. */
export class FollowedJobs {
  private readonly jobs = new Map<string, FollowedJob>();
  /** Where a job's own notifications and progress go: the latest connection. */
  emit?: (event: Event) => void;

  constructor(private readonly host: LinkHost) {}

  get(id: string): FollowedJob | undefined {
    return this.jobs.get(id);
  }

  underWay(): FollowedJob[] {
    return [...this.jobs.values()].filter(({ hasEnded }) => !hasEnded);
  }

  get isFull(): boolean {
    return this.jobs.size >= LINK_LIMITS.openJobs;
  }

  follow(job: Job, startIsKnown: boolean): FollowedJob {
    const followed = new FollowedJob(job, startIsKnown, this.host, (event) => this.emit?.(event));
    this.jobs.set(job.id, followed);
    return followed;
  }

  forget(id: string): void {
    this.jobs.get(id)?.close();
    this.jobs.delete(id);
  }

  forgetEnded(): void {
    for (const [id, job] of this.jobs) if (job.hasEnded && !job.isBeingSearched) this.forget(id);
  }

  close(): void {
    for (const id of this.jobs.keys()) this.forget(id);
  }
}
