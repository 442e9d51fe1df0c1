import { statSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { COMMAND_NAME } from '../../../shared/identity';
import type { OutputPage } from '../../../shared/output';
import { MAX_PAGE_LINES } from '../../../shared/protocol/extension';
import { LineBuffer } from './line-buffer';
import { segmentFiles, START } from './log-format';
import { openLog } from './log-snapshot';
import { plainLine, plainLines } from './terminal-text';

/** Consecutive lines of a log, with no escape sequences. */
export interface PlainLines {
  lines: string[];
  /** It is counted from 0. */
  firstLine: number;
}

/** It starts each line that we add to a job's log. */
export const NOTE_PREFIX = `[${COMMAND_NAME}] `;

/** The job's output shares a thread with whatever reads its log, and waits for no more than this to be read. */
const SLICE_BYTES = 64 * 1024;

const withoutNotes = (lines: string[]): string[] =>
  lines.map((line) => (line.startsWith(NOTE_PREFIX) ? '' : line));

/** What the job printed. Our own notes are blank, and the lines that a cap removed are skipped. */
export async function* linesOfLog(directory: string): AsyncGenerator<PlainLines> {
  const log = await openLog(directory);
  try {
    for (const stretch of log?.stretches ?? []) {
      for await (const { lines, firstLine } of linesOfStream(stretch.read(0), stretch.start.line))
        yield { lines: withoutNotes(lines), firstLine };
    }
  } finally {
    await log?.close();
  }
}

/** The same lines of a log that is still being written, and has lost nothing to a cap. */
export class GrowingLog {
  /** This much has been read. */
  bytes = 0;
  hasEnded = false;
  private readonly buffer = new LineBuffer();
  private line = 0;

  constructor(private readonly directory: string) {}

  get size(): number {
    return statSync(segmentFiles(this.directory, START).log, { throwIfNoEntry: false })?.size ?? 0;
  }

  /** The whole lines that it has gained, for as long as they are wanted. */
  async *more(isWanted = (): boolean => true): AsyncGenerator<PlainLines> {
    const log = isWanted() ? await openLog(this.directory) : undefined;
    try {
      for await (const bytes of log?.stretches[0]?.read(this.bytes) ?? []) {
        for (let at = 0; at < bytes.length; at += SLICE_BYTES) {
          if (!isWanted()) return;
          const slice = bytes.subarray(at, at + SLICE_BYTES);
          this.bytes += slice.length;
          yield this.numbered(this.buffer.push(slice));
          await setImmediate();
        }
      }
    } finally {
      await log?.close();
    }
  }

  /** The same once it is closed, when its last line may lack a newline. */
  async *rest(isWanted = (): boolean => true): AsyncGenerator<PlainLines> {
    yield* this.more(isWanted);
    this.hasEnded = isWanted();
    if (this.hasEnded) yield this.numbered(this.buffer.end());
  }

  private numbered(block: string): PlainLines {
    const [lines, firstLine] = [withoutNotes(plainLines(block)), this.line];
    this.line += lines.length;
    return { lines, firstLine };
  }
}

export async function* linesOfStream(
  bytes: AsyncIterable<Buffer>,
  firstLine = 0,
): AsyncGenerator<PlainLines> {
  const buffer = new LineBuffer();
  for await (const chunk of bytes) {
    const lines = plainLines(buffer.push(chunk));
    yield { lines, firstLine };
    firstLine += lines.length;
  }
  yield { lines: plainLines(buffer.end()), firstLine };
}

export type ReadPage = (from: number, count: number) => Promise<OutputPage | null>;

/** From a log on another machine. */
export async function* linesOfPages(read: ReadPage): AsyncGenerator<PlainLines> {
  for (let from = 0, page; (page = await read(from, MAX_PAGE_LINES))?.lines.length;) {
    yield { lines: page.lines.map(plainLine), firstLine: from };
    from += page.lines.length;
    const { omitted } = page;
    if (omitted && from > omitted.from) from = Math.max(from, omitted.from + omitted.count);
  }
}
