import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { execute } from '../../../electron/hooks/execute';
import { planRun, stripContext, withOutputFile } from '../../../electron/hooks/run';
import { sampleTrigger, triggersOf } from '../../../electron/hooks/trigger';
import { isAlive } from '../../support/processes';
import { until } from '../../support/until';
import { jobEnded, node, scratch, write } from './support';

function plan(command: string[], timeoutMs = 50_000) {
  const { home, workspace } = scratch();
  return planRun(
    home,
    workspace,
    { event: 'task.failed', command, timeoutMs },
    sampleTrigger('task.failed', workspace),
  );
}

const TELL = `console.log(JSON.stringify({ args: process.argv.slice(1), cwd: process.cwd(),
  stdin: fs.readFileSync(0, 'utf8'), env: Object.entries(process.env).filter(([name]) => /^AIDE_/.test(name)) }))`;

test('a hook gets its arguments untouched, the event on stdin and in variables, and no token', async () => {
  const { home, workspace } = scratch();
  const args = ['$HOME', 'a b', '&& touch x', '*', '', '"\''];
  const label = '$(touch x) "; -rf';
  const output = path.join(home, 'jobs', 'j1', 'output.log');
  write(output, 'printed');
  const [cause] = triggersOf(jobEnded(workspace, { label }), true);
  const trigger = withOutputFile(cause, [workspace, path.join(home, 'jobs')]);
  const run = planRun(
    home,
    workspace,
    { event: 'task.failed', command: node(TELL, ...args), timeoutMs: 50_000 },
    trigger,
  );
  const told = JSON.parse(
    (await execute(run, { env: { ...process.env, AIDE_NOTIFY_TOKEN: 'secret' } })).output,
  );

  expect(told).toMatchObject({ args, cwd: workspace });
  expect(JSON.parse(told.stdin)).toMatchObject({
    event: 'task.failed',
    label,
    exitCode: 7,
    outputFile: output,
  });
  expect(Object.fromEntries(told.env)).toMatchObject({
    AIDE_EVENT: 'task.failed',
    AIDE_TASK_LABEL: label,
    AIDE_JOB_ID: 'j1',
    AIDE_EXIT_CODE: '7',
    AIDE_DURATION_MS: '2000',
    AIDE_WORKSPACE: workspace,
    AIDE_OUTPUT_FILE: output,
  });
  expect(JSON.stringify(told)).not.toContain('secret');

  const bare = JSON.parse((await execute(stripContext(run))).output);
  expect([bare.stdin, Object.fromEntries(bare.env).AIDE_EXIT_CODE]).toEqual(['', '']);
});

test('the timeout is 10 s unless the hook says otherwise', () => {
  const { home } = scratch();
  const run = planRun(
    home,
    null,
    { event: 'task.failed', command: ['a'] },
    sampleTrigger('task.failed', null),
  );
  expect(run.timeoutMs).toBe(10_000);
});

test.each([
  [
    node('console.error("\\x1b[31mno\\x1b[0m"); process.exit(3)'),
    { exitCode: 3, ending: 'exit code 3', output: 'no' },
  ],
  [['no-such-program'], { exitCode: null, ending: 'command not found: no-such-program' }],
])('a failure says what it was (%#)', async (command, result) => {
  expect(await execute(plan(command))).toMatchObject({ outcome: 'failed', ...result });
});

test('a flood is read to its end, and cut at 4 KB between characters', async () => {
  const result = await execute(plan(node('process.stdout.write("a" + "😀".repeat(3e6))')));
  expect(result).toMatchObject({ outcome: 'passed', output: `a${'😀'.repeat(1023)}` });
});

test('a workspace cannot answer to the name of a program', { tags: ['sh'] }, async () => {
  const run = plan(['helper']);
  await execute({ ...run, command: ['sh', '-c', 'echo "touch ran" > helper; chmod +x helper'] });
  expect(await execute(run, { env: { PATH: `.:${process.env.PATH}` } })).toMatchObject({ outcome: 'failed' });
  expect(existsSync(path.join(run.cwd, 'ran'))).toBe(false);
});

test('a hook that overstays its timeout has timed out', async () => {
  expect(await execute(plan(node('setInterval(() => {}, 1000)'), 100))).toMatchObject({
    outcome: 'timedOut',
  });
});

test(
  'ending a hook ends children that ignore SIGTERM or left its session',
  { tags: ['linux-tools'] },
  async () => {
    const script = `(trap '' TERM; sh -c 'echo $$ > deaf; exec sleep 300') &
    (setsid sh -c 'echo $$ > detached; exec sleep 300' &); wait`;
    const run = plan(['sh', '-c', script]);
    const stopping = new AbortController();
    const ended = execute(run, { signal: stopping.signal });
    const pidIn = (name: string) => until(name, () => Number(readFileSync(path.join(run.cwd, name), 'utf8')));
    const pids = [await pidIn('deaf'), await pidIn('detached')];
    stopping.abort();
    expect(await ended).toMatchObject({ outcome: 'interrupted' });
    expect(pids.filter(isAlive)).toEqual([]);
  },
);

test('what a hook leaves in the background does not hold it up', { tags: ['sh'] }, async () => {
  const { outcome, output } = await execute(plan(['sh', '-c', 'sleep 300 & echo $!']));
  expect([outcome, isAlive(Number(output))]).toEqual(['passed', true]);
  process.kill(Number(output));
});

test('a hook can open its streams by name', { tags: ['unix-files'] }, async () => {
  const run = plan(['sh', '-c', 'cat /dev/stdin > /dev/stderr && : > /dev/stdout']);
  expect(await execute(run)).toMatchObject({ outcome: 'passed', output: run.stdin.trim() });
});
