import type { CauseProcess } from './cause-process';
import { dropReadAhead, MAX_READ_AHEAD_BYTES, readAhead, type RunningLog } from './read-ahead';
import { searchOutput, type Search, type SearchResult } from './search';
import { warmUp } from './warm-up';

/** Most programs take longer than this to start. A flood has passed the limit of reading ahead soon after. */
const PAUSE_MS = 20;
/** A job that writes this much in that time would have to wait for the warm-up. */
const FLOOD_BYTES = 64 * 1024;
/** A job that lasts this long has its last passing log read, even if it is silent. */
const LASTING_MS = 250;
/** Less than this is read quickly enough after the failure. */
const READ_AHEAD_STEP_BYTES = 32 * 1024;

/** Searches one job's output, here or in another process, and gets ready for that while the job runs. */
export class Searcher {
  private readonly standDown: () => void;
  private bytes = 0;
  private readTo = 0;
  private log?: RunningLog;
  private timer?: NodeJS.Timeout;
  private readonly lasting = setTimeout(() => this.readAhead(), LASTING_MS).unref();
  private isDropped = false;

  constructor(
    private readonly findLog: () => RunningLog,
    private readonly causeProcess?: CauseProcess,
  ) {
    this.standDown = causeProcess?.hold() ?? this.warmUpSoon();
  }

  search(search: Search): Promise<SearchResult> {
    return this.causeProcess ? this.causeProcess.search(search) : searchOutput(search);
  }

  /** The log now has this size. Only one that is stored whole can be read ahead. */
  noteGrowth(bytes: number, isWhole: boolean): void {
    this.bytes = bytes;
    if (!isWhole || bytes > MAX_READ_AHEAD_BYTES) this.drop();
    else if (!this.isDropped && bytes - this.readTo >= READ_AHEAD_STEP_BYTES)
      this.timer ??= setTimeout(() => this.readAhead(), PAUSE_MS).unref();
  }

  /** The job has ended. What was read ahead is kept until `drop`. */
  stop(): void {
    this.clearTimers();
    this.standDown();
  }

  drop(): void {
    this.clearTimers();
    this.isDropped = true;
    if (this.log) (this.causeProcess ?? { dropReadAhead }).dropReadAhead(this.log.id);
    this.log = undefined;
  }

  private clearTimers(): void {
    [this.timer, this.lasting].forEach(clearTimeout);
    this.timer = undefined;
  }

  private readAhead(): void {
    this.clearTimers();
    this.readTo = this.bytes;
    (this.causeProcess ?? { readAhead }).readAhead((this.log ??= this.findLog()));
  }

  private warmUpSoon(): () => void {
    let bytesAtLastLook = 0;
    const timer = setTimeout(() => {
      if (this.bytes - bytesAtLastLook < FLOOD_BYTES) return warmUp();
      bytesAtLastLook = this.bytes;
      timer.refresh();
    }, PAUSE_MS).unref();
    return () => clearTimeout(timer);
  }
}
