// The file is JSON lines: a header, then entries and read marks in the order that they happened.
import { randomUUID } from 'node:crypto';
import {
  appendFileSync,
  closeSync,
  copyFileSync,
  fdatasync,
  fdatasyncSync,
  fstatSync,
  openSync,
  readFileSync,
  statSync,
} from 'node:fs';
import { z } from 'zod';
import { AppError, messageOf, systemCode, writtenByNewer } from '../../../shared/errors';
import { parseJsonAs } from '../../../shared/json';
import type { Log } from '../../../shared/log';
import { JournalEntry, type EventPage } from '../../../shared/protocol/extension';
import { setAside, writeStateFile } from '../../platform/files/atomic';

const JOURNAL_VERSION = 2;
const PAGE = { entries: 500, bytes: 2 * 1024 * 1024 };
/** How far past its limits the file grows before it is rewritten. */
const SLACK = 1.25;
/** The share of its limits that old entries may keep because they still need the user. */
const SPARED = 0.1;
const FLUSH_MS = 200;

const Versioned = z.object({ version: z.int() });
const Header = Versioned.extend({ id: z.string(), droppedThrough: z.int().default(0) });
const ReadMarks = z.strictObject({ read: z.array(z.int()) });
const Line = z.union([JournalEntry, ReadMarks]);

export interface JournalLimits {
  entries: number;
  bytes: number;
}

const toLine = (value: unknown): string => `${JSON.stringify(value)}\n`;

/** The events that a client may have missed, kept on disk. Only one process may have it open. */
export class Journal {
  readonly id: string;
  /** The newest cursor that has been dropped. A client that is behind it has missed something. */
  droppedThrough = 0;
  /** By cursor, oldest first. */
  private readonly kept = new Map<number, { entry: JournalEntry; bytes: number }>();
  /** The lines that `save` has yet to write. */
  private unsaved = '';
  private bytes = 0;
  private newest = 0;
  /** Undefined while the file lags behind what is kept, and so must be written whole. */
  private descriptor?: number;
  private flushTimer?: NodeJS.Timeout;

  constructor(
    private readonly file: string,
    private readonly limits: JournalLimits,
    private readonly log: Log,
  ) {
    this.id = this.load() ?? randomUUID();
    this.store('');
  }

  get cursor(): number {
    return this.newest;
  }

  /** Cursors follow the clock, so that none is given twice even if the file loses its end. */
  get nextCursor(): number {
    return Math.max(this.newest + 1, Date.now());
  }

  entries(): JournalEntry[] {
    return Array.from(this.kept.values(), ({ entry }) => entry);
  }

  add(entry: JournalEntry): void {
    const line = toLine(entry);
    this.keep(entry, Buffer.byteLength(line));
    this.unsaved += line;
  }

  /** Writes what was added, and returns the old entries that had to go. If the disk refuses, it is written later. */
  save(deservesKeeping: (entry: JournalEntry) => boolean): JournalEntry[] {
    const text = this.unsaved;
    this.unsaved = '';
    if (!text) return [];
    const dropped = this.exceeds(SLACK) ? this.dropOldest(deservesKeeping) : [];
    this.store(text);
    return dropped;
  }

  markRead(cursors: number[]): void {
    const read = this.applyMarks(cursors);
    if (read.length > 0) this.store(toLine({ read }));
  }

  /** Throws unless all that is kept is now on the disk itself. */
  flush(): void {
    fdatasyncSync(this.descriptor ?? this.rewrite());
  }

  page(after: number): EventPage {
    const entries: JournalEntry[] = [];
    let size = 0;
    for (const { entry, bytes } of this.kept.values()) {
      if (entry.cursor <= after) continue;
      if (entries.length >= PAGE.entries || size >= PAGE.bytes) return { entries, more: true };
      entries.push(entry);
      size += bytes;
    }
    return { entries, more: false };
  }

  /**
   * An open file goes on taking writes after it has been removed. If the path no longer leads to it, this writes
   * all that is kept there again, and returns true. Another file in its place is set aside.
   */
  restore(): boolean {
    const found = statSync(this.file, { bigint: true, throwIfNoEntry: false });
    const open = this.descriptor === undefined ? found : fstatSync(this.descriptor, { bigint: true });
    if (found && found.dev === open?.dev && found.ino === open.ino) return false;
    if (found) setAside(this.file, `.replaced-${Date.now()}`);
    this.release();
    this.store('');
    return true;
  }

  close(): void {
    this.store('');
    this.release();
  }

  /** Returns the journal's id, if the file has one. */
  private load(): string | undefined {
    let text: string;
    try {
      text = readFileSync(this.file, 'utf8');
    } catch (error) {
      if (systemCode(error) === 'ENOENT') return undefined;
      throw error;
    }
    const [first = '', ...lines] = text.split('\n');
    const version = parseJsonAs(Versioned, first)?.version ?? 0;
    if (version > JOURNAL_VERSION) {
      throw new AppError('CONFLICT', writtenByNewer(this.file, version));
    }
    const { id, droppedThrough = 0 } = parseJsonAs(Header, first) ?? {};
    this.droppedThrough = droppedThrough;
    // What follows the last newline is a write that a crash cut short.
    const torn = lines.pop() !== '';
    let damaged = id === undefined;
    for (const line of lines) {
      const found = parseJsonAs(Line, line);
      if (!found) damaged = true;
      else if ('event' in found) this.keep(found, Buffer.byteLength(line) + 1);
      else this.applyMarks(found.read);
    }
    if (damaged) this.keepDamagedCopy();
    if (!damaged && !torn && version === JOURNAL_VERSION) this.descriptor = openSync(this.file, 'a');
    return id;
  }

  private keepDamagedCopy(): void {
    const copy = `${this.file}.corrupt-${Date.now()}`;
    copyFileSync(this.file, copy);
    this.log.warn(`${this.file} is damaged. What could be read is in use, and the whole is kept as ${copy}`);
  }

  private keep(entry: JournalEntry, bytes: number): void {
    this.kept.set(entry.cursor, { entry, bytes });
    this.bytes += bytes;
    this.newest = Math.max(this.newest, entry.cursor);
  }

  private applyMarks(cursors: number[]): number[] {
    return cursors.filter((cursor) => {
      const entry = this.kept.get(cursor)?.entry;
      return entry !== undefined && !entry.read && (entry.read = true);
    });
  }

  private exceeds(
    share: number,
    { entries, bytes } = { entries: this.kept.size, bytes: this.bytes },
  ): boolean {
    return entries > this.limits.entries * share || bytes > this.limits.bytes * share;
  }

  private dropOldest(deservesKeeping: (entry: JournalEntry) => boolean): JournalEntry[] {
    const left = { entries: this.kept.size, bytes: this.bytes };
    const oldest = [...this.kept.values()].filter(({ entry, bytes }) => {
      if (!this.exceeds(1, left) || entry.cursor === this.newest) return false;
      left.entries--;
      left.bytes -= bytes;
      return true;
    });
    const spared = { entries: 0, bytes: 0 };
    const dropped = oldest.reverse().filter(({ entry, bytes }) => {
      if (!deservesKeeping(entry)) return true;
      spared.entries++;
      spared.bytes += bytes;
      return this.exceeds(SPARED, spared);
    });
    for (const { entry, bytes } of dropped) {
      this.kept.delete(entry.cursor);
      this.bytes -= bytes;
      this.droppedThrough = Math.max(this.droppedThrough, entry.cursor);
    }
    this.release();
    return dropped.map(({ entry }) => entry).reverse();
  }

  private store(text: string): void {
    try {
      if (this.descriptor === undefined) this.rewrite();
      else if (text) this.appendText(this.descriptor, text);
    } catch (error) {
      this.release();
      this.log.error(`${this.file} could not be written, and will be tried again: ${messageOf(error)}`);
    }
  }

  private appendText(descriptor: number, text: string): void {
    appendFileSync(descriptor, text);
    // A write is enough to survive a kill. The flush is for a power cut, and no toast waits for it.
    this.flushTimer ??= setTimeout(() => {
      this.flushTimer = undefined;
      fdatasync(descriptor, () => undefined);
    }, FLUSH_MS).unref();
  }

  private rewrite(): number {
    writeStateFile(
      this.file,
      [{ version: JOURNAL_VERSION, id: this.id, droppedThrough: this.droppedThrough }, ...this.entries()]
        .map(toLine)
        .join(''),
    );
    return (this.descriptor = openSync(this.file, 'a'));
  }

  private release(): void {
    clearTimeout(this.flushTimer);
    if (this.descriptor !== undefined) closeSync(this.descriptor);
    this.descriptor = this.flushTimer = undefined;
  }
}
