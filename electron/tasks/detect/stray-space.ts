import { AppError } from '../../../shared/errors';
import { showInvisible } from '../../../shared/invisible';
import type { Report } from './detected';

/** Text that is pasted from a web page brings these. They look like a space or like nothing, and are no space to a tool. */
const STRAY = /(?! )[\p{Zs}\u200B\u2060\uFEFF]/gu;

/**
 * The lines as their author sees them. The tool that reads the file will not see them so, and the first that differs
 * gets a warning. `syntaxOf` gives the part of a line in which the tool minds.
 */
export function withPlainSpaces(
  lines: string[],
  file: string,
  report: Pick<Report, 'warn'>,
  syntaxOf: (line: string) => string,
): string[] {
  const strayIn = (line: string): string | undefined => syntaxOf(line).match(STRAY)?.[0];
  const index = lines.findIndex(strayIn);
  const stray = strayIn(lines[index] ?? '');
  if (stray) {
    const cause = `${showInvisible(stray)} is no ordinary space, and can keep tasks from running; replace it`;
    report.warn(new AppError('BAD_REQUEST', `${file}:${index + 1}: ${cause}`));
  }
  return lines.map((line) => line.replace(STRAY, (found) => (/\p{Zs}/u.test(found) ? ' ' : '')));
}
