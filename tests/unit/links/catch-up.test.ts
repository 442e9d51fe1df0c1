import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { CauseProcess } from '../../../electron/jobs/cause/cause-process';
import { readJob } from '../../../electron/jobs/job-store';
import { connected, Ledger, linked, startAide } from './rig';

const GAP = expect.stringContaining('output may be missing here');

test('what ended across a dropped link arrives once, as one late batch, and the log says what is missing', async () => {
  const { aide, app, link } = await linked();
  aide.end(aide.start('seen'));
  const cutOff = aide.start('cut off');
  aide.print(cutOff, 'before');
  await expect.poll(() => app.output(cutOff.job_id)).toEqual(['before']);

  await aide.cut();
  await connected(link, false);
  const committed = app.batches.length;
  aide.print(cutOff, 'lost');
  aide.end(cutOff, { exitCode: 1 });
  aide.end(aide.start('crashed'), { signal: 'SIGSEGV' });
  aide.notify({ title: 'Hook ran (task.failed)' });
  await aide.listen();
  await connected(link);

  expect(app.outcomes).toEqual(['seen passed', 'cut off failed', 'crashed failed']);
  expect(app.batches.slice(committed)).toMatchObject([
    [
      { late: true, job: { gap: true } },
      { late: true, job: { signal: 'SIGSEGV' } },
      { late: true, source: 'hook' },
    ],
  ]);
  expect(await app.output(cutOff.job_id)).toEqual(['before', GAP]);
  expect((await app.ended(cutOff.job_id)).cause).toBe('Exit code 1; before the link dropped: before');
});

test('results whose notifications were evicted are not lost', async () => {
  const [aide, app] = [await startAide(), new Ledger()];
  for (let index = 0; index < 300; index++) aide.end(aide.start(`task ${index}`));
  await app.link(aide.url);
  expect(aide.notifications).toHaveLength(200);
  expect(app.batches.map((batch) => batch.length)).toEqual([300]);
});

test('a job that began before we came is followed to a live end', async () => {
  const [aide, app] = [await startAide(), new Ledger()];
  const job = aide.start('build', { ago: 60_000 });
  await app.link(aide.url);
  aide.print(job, 'the rest');
  aide.end(job);

  expect(await app.ended(job.job_id)).toMatchObject({ gap: true, startedAt: job.startedAt });
  expect(app.ends[0].late).toBeFalsy();
  expect(await app.output(job.job_id)).toEqual([GAP, 'the rest']);
});

test('a restart of the daemon interrupts its jobs, and its new n1 is not the old one', async () => {
  const { aide, app, link } = await linked();
  aide.notify({ title: 'old' });
  aide.start('build');
  await expect.poll(() => app.inbox.activeJobs()).toHaveLength(1);
  await aide.die();
  await connected(link, false);

  app.read.add(app.messages[0].key);
  aide.notify({ title: 'new' });
  await aide.listen();
  await connected(link);

  expect(app.outcomes).toEqual(['build interrupted']);
  expect(app.messages.map(({ title }) => title)).toEqual(['billing-svc: old', 'billing-svc: new']);
  expect(aide.notifications).toMatchObject([{ id: 'n1', read: false }]);
});

test('a restart of the app repeats nothing, and goes on with the log of a running job', async () => {
  const { aide, app, link } = await linked();
  aide.end(aide.start('first'));
  aide.notify({ title: 'Hook ran (task.completed)' });
  const long = aide.start('long');
  // More than one step of the log's index.
  for (let line = 0; line < 3_000; line++) aide.print(long, `line ${line}`.padEnd(100));
  await expect.poll(() => app.output(long.job_id, 2_999)).toHaveLength(1);
  link.close();

  aide.end(aide.start('second'));
  await app.link(aide.url);
  aide.print(long, 'error: at last');
  aide.end(long, { exitCode: 1 });

  expect(await app.ended(long.job_id)).toMatchObject({ cause: 'error: at last', causeLine: 3_001 });
  expect(app.outcomes).toEqual(['first passed', 'second passed', 'long failed']);
  expect(app.messages).toHaveLength(1);
  expect(await app.output(long.job_id, 2_999)).toEqual(['line 2999'.padEnd(100), GAP, 'error: at last']);
});

/** A job has failed, and the search of its log goes on until `release`. */
async function whileSearched() {
  const { aide, app, link } = await linked();
  let release;
  const released = new Promise((resolve) => (release = resolve));
  const { search } = CauseProcess.prototype;
  const slow = vi.spyOn(CauseProcess.prototype, 'search').mockImplementationOnce(function (request) {
    return released.then(() => search.call(this, request));
  });
  onTestFinished(() => slow.mockRestore());
  const job = aide.start('build');
  aide.print(job, 'error: no disk');
  aide.end(job, { exitCode: 1 });
  await expect.poll(() => slow.mock.calls).toHaveLength(1);
  return { aide, app, link, id: job.job_id, release };
}

test('a link that drops while a failure is searched loses nothing of it', async () => {
  const { aide, app, link, id, release } = await whileSearched();
  const lists = () => aide.heard.filter((each) => each === 'GET /api/tasks/status').length;
  await aide.cut();
  await connected(link, false);
  const before = lists();
  await aide.listen();
  await expect.poll(lists).toBeGreaterThan(before);
  release();
  await connected(link);

  expect(app.ends.map(({ job }) => job.cause)).toEqual(['error: no disk']);
  expect(await app.output(id)).toEqual(['error: no disk']);
});

test('a search that outlasts its link does not end the job a second time', async () => {
  const { aide, app, link, id, release } = await whileSearched();
  link.close();
  await app.link(aide.url);
  await app.ended(id);
  release();

  await expect.poll(() => readJob(app.jobsDirectory, id)?.cause).toBe('error: no disk');
  expect(app.outcomes).toEqual(['build failed']);
});

test('what the inbox could not store comes again', async () => {
  const { aide, app, link } = await linked();
  app.diskIsFull = true;
  const { job_id } = aide.end(aide.start('build'));
  await connected(link, false);
  app.diskIsFull = false;
  await app.ended(job_id);
  expect(app.outcomes).toEqual(['build passed']);
});

test('read marks go both ways, and one marked unread here stays so', async () => {
  const [aide, app] = [await startAide(), new Ledger()];
  const [early, here, there] = ['early', 'here', 'there'].map(
    (label) => `job:${aide.end(aide.start(label)).job_id}:ended`,
  );
  aide.notifications[0].read = true;
  const link = await app.link(aide.url, { timing: { beatMs: 1_000 } });
  expect(app.ends.map(({ read }) => read)).toEqual([true, undefined, undefined]);

  app.read.delete(early);
  app.read.add(here);
  link.poll();
  await expect.poll(() => aide.notifications.map(({ read }) => read)).toEqual([true, true, false]);
  aide.notifications[2].read = true;
  await expect.poll(() => [...app.read]).toEqual([here, there]);
});

test('each job ends exactly once, whatever the order of runs, drops and restarts of the app', async () => {
  const step = fc.constantFrom('start', 'start', 'end', 'end', 'drop', 'restart', 'pause');
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 10, maxLength: 25 }), async (steps) => {
      const { aide, app, link: first } = await linked();
      let link = Promise.resolve(first);
      const running = () => aide.jobs.filter(({ status }) => status === 'running');
      for (const each of steps) {
        if (each === 'start') aide.start('test');
        else if (each === 'end')
          running()
            .slice(0, 1)
            .forEach((job) => aide.end(job, { exitCode: 1 }));
        else if (each === 'drop') await aide.cut().then(() => aide.listen());
        else if (each === 'restart') link = link.then((old) => (old.close(), app.link(aide.url)));
        else await new Promise((resolve) => setTimeout(resolve, 5));
      }
      running().forEach((job) => aide.end(job, { exitCode: 1 }));
      const last = await link;
      for (const { job_id } of aide.jobs) await app.ended(job_id);
      last.close();
      expect(app.outcomes).toEqual(aide.jobs.map(() => 'test failed'));
      expect(app.messages).toEqual([]);
    }),
    { seed: 7, numRuns: 25, endOnFailure: true },
  );
});
