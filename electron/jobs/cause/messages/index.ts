// The ways in which compilers, interpreters and other programs say what is wrong.
import type { Reader } from './block';
import { readPlaced } from './placed';
import { readSentence } from './sentence';
import { readRow } from './table';
import { readTraceback } from './traceback';
import { readUnformatted } from './unformatted';

/** Finds the lines that are read here and hold none of the usual words. A form that starts with a rare mark is found faster. */
export const MESSAGE_CLUE =
  /Traceback|\.\w+[:(]\d+[:,)]|undefined reference|\.\w+ \d+:\d|^diff -|^@@ -|^! |\bE: |\be: |\.dart$(?<=^Changed .*)|^from .*:$/;

/** What this line reports, with the lines that belong to it. */
export const readMessage: Reader = (line, window) =>
  readTraceback(line, window) ??
  readRow(line, window) ??
  readUnformatted(line, window) ??
  readPlaced(line, window) ??
  readSentence(line, window);
