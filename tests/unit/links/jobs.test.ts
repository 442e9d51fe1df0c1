import { expect, test } from 'vitest';
import { Refusal } from '../../support/aide-double';
import { Ledger, linked, startAide } from './rig';

const request = { workspace: '/srv/billing-svc', label: 'test', startedFrom: 'tray' } as const;
const problem = {
  file: 'src/a.ts',
  line: 3,
  column: 7,
  severity: 'error',
  message: 'no such name',
  code: null,
} as const;

test('it subscribes before it asks for anything, and lists the tasks', async () => {
  const { aide, link } = await linked();
  expect(aide.heard.indexOf('subscribe')).toBeLessThan(aide.heard.indexOf('GET /api/notifications'));
  expect(aide.heard.indexOf('subscribe')).toBeLessThan(aide.heard.indexOf('GET /api/tasks/status'));
  expect(link.memory).toMatchObject({ kind: 'aide', workspace: '/srv/billing-svc', machine: undefined });
  expect(link.tasks.tasks).toMatchObject([{ label: 'build', detail: 'npm run build' }, { label: 'test' }]);
});

test('a job that is over before its run is answered keeps its start, output, problems and cause', async () => {
  const { aide, app, link } = await linked();
  aide.onRun = (job) => {
    for (const line of ['\x1b[31mred\x1b[0m', '', '10%\r100%']) aide.print(job, line);
    aide.end(job, { exitCode: 2, problems: [{ ...problem, severity: 'warning', line: 1 }, problem] });
  };
  const id = await link.run(request);

  expect(await app.ended(id)).toMatchObject({
    ...{ project: 'billing-svc', startedFrom: 'tray', status: 'failed', exitCode: 2 },
    ...{ cause: 'src/a.ts:3 no such name', problems: [{ line: 1 }, problem] },
  });
  expect(await app.output(id)).toEqual(['\x1b[31mred\x1b[0m', '', '100%']);
  expect(app.batches.flat().map(({ kind, late }) => [kind, late])).toEqual([
    ['job.started', undefined],
    ['job.ended', undefined],
  ]);
});

test('two like failures are two results, though AIDE discards the second notification', async () => {
  const { aide, app } = await linked();
  const jobs = [1, 2].map(() => aide.end(aide.start('test'), { exitCode: 1 }));
  await app.ended(jobs[1].job_id);
  expect(aide.notifications).toHaveLength(1);
  expect(app.outcomes).toEqual(['test failed', 'test failed']);
  expect(app.messages).toEqual([]);
});

test.each(['SIGSEGV', 'SIGTERM'])(
  'a crash by %s is a failure, though AIDE calls it stopped',
  async (signal) => {
    const { aide, app } = await linked();
    const job = aide.start('test');
    aide.print(job, 'working');
    aide.end(job, { signal });
    expect(await app.ended(job.job_id)).toMatchObject({
      status: 'failed',
      signal,
      cause: `Ended by ${signal}: working`,
    });
  },
);

test("another client's stop is a stop", async () => {
  const { aide, app } = await linked();
  const job = aide.start('test');
  aide.stop(job);
  expect((await app.ended(job.job_id)).status).toBe('stopped');
});

test('a task that could not start shows its last line of stderr', async () => {
  const { aide, app } = await linked();
  const job = aide.start('test');
  aide.print(job, 'spawn failed: spawn nope ENOENT', 'stderr');
  aide.end(job, { exitCode: null });
  expect((await app.ended(job.job_id)).cause).toBe('Could not start: spawn failed: spawn nope ENOENT');
});

test('a result whose exit frame is missing comes from the status of its job', async () => {
  const { aide, app } = await linked();
  const { job_id } = aide.end(aide.start('test'), { exitCode: 4, without: ['exit'] });
  expect(await app.ended(job_id)).toMatchObject({ status: 'failed', exitCode: 4 });
  expect(app.messages).toEqual([]);
});

test("a job whose children outlive AIDE's stop is not called stopped until they end", async () => {
  const { aide, app, link } = await linked({ stopMs: 100 });
  aide.grandchildHoldsPipes = true;
  const id = await link.run(request);
  aide.print(aide.jobs[0], 'before');
  await expect(link.stop(id)).rejects.toThrow('AIDE ended only the first process');
  await expect(link.stop(id)).rejects.toThrow('still running');
  expect(app.outcomes).toEqual([]);

  aide.print(aide.jobs[0], 'after');
  aide.end(aide.jobs[0], { signal: 'SIGTERM' });
  await app.ended(id);
  expect(await app.output(id)).toEqual(['before', 'after']);
  expect(app.outcomes).toEqual(['test stopped']);
});

test.each([
  [{ dependsOn: ['build'] }, 'AIDE does not run the tasks in "dependsOn"'],
  [{ args: ['${workspaceFolder}/a'] }, 'AIDE does not fill in ${workspaceFolder}'],
  [{ type: 'shell', command: 'true', args: ['&&', 'false'] }, 'AIDE gives a "shell" task no shell'],
])('a task with %j is refused, since AIDE would run something else', async (written, reason) => {
  const { aide, link } = await linked();
  aide.written = { test: written };
  await expect(link.run(request)).rejects.toThrow(reason);
  expect(aide.jobs).toEqual([]);
});

test('a pass that AIDE reached without the dependencies says so', async () => {
  const [aide, app] = [await startAide(), new Ledger()];
  aide.written = { test: { dependsOn: 'build' } };
  await app.link(aide.url);
  await app.ended(aide.end(aide.start('test')).job_id);
  expect(app.outcomes).toEqual(['test (without its dependencies) passed']);
});

test('a double click starts one job', async () => {
  const { aide, link } = await linked();
  const [first, second] = await Promise.allSettled([link.run(request), link.run(request)]);
  expect([first, second]).toMatchObject([{ status: 'fulfilled' }, { reason: { code: 'CONFLICT' } }]);
  expect(aide.jobs).toHaveLength(1);
});

test("AIDE's refusals reach the user in its words", async () => {
  const [aide, app] = [await startAide(), new Ledger()];
  aide.overrides['GET /api/tasks'] = () => Promise.reject(new Refusal(400, 'unknown key "presentation"'));
  const link = await app.link(aide.url);

  expect(link.connected).toBe(true);
  expect(link.tasks.warnings).toEqual([
    'The server lists no tasks: AIDE refuses the tasks file: unknown key "presentation"',
  ]);
  await expect(link.run(request)).rejects.toThrow('AIDE refuses the tasks file');
  delete aide.overrides['GET /api/tasks'];
  await expect(link.run({ ...request, label: 'nope' })).rejects.toMatchObject({ code: 'NOT_FOUND' });
  await expect(link.callHooks([{ event: 'task.failed', command: ['curl'] }])).rejects.toMatchObject({
    code: 'FORBIDDEN',
    detail: { code: 'CONSENT_REQUIRED' },
  });
});

test("a hook's notification carries its output as detail", async () => {
  const { aide, app } = await linked();
  aide.notify({ title: 'Hook ran (task.failed)', body: 'one\ntwo' });
  await expect
    .poll(() => app.messages)
    .toMatchObject([
      { source: 'hook', title: 'billing-svc: Hook ran (task.failed)', body: 'one two', detail: 'one\ntwo' },
    ]);
});

test.each([3_600_000, -3_600_000])(
  'a clock that is %i ms ahead changes no time and no duration',
  async (ahead) => {
    const [aide, app] = [await startAide(), new Ledger()];
    aide.clockAheadMs = ahead;
    const { job_id, startedAt, endedAt } = aide.end(aide.start('build', { ago: 60_000 }));
    await app.link(aide.url);

    const job = await app.ended(job_id);
    expect(Math.abs(job.endedAt! - Date.now())).toBeLessThan(60_000);
    expect(job.endedAt! - job.startedAt).toBe(endedAt! - startedAt);
  },
);
