// A megabyte of log takes longer to search than a notification should wait, so that begins while the job runs.
import { z } from 'zod';
import { JobId } from '../../../shared/job';
import { jobDirectory } from '../job-store';
import { GrowingLog } from '../log/plain-lines';
import { CauseFinder } from './cause-finder';
import { learnLines, reachOf } from './clues';
import { KnownLines } from './known-lines';

/** Most jobs pass, and a longer log would make them pay too much for a search that nobody needs. */
export const MAX_READ_AHEAD_BYTES = 4 * 1024 * 1024;
/** Some tools, such as `go test`, hold their output back until they end. */
const BURST_BYTES = 512 * 1024;

export const RunningLog = z.strictObject({ jobsRoot: z.string(), id: JobId, lastPassId: JobId.optional() });
export type RunningLog = z.infer<typeof RunningLog>;

/** A search that keeps up with a log, and with as much of the last passing one as that can have reached. */
class Reading {
  readonly finder: CauseFinder;
  readonly log: GrowingLog;
  isUseless = false;
  private readonly passed?: { log: GrowingLog; known: KnownLines };
  private work = Promise.resolve();

  constructor(readonly of: RunningLog) {
    this.log = new GrowingLog(jobDirectory(of.jobsRoot, of.id));
    if (of.lastPassId) {
      const log = new GrowingLog(jobDirectory(of.jobsRoot, of.lastPassId));
      this.passed = { log, known: new KnownLines(Math.min(log.size, reachOf(MAX_READ_AHEAD_BYTES))) };
    }
    this.finder = new CauseFinder(this.passed?.known);
  }

  catchUp(bytes: number, expectedBytes = bytes): Promise<void> {
    const step = (): Promise<void> => this.readTo(bytes, reachOf(Math.max(bytes, expectedBytes)));
    return (this.work = this.work.then(step).catch(() => void (this.isUseless = true)));
  }

  private async readTo(bytes: number, passedBytes: number): Promise<void> {
    const { log, passed } = this;
    if (passed && !passed.log.hasEnded) {
      const isWanted = (): boolean => !this.isUseless && passed.log.bytes < passedBytes;
      await learnLines(passed.known, passed.log.rest(isWanted));
    }
    for await (const { lines, firstLine } of log.more(() => !this.isUseless && log.bytes < bytes))
      this.finder.take(lines, firstLine);
  }
}

const readings = new Map<string, Reading>();

export function readAhead(log: RunningLog, bytes: number): void {
  try {
    const reading = readings.get(log.id) ?? new Reading(log);
    readings.set(log.id, reading);
    void reading.catchUp(bytes, BURST_BYTES);
  } catch {
    // The search after a failure meets the same fault, and answers for it.
  }
}

export function dropReadAhead(id: string): void {
  const reading = readings.get(id);
  if (reading) reading.isUseless = true;
  readings.delete(id);
}

/** Nothing is given if another run has passed meanwhile, since the log must be held against that one. */
export async function takeReadAhead(
  id: string,
  lastPass: { id: string; failedBytes: number } | undefined,
): Promise<Pick<Reading, 'finder' | 'log'> | undefined> {
  const reading = readings.get(id);
  if (!reading || reading.of.lastPassId !== lastPass?.id) return undefined;
  await reading.catchUp(lastPass?.failedBytes ?? 0);
  return reading.isUseless ? undefined : reading;
}
