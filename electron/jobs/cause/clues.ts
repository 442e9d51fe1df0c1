// Only a line that holds a clue is read, unless it is near a verdict or the end. That makes a long log cheap.
import { sizeOfLog } from '../log/log-snapshot';
import { linesOfLog } from '../log/plain-lines';
import { ERROR_WORDS } from '../matchers/severity';
import { FOLDER_CLUE } from './folders';
import { KnownLines } from './known-lines';
import { MAX_LINE } from './line-window';
import { MESSAGE_CLUE } from './messages';
import { anyOf } from './patterns';
import { CROSS, LIST_HEADING_CLUE, REPORT_CLUE } from './report-formats';

/** These are searched for several times as fast as all clues are. */
const COMMON_CLUE = anyOf(
  '',
  /rror|ERR[!_O]|[Ff]ail|FAIL|xception|[Ff]atal|FATAL|panic|\*\*\* |xit (?:code|status)|not ok/,
  `[:：](?<=(?:${ERROR_WORDS}) ?[:：])`,
  MESSAGE_CLUE,
);
const CLUE = anyOf('', COMMON_CLUE, REPORT_CLUE, FOLDER_CLUE, LIST_HEADING_CLUE);
const LAST_LINES = 1_000;
/** What follows this much more of the passing log cannot have been reached by the failed run. */
const EXTRA_PASSING_BYTES = 256 * 1024;
/** Long logs hold thousands of frames and warnings, and none is a cause so far from a verdict. */
const ROUTINE = anyOf('', /^(?:\[\w+\])?\s+(?:at|from) /, /\d:? (?:warning|note): /);

/** Where the line's first clue starts, or -1. */
export function findClue(text: string): number {
  const at = text.search(CLUE);
  return at === -1 || ROUTINE.test(text) ? -1 : at;
}

/** Remembers those lines of a passing log that could be taken for a cause in a failed one of that size. */
export async function knownLinesOf(
  directory: string,
  failedBytes: number,
  signal?: AbortSignal,
): Promise<KnownLines> {
  let characters = 2 * failedBytes + EXTRA_PASSING_BYTES;
  const known = new KnownLines(Math.min(characters, await sizeOfLog(directory)));
  let last: string[] = [];
  for await (const { lines } of linesOfLog(directory)) {
    signal?.throwIfAborted();
    for (const line of lines) {
      const text = line.length > MAX_LINE ? line.slice(0, MAX_LINE) : line;
      if (COMMON_CLUE.test(text) || CROSS.test(text)) known.add(text);
      characters -= line.length + 1;
    }
    last = last.concat(lines.slice(-LAST_LINES)).slice(-LAST_LINES);
    if (characters < 0) break;
  }
  for (const line of last) known.add(line.slice(0, MAX_LINE));
  return known;
}
