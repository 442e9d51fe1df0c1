import { constants } from 'node:os';
import path from 'node:path';
import { LIMITS } from '../../../shared/limits';
import { causePrefix } from '../../../shared/places';
import type { Problem } from '../../../shared/problem';
import { oneLine, truncate } from '../../../shared/text';
import type { PlainLines } from '../log/plain-lines';
import type { FileLocator } from '../matchers/locate';
import { CauseFinder } from './cause-finder';
import { WEIGHTS } from './finding';
import { isReported, type Candidate } from './ranking';

export interface Exit {
  exitCode: number | null;
  signal: string | null;
}

/** `reported` is a test runner's or a compiler's word, `stated` any other error, and `guessed` the rest. */
export const CERTAINTIES = ['reported', 'stated', 'guessed'] as const;

export interface Explanation {
  /** One line, which starts with the place if there is one. */
  summary: string;
  place?: Pick<Problem, 'file' | 'line' | 'column'>;
  /** The first and last line of the cause, counted from 0. A crash in silence has none. */
  lines?: [number, number];
  tool?: string;
  certainty: (typeof CERTAINTIES)[number];
  /** The first of the failed tests or errors. `count` is of them all. */
  problems: Problem[];
  count: number;
}

export interface Circumstances {
  locator: FileLocator;
  /** It may know the task's last passing log, and may have read the start of this one. */
  finder?: CauseFinder;
}

/** A shell reports these deaths of its child as 128 plus the signal's number. */
const CRASHES = ['SIGILL', 'SIGABRT', 'SIGBUS', 'SIGFPE', 'SIGKILL', 'SIGSEGV'] as const;
const SHELLS = /^(?:\w{0,2}sh|cmd|pwsh|powershell|env|sudo)(?:\.exe)?$/;

/** Why a command failed, or undefined if its log does not say. */
export async function explain(
  log: AsyncIterable<PlainLines> | PlainLines[],
  command: string | undefined,
  exit: Exit | undefined,
  { locator, finder = new CauseFinder() }: Circumstances,
): Promise<Explanation | undefined> {
  for await (const lines of log) finder.take(lines);
  const found = describe(finder, locator);
  const program = path.basename(command?.split(' ')[0] ?? '');
  const named = found && { ...(program && !SHELLS.test(program) && { tool: program }), ...found };

  const signal = exit?.signal ?? CRASHES.find((name) => constants.signals[name] + 128 === exit?.exitCode);
  if (!signal || named?.problems.length) return named;
  // After a crash the last line is seldom the cause.
  const summary = truncate(`Ended by ${signal}${named ? `: ${named.summary}` : ''}`, LIMITS.title);
  return { problems: [], count: 0, ...named, certainty: 'stated', summary };
}

/** The same at once, for output that is in memory, such as one cycle of a matcher. */
export function explainLines(log: PlainLines[], locator: FileLocator): Explanation | undefined {
  const finder = new CauseFinder();
  for (const lines of log) finder.take(lines);
  return describe(finder, locator);
}

function describe(finder: CauseFinder, locator: FileLocator): Explanation | undefined {
  const ranked = finder.finish();
  if (!ranked || isJunk(ranked.best.message)) return undefined;
  const { best, peers, count } = ranked;
  const asProblem = ({ place, message, code, first, whereabouts }: Candidate): Problem => ({
    file: place ? locator.resolve(place.file, whereabouts) : '',
    line: place?.line ?? 0,
    column: place?.column ?? null,
    severity: 'error',
    message: truncate(oneLine(message), LIMITS.title),
    ...(code && { code }),
    logLine: first,
  });
  const cause = asProblem(best);
  const isList = isReported(best) || best.kind === 'lint';
  const listed = isList ? [best, ...peers] : best.place ? [best] : [];
  const { file, line, column, message } = cause;
  return {
    summary: truncate(causePrefix(cause) + message, LIMITS.title),
    ...(file && { place: { file, line, column } }),
    lines: [best.first, best.last],
    ...(best.tool && { tool: best.tool }),
    certainty: isReported(best) ? 'reported' : WEIGHTS[best.kind] >= WEIGHTS.fault ? 'stated' : 'guessed',
    problems: listed.slice(0, LIMITS.problems).map(asProblem),
    count: isList ? count : listed.length,
  };
}

/** Bytes that are not text decode to replacement characters. A few come from a log in another encoding. */
function isJunk(message: string): boolean {
  const undecoded = message.split('\uFFFD').length - 1;
  return undecoded > 0 && (undecoded > message.length / 6 || !/[A-Za-z]{4}.* [A-Za-z]{3}/.test(message));
}
