import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { AppError, systemCode, writtenByNewer } from '../../shared/errors';
import { Job, JobId } from '../../shared/job';
import { replaceFile } from '../platform/files/atomic';
import { ensurePrivateDirectory, PRIVATE_FILE } from '../platform/files/private';

/** Covers the whole of a job's folder: the record, the log and its index. */
const FORMAT_VERSION = 1;
const RECORD = 'job.json';

const Stored = z.object({ version: z.int(), job: z.unknown() });

export function jobDirectory(jobsRoot: string, id: string): string {
  if (!JobId.safeParse(id).success) throw new AppError('BAD_REQUEST', `"${id}" is not a job's id`);
  return path.join(jobsRoot, id);
}

export function writeJob(jobsRoot: string, job: Job): void {
  const file = path.join(ensurePrivateDirectory(jobDirectory(jobsRoot, job.id)), RECORD);
  // Without fsync: it would hold up the toast until the whole log had reached the disk.
  replaceFile(file, JSON.stringify({ version: FORMAT_VERSION, job }), {
    mode: PRIVATE_FILE,
    fsync: false,
  });
}

/** Undefined if the record is missing or damaged. One from a newer version is refused. */
export function readJob(jobsRoot: string, id: string): Job | undefined {
  const file = path.join(jobDirectory(jobsRoot, id), RECORD);
  let stored: z.infer<typeof Stored>;
  try {
    stored = Stored.parse(JSON.parse(readFileSync(file, 'utf8')));
  } catch {
    return undefined;
  }
  if (stored.version > FORMAT_VERSION) throw new AppError('CONFLICT', writtenByNewer(file, stored.version));
  return Job.safeParse(stored.job).data;
}

export function listJobIds(jobsRoot: string): string[] {
  try {
    return readdirSync(jobsRoot, { withFileTypes: true })
      .filter((entry) => entry.isDirectory() && JobId.safeParse(entry.name).success)
      .map((entry) => entry.name);
  } catch (error) {
    if (systemCode(error) === 'ENOENT') return [];
    throw error;
  }
}

/** Every job that this version can read, oldest first. */
export function listJobs(jobsRoot: string): Job[] {
  return listJobIds(jobsRoot)
    .flatMap((id) => {
      try {
        return readJob(jobsRoot, id) ?? [];
      } catch {
        return [];
      }
    })
    .sort((a, b) => a.startedAt - b.startedAt);
}
