// A megabyte of log takes longer to search than a notification should wait, so that begins while the job runs.
import { z } from 'zod';
import { JobId } from '../../../shared/job';
import { jobDirectory } from '../job-store';
import { GrowingLog } from '../log/plain-lines';
import { CauseFinder } from './cause-finder';
import { knownLinesOf } from './passing-log';
import { warmUp } from './warm-up';

/** Most jobs pass, and a longer log would make them pay too much for a search that nobody needs. */
export const MAX_READ_AHEAD_BYTES = 4 * 1024 * 1024;

export const RunningLog = z.strictObject({ jobsRoot: z.string(), id: JobId, lastPassId: JobId.optional() });
export type RunningLog = z.infer<typeof RunningLog>;

/** A search that keeps up with a log. */
class Reading {
  readonly log: GrowingLog;
  readonly stop = new AbortController();
  /** It is made once the last passing log is known, since each line is judged only once. */
  finder?: CauseFinder;
  private work: Promise<void>;

  constructor(readonly of: RunningLog) {
    this.log = new GrowingLog(jobDirectory(of.jobsRoot, of.id));
    this.work = this.begin().catch(() => this.stop.abort());
  }

  catchUp(): Promise<void> {
    return (this.work = this.work.then(() => this.readMore()).catch(() => this.stop.abort()));
  }

  private async begin(): Promise<void> {
    warmUp();
    const { jobsRoot, lastPassId } = this.of;
    const passed = lastPassId && jobDirectory(jobsRoot, lastPassId);
    this.finder = new CauseFinder(
      passed ? await knownLinesOf(passed, MAX_READ_AHEAD_BYTES, this.stop.signal) : undefined,
    );
  }

  private async readMore(): Promise<void> {
    for await (const lines of this.log.more(this.stop.signal)) this.finder?.take(lines);
  }
}

const readings = new Map<string, Reading>();

/** Reads what the log has gained since the last call. */
export function readAhead(log: RunningLog): void {
  const reading = readings.get(log.id) ?? new Reading(log);
  readings.set(log.id, reading);
  void reading.catchUp();
}

export function dropReadAhead(id: string): void {
  readings.get(id)?.stop.abort();
  readings.delete(id);
}

/**
 * Hands over the reading of a log that has ended. There is none if another run has passed meanwhile, or if it is
 * still busy with a passing log, of which a short failed one needs only the start.
 */
export async function takeReadAhead(
  id: string,
  lastPassId: string | undefined,
): Promise<Pick<Reading, 'finder' | 'log'> | undefined> {
  const reading = readings.get(id);
  if (!reading?.finder || reading.of.lastPassId !== lastPassId) return void dropReadAhead(id);
  readings.delete(id);
  await reading.catchUp();
  return reading.stop.signal.aborted ? undefined : reading;
}
