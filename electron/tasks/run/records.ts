import { rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { messageOf } from '../../../shared/errors';
import { isActive, type Job } from '../../../shared/job';
import type { Log } from '../../../shared/log';
import { namesIn } from '../../platform/files/folder';
import { ensurePrivateDirectory, PRIVATE_FILE } from '../../platform/files/private';
import { readJob, writeJob } from '../../jobs/job-store';

/** Keeps our jobs' records. A disk that fails never stops a task. */
export class JobRecords {
  /** An empty file for each job that has not ended, so that a start need not read every record. */
  private readonly marks: string;

  constructor(
    readonly directory: string,
    private readonly log: Log,
  ) {
    this.marks = path.join(directory, '.open');
  }

  save(job: Job): void {
    this.attempt(job.id, (mark) => {
      if (isActive(job)) {
        ensurePrivateDirectory(this.marks);
        writeFileSync(mark, '', { mode: PRIVATE_FILE });
      }
      writeJob(this.directory, job);
      if (!isActive(job)) rmSync(mark, { force: true });
    });
  }

  /** The jobs whose end was never written. */
  leftOpen(): Job[] {
    const jobs: Job[] = [];
    for (const id of namesIn(this.marks)) {
      this.attempt(id, (mark) => {
        const job = readJob(this.directory, id);
        if (job && isActive(job)) jobs.push(job);
        else rmSync(mark);
      });
    }
    return jobs.sort((a, b) => a.startedAt - b.startedAt);
  }

  private attempt(id: string, action: (mark: string) => void): void {
    try {
      action(path.join(this.marks, id));
    } catch (error) {
      this.log.error(`The record of job ${id} is not up to date: ${messageOf(error)}`);
    }
  }
}
