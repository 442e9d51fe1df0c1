// Only a line that holds a clue is read, unless it is near a verdict or the end. That makes a long log cheap.
import { ERROR_WORDS } from '../matchers/severity';
import { FOLDER_CLUE } from './folders';
import { MESSAGE_CLUE } from './messages';
import { anyOf } from './patterns';
import { LIST_HEADING_CLUE, REPORT_CLUE } from './report-formats';

const CLUE = anyOf(
  '',
  /rror|ERR[!_]|[Ff]ail|xception|[Ff]atal|FATAL|panic|\*\*\* |xit (?:code|status)/,
  `[:：](?<=(?:${ERROR_WORDS}) ?[:：])`,
  MESSAGE_CLUE,
  REPORT_CLUE,
  FOLDER_CLUE,
  LIST_HEADING_CLUE,
);
/** Long logs hold thousands of frames and warnings, and none is a cause so far from a verdict. */
const ROUTINE = anyOf('', /^(?:\[\w+\])?\s+(?:at|from) /, /\d:? (?:warning|note): /);

/** Where the line's first clue starts, or -1. */
export function findClue(text: string): number {
  const at = text.search(CLUE);
  return at === -1 || ROUTINE.test(text) ? -1 : at;
}
