import { execFile } from 'node:child_process';
import path from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../../../support/sandbox';
import { findingsOf, folderWith, problemsOf } from '../record';

function outputOf(cwd: string, program: string, ...args: string[]) {
  const env = { PATH: process.env.PATH, SystemRoot: process.env.SystemRoot, LC_ALL: 'C' };
  return new Promise<string>((resolve) =>
    execFile(program, args, { cwd, env }, (_, stdout, stderr) => resolve(stdout + stderr)),
  );
}
const node = (cwd: string, script: string, ...args: string[]) =>
  outputOf(cwd, process.execPath, path.join(ROOT, 'node_modules', script), ...args);

test.each(['false', 'true'])('tsc --pretty %s', async (pretty) => {
  const workspace = folderWith({
    'tsconfig.json': '{"compilerOptions":{"noEmit":true,"lib":["es5"],"types":[],"skipLibCheck":true}}',
    'my src/a (1).ts': '\n\nconst n: number = "x";\n',
  });
  const output = await node(workspace, 'typescript/bin/tsc', '--pretty', pretty);
  const message = "Type 'string' is not assignable to type 'number'.";
  expect(problemsOf(output, '$tsc', { workspace })).toEqual([`my src/a (1).ts:3:7 error TS2322 ${message}`]);
  expect((await findingsOf(output, { workspace })).cause).toBe(`my src/a (1).ts:3 ${message}`);
});

test('eslint, in colour', async () => {
  const workspace = folderWith({
    'eslint.config.mjs': 'export default [{ rules: { "no-var": "warn", "no-undef": "error" } }];',
    'a.js': 'var a = 1;\nmissing(a);\n',
    'b.js': 'let = = 1;\n',
  });
  const output = await node(workspace, 'eslint/bin/eslint.js', '--color', 'a.js', 'b.js');
  expect(output).toContain('\x1b[');
  expect(problemsOf(output, '$eslint-stylish', { workspace })).toEqual([
    'a.js:1:1 warning no-var Unexpected var, use let or const instead',
    "a.js:2:1 error no-undef 'missing' is not defined",
    expect.stringMatching(/^b\.js:1:\d+ error null Parsing error: /),
  ]);
  expect((await findingsOf(output, { workspace })).cause).toBe("a.js:2 'missing' is not defined");
});

// On macOS, gcc is a name for clang.
test('gcc, in colour', { tags: ['linux-tools'] }, async () => {
  const workspace = folderWith({ 'a.c': 'int main(void) {\n  int unused;\n  return missing;\n}\n' });
  const output = await outputOf(
    workspace,
    'gcc',
    '-Wall',
    '-fdiagnostics-color=always',
    '-fsyntax-only',
    'a.c',
  );
  expect(output).toContain('\x1b[');
  expect(problemsOf(output, '$gcc', { workspace })).toContainEqual(
    expect.stringMatching(/^a\.c:3:10 error .*missing/),
  );
  expect((await findingsOf(output, { workspace })).cause).toMatch(/^a\.c:3 .*missing/);
});

test('vitest', async () => {
  const workspace = folderWith({
    'cart.test.js':
      "describe('cart', () => {\n  test('adds tax', async () => {\n    expect(11).toBe(12);\n  });\n});\n",
  });
  const output = await node(workspace, 'vitest/vitest.mjs', 'run', '--globals', '--color', '--pool=threads');
  expect(await findingsOf(output, { workspace })).toMatchObject({
    cause: 'cart.test.js:3 cart > adds tax: AssertionError: expected 11 to be 12 // Object.is equality',
    problems: [{ file: 'cart.test.js', line: 3, column: 16 }],
  });
});

test.each(['a.cjs', 'a.mjs'])('a crash of node in %s', async (file) => {
  const workspace = folderWith({
    [file]: 'function load() {\n  throw new TypeError("no config");\n}\nload();\n',
  });
  const output = await outputOf(workspace, process.execPath, file);
  expect(problemsOf(output, '$node-trace', { workspace })).toEqual([
    `${file}:2:9 error null TypeError: no config`,
  ]);
  expect((await findingsOf(output, { workspace })).cause).toBe(`${file}:2 TypeError: no config`);
});
