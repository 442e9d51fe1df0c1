import { closeSync, openSync, rmSync, writeFileSync } from 'node:fs';
import { ensurePrivateDirectory, PRIVATE_FILE } from '../../platform/files/private';
import { findLogEnd, type LogEnd } from './log-end';
import { countNewlines, INDEX_ENTRY_BYTES, INDEX_STEP_BYTES, NEWLINE } from './log-format';
import { segmentFiles, START, type Position } from './log-format';

const HEAD_SHARE = 3 / 4;
const TAIL_SEGMENTS = 4;

interface OpenSegment {
  start: Position;
  capacity: number;
  indexedTo: number;
  log: number;
  index?: number;
  flags: 'w' | 'a';
}

/** Writes one job's log. It never throws: after a failure, such as a full disk, it only counts. */
export class LogWriter {
  private readonly end: Position = { ...START };
  private readonly tail: Position[] = [];
  private segment: OpenSegment | undefined;

  constructor(
    private readonly directory: string,
    private readonly maxBytes: number,
    private readonly onFailure: (error: unknown) => void,
    append = false,
  ) {
    this.attempt(() => {
      ensurePrivateDirectory(directory);
      const found = append ? findLogEnd(directory) : undefined;
      if (found) this.resume(found);
      else this.open();
    });
  }

  /** The number of the line that the next byte belongs to. */
  get line(): number {
    return this.end.line;
  }

  /** It counts all that was written, also by an earlier writer. */
  get bytes(): number {
    return this.end.byte;
  }

  /** What is written from now on may be removed to keep within the cap. */
  get isPastHead(): boolean {
    return this.tail.length > 0;
  }

  append(bytes: Buffer): void {
    for (let rest = bytes; rest.length > 0;) {
      const { segment } = this;
      const room = segment ? segment.start.byte + segment.capacity - this.end.byte : Infinity;
      let piece = rest.subarray(0, Math.min(room, 2 * INDEX_STEP_BYTES));
      const isFull = rest.length > room && piece.length === room;
      // A segment ends with a whole line, unless that line is too long to fit any.
      const startsWhole = segment && this.end.byte > segment.start.byte && rest.includes(NEWLINE);
      if (isFull && (piece.includes(NEWLINE) || startsWhole))
        piece = piece.subarray(0, piece.lastIndexOf(NEWLINE) + 1);

      this.end.byte += piece.length;
      this.end.line += countNewlines(piece.toString('latin1'));
      rest = rest.subarray(piece.length);
      if (!segment) continue;
      this.attempt(() => {
        writeFileSync(segment.log, piece);
        if (this.end.byte - segment.indexedTo >= INDEX_STEP_BYTES) this.addIndexEntry(segment);
        if (isFull) this.rotate();
      });
    }
  }

  close(): void {
    const files = [this.segment?.log, this.segment?.index];
    this.segment = undefined;
    for (const file of files) if (file !== undefined) this.attempt(() => closeSync(file));
  }

  private open(start = { ...this.end }, flags: 'w' | 'a' = 'w'): void {
    const share = start.byte === 0 ? HEAD_SHARE : (1 - HEAD_SHARE) / TAIL_SEGMENTS;
    const capacity = Math.max(1, Math.floor(this.maxBytes * share), this.end.byte - start.byte);
    const log = openSync(segmentFiles(this.directory, start).log, flags, PRIVATE_FILE);
    this.segment = { start, capacity, indexedTo: this.end.byte, log, flags };
  }

  private resume({ starts, end }: LogEnd): void {
    Object.assign(this.end, end);
    this.tail.push(...starts.filter(({ byte }) => byte > 0));
    this.open(starts.at(-1), 'a');
  }

  private rotate(): void {
    this.close();
    const oldest = this.tail.length === TAIL_SEGMENTS ? this.tail.shift() : undefined;
    for (const file of oldest ? Object.values(segmentFiles(this.directory, oldest)) : [])
      rmSync(file, { force: true });
    this.tail.push({ ...this.end });
    this.open();
  }

  // Written after the bytes that it describes, so a reader in another process can always trust it.
  private addIndexEntry(segment: OpenSegment): void {
    const entry = Buffer.alloc(INDEX_ENTRY_BYTES);
    entry.writeDoubleLE(this.end.byte - segment.start.byte, 0);
    entry.writeDoubleLE(this.end.line - segment.start.line, 8);
    segment.index ??= openSync(
      segmentFiles(this.directory, segment.start).index,
      segment.flags,
      PRIVATE_FILE,
    );
    writeFileSync(segment.index, entry);
    segment.indexedTo = this.end.byte;
  }

  private attempt(action: () => void): void {
    try {
      action();
    } catch (error) {
      this.close();
      this.onFailure(error);
    }
  }
}
