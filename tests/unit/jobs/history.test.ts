import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { findNewLines } from '../../../electron/jobs/history/new-lines';
import { linesOfLog } from '../../../electron/jobs/log/plain-lines';
import { until } from '../../support/until';
import { folderWith, JOB, openRecorder } from './record';

function task(workspace = folderWith()) {
  const jobs = folderWith();
  let count = 0;
  /** Returns a time that the clock of the file system, which is coarser, has passed too. */
  const nextMoment = async () => {
    const [probe, moment] = [path.join(jobs, 'clock'), Date.now() + 5];
    await until('the clock to move', () => (writeFileSync(probe, 'a'), statSync(probe).ctimeMs > moment));
    return moment;
  };
  const run = async (exitCode: number, output: string, label = 'test') => {
    const [id, startedAt] = [`j${++count}`, await nextMoment()];
    const { recorder, print } = openRecorder({ workspace, directory: path.join(jobs, id) });
    print(output);
    const ending = await recorder.end({
      ...JOB,
      id,
      label,
      workspace,
      startedAt,
      exitCode,
      status: exitCode ? 'failed' : 'passed',
    });
    await nextTurn();
    await nextMoment();
    return ending;
  };
  return { run, jobs };
}

const noise = (time: string) =>
  `${time} Error: the cache at /tmp/c-${time.slice(-2)} did not answer in ${time.slice(-1)}ms\n`;

test('a line that the last passing run also printed is not the cause, and is not new', async () => {
  const { run, jobs } = task();
  const failing = `${noise('10:05:17')}the disk is full\n`;
  expect((await run(1, failing)).cause).toMatch(/the cache/);
  await run(0, `${noise('10:00:01')}all is well\n`);
  expect(await run(1, failing)).toMatchObject({ cause: 'the disk is full', lastPassId: 'j2' });
  expect((await run(1, failing, 'another task')).cause).toMatch(/the cache/);
  const [failed, passed] = ['j3', 'j2'].map((id) => linesOfLog(path.join(jobs, id)));
  expect(await findNewLines(failed, passed)).toEqual({ lines: [1], more: false });
});

test('a warning from early in a long passing log is not the cause', async () => {
  const { run } = task();
  const warning = 'a.c:1:1: warning: cannot find the manual\n';
  expect((await run(1, warning)).cause).toMatch(/the manual/);
  await run(0, warning + 'compiling another file\n'.repeat(2_000));
  expect((await run(1, `${warning}make: *** [all] Error 1\n`)).cause).toBe('make: *** [all] Error 1');
});

test('failures are counted while their cause stays the same', async () => {
  const { run } = task();
  const counts = [];
  for (const output of [
    'a.c:1: error: x',
    'a.c:2: error: x',
    'a.c:2: error: x',
    'a.c:2: error: y',
    '',
    'a.c:2: error: y',
  ])
    counts.push((await run(output ? 1 : 0, output)).sameFailures);
  expect(counts).toEqual([undefined, 2, 3, undefined, undefined, undefined]);
});

test.each<[string, (folder: string) => void, boolean?]>([
  ['nothing', () => {}, true],
  ['an edit', (folder) => writeFileSync(path.join(folder, 'src/a.js'), 'b')],
  ['a new file', (folder) => writeFileSync(path.join(folder, 'src/b.js'), '')],
  ['a removal', (folder) => rmSync(path.join(folder, 'src/a.js'))],
  ['an install', (folder) => mkdirSync(path.join(folder, 'node_modules/left'))],
  ['the loss of the repository', (folder) => rmSync(path.join(folder, '.git'), { recursive: true })],
])('a retry that passes after %s', async (_what, change, passedOnRetry) => {
  const workspace = folderWith({ 'src/a.js': 'a', '.gitignore': 'node_modules', 'node_modules/a': '' });
  for (const args of [
    ['init', '-q'],
    ['add', '.'],
  ])
    execFileSync('git', args, { cwd: workspace });
  const { run } = task(workspace);
  await run(1, 'Error: timed out\n');
  change(workspace);
  expect((await run(0, '')).passedOnRetry).toBe(passedOnRetry);
  expect((await run(0, '')).passedOnRetry).toBeUndefined();
});
