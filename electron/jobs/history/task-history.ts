// Each task has one small file that sums up its past runs, so reading it costs the same however many there were.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { readdir, rm, stat } from 'node:fs/promises';
import path from 'node:path';
import { z } from 'zod';
import { JobId, type Job } from '../../../shared/job';
import { replaceFile } from '../../platform/files/atomic';
import { ensurePrivateDirectory, PRIVATE_FILE } from '../../platform/files/private';
import { fingerprint } from '../cause/known-lines';
import { isUnchangedSince } from './work-tree';

/** No job's id starts with a dot. */
const FOLDER = '.history';

const Past = z.object({
  version: z.literal(1),
  lastPassId: JobId.optional(),
  /** It describes the latest run, if that failed. */
  failure: z
    .object({ way: z.string(), times: z.int(), startedAt: z.number(), endedAt: z.number() })
    .optional(),
});
type Past = z.infer<typeof Past>;

const digest = (value: unknown): string =>
  createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 32);

export class TaskHistory {
  private readonly file: string;
  private readonly past: Past;

  constructor(
    jobsRoot: string,
    private readonly job: Job,
  ) {
    this.file = path.join(
      jobsRoot,
      FOLDER,
      digest([job.kind, job.workspace, job.label, job.command, job.args]),
    );
    this.past = this.read();
  }

  get lastPassId(): string | undefined {
    return this.past.lastPassId;
  }

  notePass(): Promise<Pick<Job, 'passedOnRetry'>> {
    const { failure } = this.past;
    this.write({ version: 1, lastPassId: this.job.id });
    return Promise.resolve(failure && isUnchangedSince(this.job.workspace, failure, this.job.startedAt)).then(
      (isUnchanged) => (isUnchanged ? { passedOnRetry: true } : {}),
    );
  }

  noteFailure(cause: string | undefined): Pick<Job, 'sameFailures'> {
    const { startedAt, exitCode } = this.job;
    const way = digest(cause === undefined ? exitCode : fingerprint(cause));
    const times = this.past.failure?.way === way ? this.past.failure.times + 1 : 1;
    this.write({ ...this.past, failure: { way, times, startedAt, endedAt: Date.now() } });
    return times > 1 ? { sameFailures: times } : {};
  }

  // The history only adds to a notification, so one that cannot be read or written starts afresh.
  private read(): Past {
    try {
      return Past.parse(JSON.parse(readFileSync(this.file, 'utf8')));
    } catch {
      return { version: 1 };
    }
  }

  private write(past: Past): void {
    // It waits for the next turn, when the job's end has been told.
    setImmediate(() => {
      try {
        ensurePrivateDirectory(path.dirname(this.file));
        replaceFile(this.file, JSON.stringify(past), { mode: PRIVATE_FILE, fsync: false });
      } catch {
        // A full disk is reported for the job's log.
      }
    });
  }
}

/** Forgets the tasks that last ran before this time. */
export async function pruneHistory(jobsRoot: string, before: number): Promise<void> {
  const folder = path.join(jobsRoot, FOLDER);
  for (const name of await readdir(folder).catch(() => [])) {
    const file = path.join(folder, name);
    const stats = await stat(file).catch(() => undefined);
    if (stats && stats.mtimeMs < before) await rm(file, { force: true });
  }
}
