import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { COMMAND_NAME } from '../../../shared/identity';
import type { OutputPage } from '../../../shared/output';
import { MAX_PAGE_LINES } from '../../../shared/protocol/extension';
import { joinLines, LineBuffer, splitBlock } from './line-buffer';
import { countNewlines, segmentFiles, START } from './log-format';
import { openLog } from './log-snapshot';
import { plainLine, plainText } from './terminal-text';

/** Consecutive lines of a log, with no escape sequences. */
export interface PlainLines {
  /** Each line ends with a newline. */
  text: string;
  /** It is counted from 0. */
  firstLine: number;
}

/** It starts each line that we add to a job's log. */
export const NOTE_PREFIX = `[${COMMAND_NAME}] `;

/** V8 reuses the memory of strings this small, and a job whose thread reads its log never waits long. */
const SLICE_BYTES = 32 * 1024;

/** Makes numbered lines of a log's bytes. */
class LineDecoder {
  private readonly buffer = new LineBuffer();

  constructor(private line = 0) {}

  /** The lines that these bytes complete. */
  push(bytes: Buffer): PlainLines {
    return this.numbered(this.buffer.push(bytes));
  }

  /** The last line, if that lacks a newline. */
  end(): PlainLines {
    return this.numbered(this.buffer.end());
  }

  private numbered(block: string): PlainLines {
    const [text, firstLine] = [withoutNotes(plainText(block)), this.line];
    this.line += countNewlines(text);
    return { text, firstLine };
  }
}

function withoutNotes(text: string): string {
  if (!text.includes(NOTE_PREFIX)) return text;
  return joinLines(splitBlock(text).map((line) => (line.startsWith(NOTE_PREFIX) ? '' : line)));
}

/** What the job printed. Our own notes are blank, and the lines that a cap removed are skipped. */
export async function* linesOfLog(directory: string): AsyncGenerator<PlainLines> {
  const log = await openLog(directory);
  try {
    for (const stretch of log?.stretches ?? []) yield* linesOfStream(stretch.read(0), stretch.start.line);
  } finally {
    await log?.close();
  }
}

/** The same lines of a log that is still being written, and has lost nothing to a cap. */
export class GrowingLog {
  private readonly file: string;
  private readonly decoder = new LineDecoder();
  private byte = 0;

  constructor(directory: string) {
    this.file = segmentFiles(directory, START).log;
  }

  /** The whole lines that it has gained by now. */
  async *more(signal: AbortSignal): AsyncGenerator<PlainLines> {
    const { size } = statSync(this.file);
    while (this.byte < size && !signal.aborted) {
      const slice = this.readSlice();
      if (slice.length === 0) return;
      yield this.decoder.push(slice);
      await setImmediate();
    }
  }

  end(): PlainLines {
    return this.decoder.end();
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
}

export async function* linesOfStream(
  bytes: AsyncIterable<Buffer>,
  firstLine = 0,
): AsyncGenerator<PlainLines> {
  const decoder = new LineDecoder(firstLine);
  for await (const chunk of bytes)
    for (let at = 0; at < chunk.length; at += SLICE_BYTES)
      yield decoder.push(chunk.subarray(at, at + SLICE_BYTES));
  yield decoder.end();
}

export type ReadPage = (from: number, count: number) => Promise<OutputPage | null>;

/** From a log on another machine. */
export async function* linesOfPages(read: ReadPage): AsyncGenerator<PlainLines> {
  for (let from = 0, page; (page = await read(from, MAX_PAGE_LINES))?.lines.length;) {
    yield { text: joinLines(page.lines.map(plainLine)), firstLine: from };
    from += page.lines.length;
    const { omitted } = page;
    if (omitted && from > omitted.from) from = Math.max(from, omitted.from + omitted.count);
  }
}
