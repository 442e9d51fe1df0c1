import {
  MAX_LISTED_LINES,
  omissionNotice,
  type OutputMatches,
  type OutputPage,
} from '../../../shared/output';
import { ensurePrivateDirectory } from '../../platform/files/private';
import { watchFolder } from '../../platform/files/watch';
import { LineBuffer, MAX_WHOLE_LINE, splitBlock } from './line-buffer';
import { countNewlines, NEWLINE } from './log-format';
import { openLog, type Stretch } from './log-snapshot';
import { displayLine, plainLine, stripEscapes } from './terminal-text';

/** `lines[i]` is always line `from + i`. Null if the job has no log. */
export async function readPage(directory: string, from: number, count: number): Promise<OutputPage | null> {
  const log = await openLog(directory);
  if (!log) return null;
  try {
    const [head, tail] = log.stretches;
    const [headEnd = 0, totalLines = headEnd] = await Promise.all(
      log.stretches.map((each) => each.endLine()),
    );
    const lines = new Array<string>(Math.max(0, Math.min(count, totalLines - from))).fill('');
    if (head && from < headEnd) await fillPage(head, from, lines);
    if (tail && from + lines.length > tail.start.line) await fillPage(tail, from, lines);
    const omitted = tail && { from: headEnd, count: Math.max(0, tail.start.line - headEnd) };
    return { from, lines, totalLines, ...(omitted && { omitted }) };
  } finally {
    await log.close();
  }
}

/** Finds the text whatever its case or colour. It works a piece at a time, between reads. */
export async function searchLog(
  directory: string,
  text: string,
  signal?: AbortSignal,
  fromLine = 0,
): Promise<OutputMatches> {
  const wanted = text.toLowerCase();
  const lines: number[] = [];
  const log = await openLog(directory);
  try {
    for (const stretch of log?.stretches ?? []) {
      for await (const { firstLine, block } of readBlocks(
        stretch,
        fromLine,
        new LineBuffer(MAX_WHOLE_LINE),
      )) {
        if (signal?.aborted) return { lines, more: true };
        const bare = stripEscapes(block).toLowerCase();
        if (!bare.includes(wanted)) continue;
        const candidates = splitBlock(bare);
        for (const [offset, raw] of splitBlock(block).entries()) {
          // Working out what a line shows is slow, so it is done only for one that may match.
          if (firstLine + offset < fromLine || !candidates[offset]?.includes(wanted)) continue;
          if (!plainLine(raw).toLowerCase().includes(wanted) || lines.at(-1) === firstLine + offset) continue;
          if (lines.length === MAX_LISTED_LINES) return { lines, more: true };
          lines.push(firstLine + offset);
        }
      }
    }
    return { lines, more: false };
  } finally {
    await log?.close();
  }
}

/** When there are too many matches to list, this gives those around the line that the user is reading. */
export async function searchLogNear(
  directory: string,
  text: string,
  line: number,
  signal?: AbortSignal,
): Promise<OutputMatches> {
  const first = await searchLog(directory, text, signal);
  if (!first.more || line <= (first.lines.at(-1) ?? Infinity)) return first;
  const { lines } = await searchLog(directory, text, signal, Math.max(0, line - MAX_LISTED_LINES / 2));
  return lines.length > 0 ? { lines, more: true } : first;
}

/** The job's bytes, with a notice where a cap removed some. With `follow`, until it aborts and all is read. */
export async function* streamLog(
  directory: string,
  { follow }: { follow?: AbortSignal } = {},
): AsyncGenerator<Buffer> {
  let wake = (): void => {};
  const onChange = (): void => wake();
  const stopWatching = follow && watchLog(directory, onChange);
  follow?.addEventListener('abort', onChange);
  const read = { byte: 0, line: 0, endsLine: true };
  try {
    for (let isLast = false; !isLast;) {
      isLast = follow?.aborted ?? true;
      const changed = new Promise<void>((resolve) => (wake = resolve));
      const log = await openLog(directory);
      try {
        for (const stretch of log?.stretches ?? []) {
          if (stretch.start.byte > read.byte) {
            const lost = stretch.start.line - read.line - (read.endsLine ? 0 : 1);
            yield Buffer.from(`${read.endsLine ? '' : '\n'}${omissionNotice(lost)}\n`);
            Object.assign(read, stretch.start);
          }
          for await (const bytes of stretch.read(read.byte)) {
            read.byte += bytes.length;
            read.line += countNewlines(bytes.toString('latin1'));
            read.endsLine = bytes.at(-1) === NEWLINE;
            yield bytes;
          }
        }
      } finally {
        await log?.close();
      }
      if (!isLast) await changed;
    }
  } finally {
    stopWatching?.();
    follow?.removeEventListener('abort', onChange);
  }
}

/** Calls back when the log grows, and returns the way to stop. */
export function watchLog(directory: string, onChange: () => void): () => void {
  try {
    const watcher = watchFolder(ensurePrivateDirectory(directory), onChange, { persistent: true }).on(
      'error',
      onChange,
    );
    return () => watcher.close();
  } catch {
    // The system has run out of watches, or the disk is read-only.
    const timer = setInterval(onChange, 250);
    return () => clearInterval(timer);
  }
}

async function fillPage(stretch: Stretch, from: number, page: string[]): Promise<void> {
  if (page.length === 0) return;
  for await (const { firstLine, block } of readBlocks(stretch, from, new LineBuffer())) {
    for (const [offset, raw] of splitBlock(block).entries()) {
      const at = firstLine + offset - from;
      if (at >= 0) page[at] = displayLine(raw);
      if (at === page.length - 1) return;
    }
  }
}

/** Blocks of lines from shortly before `fromLine`. A line before that one may lack its start. */
async function* readBlocks(
  stretch: Stretch,
  fromLine: number,
  buffer: LineBuffer,
): AsyncGenerator<{ firstLine: number; block: string }> {
  const start = await stretch.seek(fromLine);
  let firstLine = start.line;
  for await (const bytes of stretch.read(start.byte)) {
    const block = buffer.push(bytes);
    yield { firstLine, block };
    firstLine += countNewlines(block);
  }
  yield { firstLine, block: buffer.end() };
}
