import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { captured, failedEnd, openRecorder } from './record';

beforeEach(() => void vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] }));
afterEach(() => void vi.useRealTimers());

/** Prints each part with a long pause after it, and returns each change between "ok" and a cause. */
async function watch(parts: string[], commandLine = '') {
  const { print, signals, recorder } = openRecorder({ workspace: '/home/dev/shop', commandLine });
  for (const part of parts) {
    print(part);
    await vi.advanceTimersByTimeAsync(10_000);
  }
  const states = signals.flatMap((each) =>
    each.kind === 'cycle.ended' ? (each.broken ? each.findings.cause : 'ok') : [],
  );
  return { recorder, print, changes: states.filter((state, index) => state !== (states[index - 1] ?? 'ok')) };
}

const FAILED = '9:00:00 AM - Found 1 error. Watching for file changes.\n';
const PASSED = FAILED.replace('1 error', '0 errors');

test.each([
  ['jest', 'jest --watchAll', /(?<=Ran all test suites.\n)/, /^a\.test\.js:2 adds: expect/],
  ['vitest', 'npm test', /(?<=to quit.*\n)/, /^a\.test\.js:2 adds: AssertionError/],
  ['webpack', 'webpack -w', /(?<=compiled .*\n)/, /^src\/index\.js:1 Module not found/],
  ['vite', 'npm run build', /(?=build started)/, /^a\.js:1 .*Could not resolve/],
  ['vite-dev', 'vite', /(?<=\|\s*\n(?: +at .*\n)+)(?! +at)/, /^a\.js:1 .*Failed to resolve import/],
  ['watchexec', 'watchexec node a.js', /(?=\[Running)/, /^a\.js:1 TypeError/],
  ['nodemon', 'nodemon', /(?<=waiting for .*\n)/, /^a\.js:1 TypeError/],
])('%s breaks and is fixed', async (name, commandLine, pauses, cause) => {
  expect((await watch(captured(`watch-${name}`).split(pauses), commandLine)).changes).toEqual([
    expect.stringMatching(cause),
    'ok',
  ]);
});

test('a watcher is found after a flood of output', async () => {
  const flood = 'building a file\n'.repeat(100_000);
  expect((await watch([`${flood}a.ts(1,1): error TS1: bad\n${FAILED}`, PASSED])).changes).toEqual([
    'a.ts:1 bad',
    'ok',
  ]);
});

test('cargo-watch breaks and is fixed', async () => {
  const cycle = (output: string, status: number) =>
    `[Running 'cargo check']\n${output}[Finished running. Exit status: ${status}]\n`;
  expect((await watch([cycle(captured('cargo-build'), 101), cycle('', 0)])).changes).toEqual([
    expect.stringContaining('src/main.rs:3 mismatched types'),
    'ok',
  ]);
});

test('a tool that runs once has no cycles, unless the script that npm echoes asks to watch', async () => {
  expect((await watch([captured('watch-jest')], 'npm test')).changes).toEqual([]);
  expect(
    (await watch(['\n> a@1.0.0 test\n> jest --watch\n\n', captured('watch-jest')], 'npm test')).changes,
  ).toHaveLength(2);
});

test("one watcher's pass does not fix what another found", async () => {
  const parts = [`[0] a.ts(1,1): error TS1: bad\n[0] ${FAILED}`, `[1] ${PASSED}`];
  expect((await watch(parts)).changes).toEqual(['a.ts:1 bad']);
  expect((await watch([...parts, `[0] ${PASSED}`])).changes).toEqual(['a.ts:1 bad', 'ok']);
});

test.each([
  ['npm error Lifecycle script `watch` failed with error:\nnpm error code 1\n', 'stopped'],
  ['Error: ENOSPC: System limit for number of file watchers reached\n', 'failed'],
])('a watcher that exits with 1 after %j has %s', async (last, status) => {
  const { recorder } = await watch([`a.ts(1,1): error TS1: bad\n${FAILED}`, last]);
  expect((await failedEnd(recorder)).status).toBe(status);
});
