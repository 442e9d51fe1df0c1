import { statSync } from 'node:fs';
import { outputFile } from '../log/log-format';
import { linesOfLog } from '../log/plain-lines';
import { findCommonClues } from './clues';
import { KnownLines } from './known-lines';
import { LineWindow } from './line-window';
import { Passage } from './passage';

const LAST_LINES = 1_000;
/** What follows this much more of the passing log cannot have been reached by the failed run. */
const EXTRA_PASSING_BYTES = 256 * 1024;

/** Remembers those lines of a passing log that could be taken for a cause in a failed one of that size. */
export async function knownLinesOf(
  directory: string,
  failedBytes: number,
  signal?: AbortSignal,
): Promise<KnownLines> {
  let characters = 2 * failedBytes + EXTRA_PASSING_BYTES;
  const size = statSync(outputFile(directory), { throwIfNoEntry: false })?.size ?? 0;
  const known = new KnownLines(Math.min(characters, size));
  const last = new LineWindow();
  for await (const lines of linesOfLog(directory)) {
    signal?.throwIfAborted();
    const passage = new Passage(lines);
    for (const { text } of findCommonClues(passage)) known.add(text);
    last.append(passage);
    last.dropBefore(last.end - LAST_LINES);
    if ((characters -= lines.text.length) < 0) break;
  }
  for (let number = last.start; number < last.end; number++) known.add(last.textAt(number));
  return known;
}
