// Only a line that holds a clue is read, unless it is near a verdict or the end. That makes a long log cheap.
import { ERROR_WORDS } from '../matchers/severity';
import { FOLDER_CLUE } from './folders';
import { MESSAGE_CLUE } from './messages';
import { NO_MATCH, type Passage } from './passage';
import { anyOf } from './patterns';
import { BRIEF_REPORT_CLUES, FULL_REPORT_CLUES, LIST_HEADING_CLUE } from './report-formats';

const hasWord = ({ source }: RegExp): boolean => /[a-z]{4}/i.test(source);

// V8 skips through text only as fast as a pattern's vaguest form allows, so unlike forms are searched for apart.
const ERRORS = anyOf(
  'gm',
  /rror|ERR[!_O]|[Ff]ail|FAIL|xception|[Ff]atal|FATAL|panic|\*\*\* |xit (?:code|status)|not ok/,
  `[:：](?<=(?:${ERROR_WORDS}) ?[:：])`,
  MESSAGE_CLUE,
);
const BRIEF_SIGNS = anyOf('gm', ...BRIEF_REPORT_CLUES);
const SIGNS = anyOf('gm', ...FULL_REPORT_CLUES.filter((clue) => !hasWord(clue)));
const WORDS = anyOf('gm', ...FULL_REPORT_CLUES.filter(hasWord), LIST_HEADING_CLUE);
const FOLDERS = anyOf('gm', FOLDER_CLUE);

/** Long logs hold thousands of frames and warnings, and none is a cause so far from a verdict. */
const ROUTINE = anyOf('', /^(?:\[\w+\])?\s+(?:at|from) /, /\d:? (?:warning|note): /);

export interface Clue {
  number: number;
  text: string;
  /** Where the line's first clue starts, and its first to a test runner's full report. */
  column: number;
  reportColumn: number;
  /** The characters before it in its passage. */
  offset: number;
}

/** The lines that hold a clue. Those of `reports` are a runner's full reports, and what it takes to read them. */
export function findClues(passage: Passage, wanted: 'all' | 'reports'): Clue[] {
  const reports = passage.search([SIGNS, WORDS, FOLDERS]);
  const errors = wanted === 'all' ? passage.search([ERRORS, BRIEF_SIGNS]) : reports;
  return cluesOf(passage, errors, reports).filter(({ text }) => !ROUTINE.test(text));
}

/** Leaves out the clues that only a runner's full report has, which a passing log seldom holds. */
export function findCommonClues(passage: Passage): Clue[] {
  const columns = passage.search([ERRORS, BRIEF_SIGNS]);
  return cluesOf(passage, columns, columns);
}

function cluesOf(passage: Passage, errors: Uint16Array, reports: Uint16Array): Clue[] {
  const clues: Clue[] = [];
  for (let index = 0; index < reports.length; index++) {
    if (errors[index] === NO_MATCH && reports[index] === NO_MATCH) continue;
    const text = passage.at(index);
    const reportColumn = reports[index]!;
    const column = Math.min(errors[index]!, reportColumn);
    clues.push({
      number: passage.start + index,
      text,
      column,
      reportColumn,
      offset: passage.offsetOf(index),
    });
  }
  return clues;
}
