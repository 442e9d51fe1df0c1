import { joinLines } from '../log/line-buffer';
import { CauseFinder } from './cause-finder';
import { KnownLines } from './known-lines';

/** These lines take the paths that most failures take. */
const LINES = [
  '12:00:00 [INFO] Building',
  'src/a.c:1:1: warning: unused variable',
  'Error: cannot find the file',
  '    at read (src/a.js:1:1)',
  'src/a.c:1:1: error: unknown name',
  'make: *** [all] Error 1',
  'FAILED a',
];

let isWarm = false;

/**
 * V8 compiles a pattern at its first two uses, once for Latin-1 text and once for the rest, which takes
 * longer than reading most logs. Doing it while the job runs keeps it from delaying the notification.
 */
export function warmUp(): void {
  if (isWarm) return;
  isWarm = true;
  for (const suffix of ['', '', ' ✗', ' ✗']) {
    const finder = new CauseFinder(new KnownLines(0));
    finder.take({ text: joinLines(LINES.map((line) => line + suffix)), firstLine: 0 });
    finder.finish();
  }
}
