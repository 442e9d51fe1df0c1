import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { ROOT, type Sandbox } from '../support/sandbox';
import { cli, NODE, workspaceWith, type Rig } from './rig';
import { fromShellClock, interleaved } from './sample';
import type { Row } from './table';
import { cpuMs } from './usage';

const ROUNDS = 5;
const OLD_JOBS = 5_000;
/** The pruner runs 2 s after a job's end. */
const PRUNED_MS = 2_600;

/** About 500 kB of tests that pass. */
const passingTests = (from: number) =>
  Array.from(
    { length: 7_500 },
    (_, at) =>
      `tests/test_part${from + at}.py::test_${at % 20 ? 'adds_the_tax' : 'error_is_shown'} PASSED          [ 50%]\n`,
  ).join('');
const captured = (name: string) =>
  readFileSync(path.join(ROOT, 'tests/fixtures/output', `${name}.txt`), 'utf8');

/** 1 MB of this text, with a new name for each time that it is printed. */
function dense(text: string, word: string) {
  const copies = Array.from({ length: Math.ceil(2 ** 20 / text.length) }, (_, at) => {
    const name = at.toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[Number(digit)]);
    return text.replaceAll(word, `${word}_${name}`);
  });
  return copies.join('').slice(0, 2 ** 20 - text.length) + text;
}

const PASSING = passingTests(0) + passingTests(7_500);
const LOGGED = dense('12:00:00 ERROR request failed: cannot reach the mirror\n', 'request');

interface Log {
  what: string;
  failing: string;
  /** The task's last pass printed this. */
  passing?: string;
  /** It is a part of the right cause. */
  cause: string;
}

const FEW_FAILURES: Log = {
  what: 'A failure with a 1 MB log, exit to toast',
  failing: passingTests(0) + captured('pytest-eight') + passingTests(7_500),
  cause: 'test_rounds[0]',
};
const FAILED_TESTS: Log = {
  what: 'The same if the log is all failed tests',
  failing: dense(captured('jest-eight'), 'rounds'),
  cause: 'rounds_q 1',
};
const LOGS: Log[] = [
  FEW_FAILURES,
  FAILED_TESTS,
  {
    what: 'The same if it is all tracebacks',
    failing: dense(captured('python-chain'), 'config'),
    cause: 'no port',
  },
  {
    what: 'The same if it is all logged errors, as its last pass was',
    failing: `${LOGGED}the disk is full\n`,
    passing: LOGGED,
    cause: 'the disk is full',
  },
];

/** Returns probes of the time from a job's last act to its toast. `start` runs the script in the workspace. */
function probesOf(rig: Rig, box: Sandbox, workspace: string, log: Log, start: () => Promise<unknown>) {
  const probe = (status: number, title: string, output: string) => async () => {
    await rig.clearToasts(box);
    writeFileSync(path.join(workspace, 'log'), output);
    writeFileSync(path.join(workspace, 'status'), `${status}\n`);
    await start();
    const shownAt = await rig.toastTime(title);
    if (status && !(await box.list())[0].body?.includes(log.cause))
      throw new Error('the cause was not found');
    return shownAt - fromShellClock(readFileSync(path.join(workspace, 'ended'), 'utf8'));
  };
  const pass = probe(0, 'test passed', log.passing ?? PASSING);
  return {
    // The first pass after a failure also asks git what has changed, so the second counts.
    passed: () => pass().then(pass),
    // Each failure follows a pass, so that log is read too.
    failed: probe(1, 'test failed', log.failing),
  };
}

/** Both last half a second or so, and end as soon as the last byte is out. */
const PRINTS = {
  steadily: 'for part in {0..31}; do sleep 0.015; dd if=log bs=33k skip=$part count=1 status=none; done',
  atOnce: 'sleep 0.5; cat log',
};

export async function causeDelay(rig: Rig): Promise<Row[]> {
  const box = rig.box();
  const bashWith = (print: string) => [
    '--norc',
    '-c',
    `${print}; read status < status; echo $EPOCHREALTIME > ended; exit $status`,
  ];
  const workspace = workspaceWith(box, [
    { label: 'test', type: 'process', command: 'bash', args: bashWith(PRINTS.steadily) },
  ]);
  box.settings({ 'notifications.os.longTaskMs': 0 });
  await box.start('--workspace', workspace);
  const asTask = () => box.call('runTask', { workspace, label: 'test', startedFrom: 'detach' });
  const underRun = (print: string) => () =>
    box.cli(['run', '--label', 'test', '--', 'bash', ...bashWith(print)], { cwd: workspace });
  const cases = [
    ...LOGS.map((log) => ({ log, start: asTask })),
    {
      log: { ...FAILED_TESTS, what: 'All failed tests, in a new process under `run`' },
      start: underRun(PRINTS.steadily),
    },
    {
      log: { ...FEW_FAILURES, what: 'The first of these, if it is all printed in the last instant' },
      start: underRun(PRINTS.atOnce),
    },
    {
      log: { ...FAILED_TESTS, what: 'All failed tests, all printed in the last instant' },
      start: underRun(PRINTS.atOnce),
    },
    {
      log: { ...FEW_FAILURES, what: 'The first of these in a new process, under a `run` that ends at once' },
      start: underRun('cat log'),
    },
    { log: { ...FAILED_TESTS, what: 'The second of these under such a `run`' }, start: underRun('cat log') },
  ];
  const rows: Row[] = [];
  for (const { log, start } of cases) {
    const { passed, failed } = await interleaved(ROUNDS, probesOf(rig, box, workspace, log, start));
    rows.push({
      what: log.what,
      unit: 'ms',
      ours: failed,
      baseline: ['a pass', passed],
      limit: { plus: 50 },
    });
  }
  return rows;
}

export async function oldJobs(rig: Rig): Promise<Row[]> {
  const appWith = async (count: number) => {
    const box = rig.box();
    for (let number = 0; number < count; number++) {
      const folder = path.join(box.env.AIDE_NOTIFY_HOME!, 'jobs', `old-${number}`);
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      for (const name of ['job.json', 'output.log']) writeFileSync(path.join(folder, name), 'old\n');
    }
    await box.start();
    return async () => {
      const pids = [(await box.status()).pid];
      const before = cpuMs(pids);
      await rig.run(box, cli('run', '--', NODE, '-v'));
      await delay(PRUNED_MS);
      return cpuMs(pids) - before;
    };
  };
  const probes = { none: await appWith(0), many: await appWith(OLD_JOBS) };
  // The first round bears the survey that an app makes at its start.
  await interleaved(1, probes);
  const { none, many } = await interleaved(3, probes);
  const what = "The app's CPU time for one `run`, with 5,000 old jobs";
  return [{ what, unit: 'ms', ours: many, baseline: ['with none', none], limit: { times: 1.5 } }];
}
