// A row is a line of the log, except that all the lines that a cap removed share one row.
import type { OutputPage } from '../../shared/output';
import { MAX_PAGE_LINES } from '../../shared/protocol/extension';

export type LogShape = Pick<OutputPage, 'totalLines' | 'omitted'> & {
  /** While it is set, only these lines have a row. */
  only?: readonly number[];
};

/** Lines this close together are read in one call. */
const MAX_SKIPPED = 8;

export function countRows({ totalLines, omitted, only }: LogShape): number {
  return only?.length ?? (omitted ? totalLines - omitted.count + 1 : totalLines);
}

/** For a line with no row, it is the next one that has. */
export function rowOfLine({ omitted, only }: LogShape, line: number): number {
  if (only) return Math.min(only.findLastIndex((each) => each < line) + 1, Math.max(0, only.length - 1));
  if (!omitted || line < omitted.from) return line;
  return Math.max(omitted.from, line - omitted.count + 1);
}

/** The row that stands for the removed lines gives null. */
export function lineOfRow({ omitted, only }: LogShape, row: number): number | null {
  if (only) return only[row] ?? null;
  if (!omitted || row < omitted.from) return row;
  return row === omitted.from ? null : row + omitted.count - 1;
}

/** Each run of lines takes one read. */
export function readsFor(shape: LogShape, first: number, end: number): { from: number; count: number }[] {
  const reads: { from: number; count: number }[] = [];
  for (let row = first; row < Math.min(end, countRows(shape)); row++) {
    const [line, last] = [lineOfRow(shape, row), reads.at(-1)];
    if (line === null) continue;
    const isNear = last && line - last.from - last.count <= (shape.only ? MAX_SKIPPED : 0);
    if (isNear && line - last.from < MAX_PAGE_LINES) last.count = line - last.from + 1;
    else reads.push({ from: line, count: 1 });
  }
  return reads;
}
