import { closeSync, openSync, readSync, statSync } from 'node:fs';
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
  private readonly file: string;
  private readonly buffer = new LineBuffer();
  private byte = 0;
  private line = 0;

  constructor(directory: string) {
    this.file = segmentFiles(directory, START).log;
  }

  /** The whole lines that it has gained by now. */
  async *more(signal: AbortSignal): AsyncGenerator<PlainLines> {
    const { size } = statSync(this.file);
    while (this.byte < size && !signal.aborted) {
      const slice = this.readSlice();
      if (slice.length === 0) return;
      yield this.numbered(this.buffer.push(slice));
      await setImmediate();
    }
  }

  /** Its last line, if that lacks a newline. */
  end(): PlainLines {
    return this.numbered(this.buffer.end());
  }

  /** The file is never left open, since Windows could then not remove its folder. */
  private readSlice(): Buffer {
    const slice = Buffer.allocUnsafe(SLICE_BYTES);
    const file = openSync(this.file, 'r');
    try {
      const length = readSync(file, slice, { position: this.byte });
      this.byte += length;
      return slice.subarray(0, length);
    } finally {
      closeSync(file);
    }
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
