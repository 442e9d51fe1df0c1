import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { CauseProcess } from '../../../../electron/jobs/cause/cause-process';
import { ROOT } from '../../../support/sandbox';
import { until } from '../../../support/until';
import { captured, failedEnd, findingsOf, openRecorder } from '../record';

const LOG = captured('jest-eight');

function processOf(script: string) {
  const causeProcess = new CauseProcess(path.join(ROOT, 'dist', script));
  onTestFinished(() => causeProcess.stop());
  return causeProcess;
}

test('another process finds the same', async () => {
  const causeProcess = processOf('cause.cjs');
  expect(await findingsOf(LOG, { causeProcess })).toEqual(await findingsOf(LOG));
  expect(causeProcess.pid).toBeDefined();
});

test('the cause is still found if that process cannot start', async () => {
  expect((await findingsOf(LOG, { causeProcess: processOf('missing.cjs') })).errorCount).toBe(8);
});

test('a process that died while the job ran is replaced', async () => {
  const causeProcess = processOf('cause.cjs');
  const { recorder, print } = openRecorder({ causeProcess });
  print(LOG);
  process.kill(causeProcess.pid!);
  await until('its end to be seen', () => causeProcess.pid === undefined);
  expect((await failedEnd(recorder)).errorCount).toBe(8);
  expect(causeProcess.pid).toBeDefined();
});
