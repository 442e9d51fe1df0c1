import { MAX_LISTED_LINES, type OutputMatches } from '../../../shared/output';
import { KnownLines } from '../cause/known-lines';
import { splitBlock } from '../log/line-buffer';
import type { PlainLines } from '../log/plain-lines';

/** The numbers of the lines of a log that an earlier one did not have, whatever their times and ids. */
export async function findNewLines(
  log: AsyncIterable<PlainLines>,
  earlier: AsyncIterable<PlainLines>,
): Promise<OutputMatches> {
  const known = new KnownLines();
  for await (const { text } of earlier) for (const line of splitBlock(text)) known.add(line);
  const found: number[] = [];
  for await (const { text, firstLine } of log) {
    for (const [index, line] of splitBlock(text).entries()) {
      if (line.trim() === '' || known.has(line)) continue;
      if (found.length === MAX_LISTED_LINES) return { lines: found, more: true };
      found.push(firstLine + index);
    }
  }
  return { lines: found, more: false };
}
