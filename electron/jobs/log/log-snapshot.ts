import { open, readdir, type FileHandle } from 'node:fs/promises';
import { systemCode } from '../../../shared/errors';
import { countNewlines, INDEX_ENTRY_BYTES, NEWLINE, segmentFiles } from './log-format';
import { segmentStart, type Position } from './log-format';

const READ_BYTES = 256 * 1024;

interface Segment {
  start: Position;
  size: number;
  log: FileHandle;
  indexFile: string;
}

/** Segments that follow one another with nothing missing. A capped log is two stretches. */
export class Stretch {
  constructor(
    readonly start: Position,
    readonly segments: Segment[],
  ) {}

  get endByte(): number {
    return this.segments.reduce((end, segment) => end + segment.size, this.start.byte);
  }

  async *read(fromByte: number): AsyncGenerator<Buffer> {
    for (const { start, size, log } of this.segments) {
      for (let at = Math.max(0, fromByte - start.byte); at < size;) {
        const buffer = Buffer.allocUnsafe(Math.min(READ_BYTES, size - at));
        const { bytesRead } = await log.read(buffer, 0, buffer.length, at);
        if (bytesRead === 0) return;
        at += bytesRead;
        yield buffer.subarray(0, bytesRead);
      }
    }
  }

  /** An indexed position shortly before the start of the line. */
  async seek(line: number): Promise<Position> {
    const segment = this.segments.findLast(({ start }) => start.line < line);
    return segment ? searchIndex(segment, line) : this.start;
  }

  /** The number after its last line, which may lack its newline. */
  async endLine(): Promise<number> {
    const last = await this.seek(Infinity);
    let { line } = last;
    for await (const bytes of this.read(last.byte)) line += countNewlines(bytes.toString('latin1'));
    for await (const [byte] of this.read(this.endByte - 1)) if (byte !== NEWLINE) line++;
    return line;
  }
}

/** A log as it stood at one moment: its files stay open, whatever its writer adds or removes. */
export interface LogSnapshot {
  stretches: Stretch[];
  close(): Promise<void>;
}

export async function openLog(directory: string): Promise<LogSnapshot | undefined> {
  const starts = ((await unlessMissing(readdir(directory))) ?? [])
    .flatMap((name) => segmentStart(name) ?? [])
    .sort((a, b) => b.byte - a.byte);
  const segments: Segment[] = [];
  const close = async (): Promise<void> => void (await Promise.all(segments.map(({ log }) => log.close())));
  try {
    // Newest first: then only the oldest can have been removed meanwhile, and the gap stays one.
    for (const start of starts) {
      const files = segmentFiles(directory, start);
      const log = await unlessMissing(open(files.log));
      if (log) segments.unshift({ start, log, indexFile: files.index, size: (await log.stat()).size });
    }
  } catch (error) {
    await close();
    throw error;
  }

  const stretches: Stretch[] = [];
  for (const segment of segments) {
    const last = stretches.at(-1);
    if (last?.endByte === segment.start.byte) last.segments.push(segment);
    else stretches.push(new Stretch(segment.start, [segment]));
  }
  // A listing that raced with the writer can miss a segment; what lies before that hole is stale.
  stretches.splice(1, stretches.length - 2);
  return segments.length > 0 ? { stretches, close } : undefined;
}

async function searchIndex({ start, size, indexFile }: Segment, line: number): Promise<Position> {
  const index = await unlessMissing(open(indexFile));
  if (!index) return start;
  try {
    const entry = Buffer.alloc(INDEX_ENTRY_BYTES);
    let best = start;
    let [low, high] = [0, Math.floor((await index.stat()).size / INDEX_ENTRY_BYTES)];
    while (low < high) {
      const middle = (low + high) >>> 1;
      await index.read(entry, 0, INDEX_ENTRY_BYTES, middle * INDEX_ENTRY_BYTES);
      const found = { byte: start.byte + entry.readDoubleLE(0), line: start.line + entry.readDoubleLE(8) };
      const isInside =
        Number.isInteger(found.byte) && found.byte > start.byte && found.byte <= start.byte + size;
      if (isInside && found.line < line) [best, low] = [found, middle + 1];
      else high = middle;
    }
    return best;
  } finally {
    await index.close();
  }
}

async function unlessMissing<Value>(pending: Promise<Value>): Promise<Value | undefined> {
  try {
    return await pending;
  } catch (error) {
    if (systemCode(error) === 'ENOENT') return undefined;
    throw error;
  }
}
