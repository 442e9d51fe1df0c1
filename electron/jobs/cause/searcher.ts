import type { CauseProcess } from './cause-process';
import { dropReadAhead, MAX_READ_AHEAD_BYTES, readAhead, type RunningLog } from './read-ahead';
import { searchOutput, type Search, type SearchResult } from './search';

/** A job that lasts this long gets its search ready, even if it is silent. */
const LASTING_MS = 250;
/** Less than this is read quickly enough after the failure. */
const STEP_BYTES = 32 * 1024;
/** A job that writes this much in this time is left alone, since reading beside it would slow it down. */
const FLOOD = { bytes: 256 * 1024, ms: 20 };

const HERE = { search: searchOutput, readAhead, dropReadAhead };

/** Searches one job's output, here or in another process, and gets ready for that while the job runs. */
export class Searcher {
  private readonly worker: typeof HERE;
  private readonly release?: () => void;
  private bytes = 0;
  private readTo = 0;
  private log?: RunningLog;
  private timer?: NodeJS.Timeout;
  private readonly lasting = setTimeout(() => this.readSoon(), LASTING_MS).unref();
  private isDropped = false;

  constructor(
    private readonly findLog: () => RunningLog,
    causeProcess?: CauseProcess,
  ) {
    this.worker = causeProcess ?? HERE;
    this.release = causeProcess?.hold();
  }

  search(search: Search): Promise<SearchResult> {
    return this.worker.search(search);
  }

  /** The log now has this size. Only one that is stored whole can be read ahead. */
  noteGrowth(bytes: number, isWhole: boolean): void {
    this.bytes = bytes;
    if (!isWhole || bytes > MAX_READ_AHEAD_BYTES) this.drop();
    else if (!this.isDropped && bytes - this.readTo >= STEP_BYTES) this.readSoon();
  }

  /** The job has ended. What was read ahead is kept until `drop`. */
  stop(): void {
    this.clearTimers();
    this.release?.();
  }

  drop(): void {
    this.clearTimers();
    this.isDropped = true;
    if (this.log) this.worker.dropReadAhead(this.log.id);
    this.log = undefined;
  }

  private readSoon(): void {
    const before = this.bytes;
    this.timer ??= setTimeout(() => {
      this.clearTimers();
      if (this.bytes - before >= FLOOD.bytes) return this.readSoon();
      this.readTo = this.bytes;
      this.worker.readAhead((this.log ??= this.findLog()));
    }, FLOOD.ms).unref();
  }

  private clearTimers(): void {
    [this.timer, this.lasting].forEach(clearTimeout);
    this.timer = undefined;
  }
}
