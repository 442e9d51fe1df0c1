import { statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { dropReadAhead, readAhead, takeReadAhead } from '../../../../electron/jobs/cause/read-ahead';
import { searchOutput } from '../../../../electron/jobs/cause/search';
import { captured, cutAt, failedEnd, findingsOf, folderWith, JOB, openRecorder } from '../record';

const SHOP = '/home/dev/shop';
const NOISE = 'compiling another file…\r\n'.repeat(2_000);
const LOGGED = 'Error: cannot reach the mirror\n';

/** Resolves once all that was asked for has been read. */
const caughtUp = (lastPassId?: string) =>
  takeReadAhead(JOB.id, lastPassId === undefined ? undefined : { id: lastPassId, failedBytes: 0 });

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
    for (const piece of cutAt(output, places)) {
      writeFileSync(path.join(jobsRoot, JOB.id, 'output.log'), output.subarray(0, (size += piece.length)));
      readAhead({ jobsRoot, id: JOB.id, lastPassId: 'pass' }, size);
      expect((await caughtUp('pass'))?.log.bytes).toBe(size);
    }
    const ahead = await search();
    dropReadAhead(JOB.id);
    expect(ahead).toEqual(await search());
  });
  await fc.assert(property, { numRuns: 15 });
});

async function readWhileRunning(output: string, setup = {}) {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const opened = openRecorder({ workspace: SHOP, ...setup });
  opened.print(output);
  await vi.advanceTimersByTimeAsync(20);
  return opened;
}

test('what a job has printed is not read again when it fails, and is let go then', async () => {
  const output = captured('jest-eight') + NOISE;
  const { recorder, directory } = await readWhileRunning(output);
  await caughtUp();
  const log = path.join(directory, 'output.log');
  writeFileSync(log, '\n'.repeat(statSync(log).size));
  expect(await failedEnd(recorder)).toEqual(await findingsOf(output, { workspace: SHOP }));
  expect(await caughtUp()).toBeUndefined();
});

test('a job that passes its cap after it was read ahead is searched to its end', async () => {
  const { recorder, print } = await readWhileRunning(NOISE, { maxBytes: 200_000 });
  expect(await caughtUp()).toBeDefined();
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
  await new Promise((resolve) => setImmediate(resolve));
  expect((await failedEnd(recorder)).cause).toBe('the disk is full');
});
