import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { listTasks } from '../../../electron/tasks/catalog';

/** Each task as its label and its inputs, and the warnings without their folder. */
function read(name: string, text: string) {
  const folder = mkdtempSync(path.join(tmpdir(), 'an-detect-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(path.join(folder, name), text);
  const { tasks, warnings } = listTasks(folder);
  return {
    tasks: tasks.map(({ label, inputs = [] }) => [label, ...inputs.map(({ id }) => id)].join(' ')),
    warnings: warnings.map((warning) => warning.replace(folder + path.sep, '')),
  };
}

test.each([
  'a x y:\n  echo\nb:',
  'a\tx\ty:\n\techo\nb:',
  'a x \\\n    y:\n  echo \\\n  "it\nb:\n  echo "',
  '@ a $ x + y:\nb * rest:',
  'a x y z="one\nc:\n":\nb:',
  '# a\u00a0comment\na x y z="\u00a0":\n  echo\u00a0hi\nb:',
])('the justfile %j has the recipes that just finds in it', (text) => {
  expect(read('justfile', text)).toEqual({ tasks: ['just: a x y', 'just: b'], warnings: [] });
});

test.each([
  ['justfile', 'v := """\n\n"""\na\u00a0x:\nb:', 4, 'a0', ['just: a x', 'just: b']],
  ['justfile', "a:\n\u00a0\u00a0echo it's: x\nb:\n  echo '", 2, 'a0', ['just: a', 'just: b']],
  ['justfile', 'a:\n\u200bb:', 2, '200b', ['just: a', 'just: b']],
  ['Makefile', 'A = x\u00a0y # \u00a0\na:\n\techo\u00a0\nb\u202f:', 4, '202f', ['make: a', 'make: b']],
  ['Makefile', 'a:\n\ufeffb:', 2, 'feff', ['make: a', 'make: b']],
])('a stray space in the %s %j loses no task, and is named', (name, text, line, code, tasks) => {
  const warning = expect.stringContaining(`${name}:${line}: \\u{${code}} is no ordinary space`);
  expect(read(name, text)).toEqual({ tasks, warnings: [warning] });
});
