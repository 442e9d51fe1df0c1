import { createReadStream, existsSync, statSync } from 'node:fs';

import { AppError } from '../../shared/errors';
import { JobId, type Job } from '../../shared/job';
import { explain } from '../jobs/cause/explain';
import { explainJob, shownPlace, type ShownCause } from '../jobs/cause/stored';
import { jobDirectory, readJob } from '../jobs/job-store';
import { readPage } from '../jobs/log/log-reader';
import { linesOfStream } from '../jobs/log/plain-lines';
import { FileLocator } from '../jobs/matchers/locate';
import { statePaths } from '../platform/files/paths';
import { callApp } from '../transport/socket/client';
import { decodeStream } from './decode';
import { EXIT } from './exit';
import { printable, printLine } from './print';

const NO_CAUSE = 'no cause found';
/** One byte in 256 of random data is a NUL, and more of a program's. */
const BINARY_SHARE_OF_NULS = 1 / 1_000;

export async function printCause(source: string, json: boolean): Promise<void> {
  const cause = await causeIn(source);
  if (!cause) process.exitCode = EXIT.failed;
  const { summary = NO_CAUSE, file, line, lines, tool } = cause ?? {};
  if (json) return printLine(JSON.stringify({ summary, file, line, lines, tool }));
  printLine(printable(summary));
  if (!lines) return;
  const where = lines[0] === lines[1] ? `line ${lines[0]}` : `lines ${lines.join(' to ')}`;
  printLine(`  ${where} of the log${tool ? `, from ${printable(tool)}` : ''}`);
}

async function causeIn(source: string): Promise<ShownCause | undefined> {
  if (source === '-') return causeInStream(process.stdin);
  if (existsSync(source)) {
    if (statSync(source).isDirectory())
      throw new AppError('BAD_REQUEST', `${printable(source)} is a folder, not a log`);
    return causeInStream(createReadStream(source));
  }
  if (!JobId.safeParse(source).success)
    throw new AppError('NOT_FOUND', `There is no file ${printable(source)}`);
  return causeOfJob(source);
}

async function causeInStream(bytes: AsyncIterable<Buffer>): Promise<ShownCause | undefined> {
  const seen = { characters: 0, nuls: 0 };
  async function* asUtf8(): AsyncGenerator<Buffer> {
    for await (const text of decodeStream(bytes)) {
      seen.characters += text.length;
      seen.nuls += text.length - text.replaceAll('\0', '').length;
      yield Buffer.from(text);
    }
  }
  const locator = new FileLocator(process.cwd(), process.cwd());
  const found = await explain(linesOfStream(asUtf8()), undefined, undefined, { locator });
  // A program holds the words of its own errors, but a log with some binary output in it still names a place.
  const isBinary = seen.nuls > seen.characters * BINARY_SHARE_OF_NULS;
  if (!found?.lines || (isBinary && !(found.certainty === 'reported' && found.place))) return undefined;
  const { summary, place, lines, tool } = found;
  return { summary, ...shownPlace(place), lines: [lines[0] + 1, lines[1] + 1], tool };
}

/** A job on this machine is read from disk, so its own id needs no app. */
async function causeOfJob(id: string): Promise<ShownCause | undefined> {
  const { jobs } = statePaths();
  const local = readJob(jobs, id);
  const job = local ?? (await jobFromApp(id));
  if (job.failedStep) return causeOfJob(job.failedStep.jobId);
  return explainJob(job, (from, count) =>
    local
      ? readPage(jobDirectory(jobs, id), from, count)
      : callApp('readOutput', { jobId: job.id, from, count }),
  );
}

async function jobFromApp(id: string): Promise<Job> {
  const notification = await callApp('getNotification', { id });
  if (notification && !notification.jobId)
    throw new AppError('NOT_FOUND', `Notification ${id} is not about a job, so it has no log`);
  const job = await callApp('getJob', { jobId: notification?.jobId ?? id });
  if (!job) throw new AppError('NOT_FOUND', `No file, notification or job is named "${id}"`);
  return job;
}
