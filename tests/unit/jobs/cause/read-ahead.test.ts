import { statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setImmediate } from 'node:timers/promises';
import fc from 'fast-check';
import { beforeEach, expect, test, vi } from 'vitest';
import { CauseFinder } from '../../../../electron/jobs/cause/cause-finder';
import { readAhead } from '../../../../electron/jobs/cause/read-ahead';
import { searchOutput } from '../../../../electron/jobs/cause/search';
import { warmUp } from '../../../../electron/jobs/cause/warm-up';
import { until } from '../../../support/until';
import { captured, cutAt, failedEnd, findingsOf, folderWith, JOB, openRecorder } from '../record';

const SHOP = '/home/dev/shop';
const NOISE = 'compiling another file…\r\n'.repeat(2_000);
const LOGGED = 'Error: cannot reach the mirror\n';

/** Resolves once the log is read as far as it can be. */
async function caughtUp() {
  await until('the log to be read', () => taken.mock.calls.length > 0);
  for (let count = -1; count < taken.mock.calls.length; await setImmediate(), await setImmediate())
    count = taken.mock.calls.length;
  taken.mockClear();
}

// The warm-up would count as a reading.
warmUp();
const taken = vi.spyOn(CauseFinder.prototype, 'take');
beforeEach(() => void taken.mockClear());

test('a log that is read in any pieces while it grows has the same cause as when it is read at once', async () => {
  const jobsRoot = folderWith({ 'pass/output.log': NOISE + LOGGED, [`${JOB.id}/output.log`]: '' });
  const names = fc.constantFrom('jest-eight', 'pytest-eight', 'cargo-build', 'python-chain', 'go-panic');
  const property = fc.asyncProperty(names, fc.array(fc.nat(), { maxLength: 6 }), async (name, places) => {
    const output = Buffer.from(NOISE + LOGGED + captured(name) + NOISE + captured(name).trimEnd());
    const search = () =>
      searchOutput({
        workspace: SHOP,
        cwd: SHOP,
        held: [],
        stored: { jobsRoot, id: JOB.id },
        lastPass: { jobsRoot, id: 'pass', failedBytes: output.length },
      });
    let size = 0;
    for (const piece of cutAt(output, places).filter(({ length }) => length > 0)) {
      writeFileSync(path.join(jobsRoot, JOB.id, 'output.log'), output.subarray(0, (size += piece.length)));
      readAhead({ jobsRoot, id: JOB.id, lastPassId: 'pass' });
      await caughtUp();
    }
    const ahead = await search();
    expect(taken).toHaveBeenCalledOnce();
    expect(ahead).toEqual(await search());
    taken.mockClear();
  });
  await fc.assert(property, { numRuns: 15 });
});

async function readWhileRunning(output: string, setup = {}) {
  const opened = openRecorder({ workspace: SHOP, ...setup });
  opened.print(output);
  await caughtUp();
  return opened;
}

test('what a job has printed is not read again when it fails', async () => {
  const output = captured('jest-eight') + NOISE;
  const { recorder, directory } = await readWhileRunning(output);
  const log = path.join(directory, 'output.log');
  writeFileSync(log, '\n'.repeat(statSync(log).size));
  expect(await failedEnd(recorder)).toEqual(await findingsOf(output, { workspace: SHOP }));
});

test('a job that passes its cap after it was read ahead is searched to its end', async () => {
  const { recorder, print } = await readWhileRunning(NOISE, { maxBytes: 200_000 });
  print(NOISE.repeat(8) + captured('jest-eight'));
  expect((await failedEnd(recorder)).errorCount).toBe(8);
});

test('a run that passes meanwhile is the one that a failure is held against', async () => {
  const jobsRoot = folderWith();
  const output = `${NOISE}${LOGGED}the disk is full\n`;
  const { recorder } = await readWhileRunning(output, { directory: path.join(jobsRoot, JOB.id) });
  const other = openRecorder({ directory: path.join(jobsRoot, 'j2') });
  other.print(LOGGED);
  await other.recorder.end({ ...JOB, id: 'j2', command: 'sh', status: 'passed', exitCode: 0 });
  await setImmediate();
  expect((await failedEnd(recorder)).cause).toBe('the disk is full');
});

test('an early line is known from wherever the passing log had it', async () => {
  const jobsRoot = folderWith();
  const flaky = 'not ok 7 - talks to the mirror\n';
  const passed = openRecorder({ directory: path.join(jobsRoot, 'j2') });
  passed.print(NOISE.repeat(30) + flaky + NOISE);
  await passed.recorder.end({ ...JOB, id: 'j2', command: 'sh', status: 'passed', exitCode: 0 });
  await setImmediate();
  const { recorder, print } = await readWhileRunning(flaky + NOISE, {
    directory: path.join(jobsRoot, JOB.id),
  });
  print(`${NOISE.repeat(30)}error: the disk is full\n`);
  expect((await failedEnd(recorder)).cause).toBe('error: the disk is full');
});

test('a line that comes while an ended job is searched does not disturb the search', async () => {
  const { recorder, print, directory } = await readWhileRunning(NOISE);
  print(`${NOISE.repeat(30)}error: the disk is full\n`);
  const ending = failedEnd(recorder);
  const late = openRecorder({ directory, append: true, job: { ...JOB, endedAt: 2_000 } });
  late.print('cleaning up\n');
  expect((await ending).causeLine).toBe(62_000);
  late.recorder.close();
});
