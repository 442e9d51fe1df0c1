import type { ServerResponse } from 'node:http';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LINK_LIMITS } from '../../../electron/links/limits';
import { Refusal } from '../../support/aide-double';
import { connected, Ledger, linked, startAide } from './rig';

test('a daemon that is not up yet is found when it is', async () => {
  const [aide, app] = [await startAide(), new Ledger()];
  await aide.cut();
  const link = await app.link(aide.url);
  expect(link.failure?.message).toBe('nothing listens at its address');
  await expect(link.run({ workspace: '', label: 'test', startedFrom: 'api' })).rejects.toThrow(
    'out of reach',
  );

  await aide.listen();
  await connected(link);
  expect(app.logged).toEqual([]);
});

test('a socket that stays open but dead is noticed and replaced', async () => {
  const { aide, app } = await linked({ beatMs: 200 });
  aide.freezeSockets();
  expect((await app.ended(aide.end(aide.start('build')).job_id)).status).toBe('passed');
  expect(aide.heard.filter((each) => each === 'subscribe').length).toBeGreaterThan(1);
});

test.each<[string, (response: ServerResponse) => unknown, RegExp]>([
  ['never answers', () => new Promise(() => {}), /does not answer/],
  ['never finishes its answer', (response) => response.write('{"ok":'), /does not answer/],
  ['answers with a web page', (response) => response.writeHead(200).end('<html>'), /not JSON/],
  [
    'answers with an error page',
    (response) => response.writeHead(502).end('Bad Gateway'),
    /not an AIDE server/,
  ],
  ['answers with the wrong shape', () => ({ workspace: 7 }), /not valid \(workspace/],
  ['wants a token', (response) => response.writeHead(401).end(), /wants its token/],
  [
    'is from a newer version',
    () => ({ workspace: '/', extension: { version: 99, machine: 'm', journalId: 'j', cursor: 0, now: 0 } }),
    /update this app/,
  ],
])('a daemon that %s is given up on with the reason, and tried again', async (_, answer, reason) => {
  const [aide, app] = [await startAide(), new Ledger()];
  aide.overrides['GET /api/health'] = (_body, response) => answer(response);
  const link = await app.link(aide.url, { timing: { requestMs: 500 } });
  await expect.poll(() => link.failure?.message).toMatch(reason);
  delete aide.overrides['GET /api/health'];
  await connected(link);
});

test('an answer past the limit is refused', async () => {
  const [aide, app] = [await startAide(), new Ledger()];
  aide.overrides['GET /api/health'] = (_, response) =>
    response.writeHead(200).end(Buffer.alloc(LINK_LIMITS.messageBytes + 1));
  const link = await app.link(aide.url, { timing: { retry: { firstMs: 60_000, longestMs: 60_000 } } });
  expect(link.failure?.message).toMatch(/over 32 MiB/);
});

test('a daemon that refuses read marks stays connected', async () => {
  const { aide, app, link } = await linked();
  aide.overrides['POST /api/notifications/read'] = () => Promise.reject(new Refusal(500, 'broken'));
  const { job_id } = aide.end(aide.start('build'));
  await app.ended(job_id);
  link.close();
  app.read.add(`job:${job_id}:ended`);
  expect((await app.link(aide.url)).connected).toBe(true);
});

test('bad frames and bad items are logged without their text, and hide nothing else', async () => {
  const [aide, app] = [await startAide(), new Ledger()];
  aide.jobs.push({ job_id: '../escape' } as never);
  Object.assign(aide.end(aide.start('listed')), { addedLater: true });
  const link = await app.link(aide.url);

  for (const text of ['secret-text', 'null', '[]', '{"channel":"training","ts":1,"data":{}}'])
    aide.sendRaw(text);
  aide.sendRaw(Buffer.of(0xff, 0));
  aide.send('tasks', {
    event: 'output',
    job_id: '../escape',
    label: 'x',
    stream: 'stdout',
    line: 'secret-text',
  });
  for (let count = 0; count < 100; count++) aide.send('tasks', { event: 'unheard of' });
  await app.ended(aide.end(aide.start('live')).job_id);

  expect(link.connected).toBe(true);
  expect(app.outcomes).toEqual(['listed passed', 'live passed']);
  expect(app.logged).toHaveLength(LINK_LIMITS.loggedFaults);
  expect(app.logged.join()).not.toContain('secret-text');
});

test('whatever its frames hold, only valid events reach the inbox', async () => {
  const { aide, app, link } = await linked();
  const text = fc.oneof(fc.string({ unit: 'binary' }), fc.constant('x'.repeat(70_000)));
  const number = fc.oneof(fc.integer(), fc.double());
  const severity = fc.constantFrom('error', 'info');
  const problem = fc.record({
    file: text,
    line: number,
    column: number,
    severity,
    message: text,
    code: text,
  });
  const task = fc.record({
    event: fc.constantFrom('started', 'output', 'problems', 'exit'),
    job_id: fc.integer({ min: 0, max: 30 }).map(String),
    ...{
      label: text,
      stream: fc.constant('stderr'),
      line: text,
      problems: fc.array(problem, { maxLength: 2 }),
    },
    ...{ exitCode: fc.option(number), signal: fc.option(text) },
  });
  const notification = fc.record({
    ...{ id: text, severity, source: fc.constantFrom('task', 'hook', 'user') },
    ...{ title: text, body: text, created_at: number, read: fc.boolean() },
  });
  const frame = fc.oneof(
    fc.record({ channel: fc.constant('tasks'), ts: number, data: fc.oneof(task, task, fc.jsonValue()) }),
    fc.record({ channel: fc.constant('notifications'), ts: number, data: notification }),
  );
  let drops = 0;
  link.on('change', () => drops++);
  for (const each of fc.sample(frame, { seed: 3, numRuns: 300 })) aide.sendRaw(JSON.stringify(each));

  await app.ended(aide.end(aide.start('sane')).job_id);
  expect(app.batches.flat().length).toBeGreaterThan(50);
  // The ledger throws on an event that is not valid, which ends the connection.
  expect(drops).toBe(0);
});

test('a flood of output is kept whole, while timers go on firing', async () => {
  const { aide, app } = await linked({ beatMs: 60_000 });
  const job = aide.start('flood');
  for (let line = 0; line < 50_000; line++) aide.print(job, `line ${line}`);
  aide.end(job);
  let turns = 0;
  const timer = setInterval(() => turns++, 0);
  await app.ended(job.job_id);
  clearInterval(timer);

  expect(await app.output(job.job_id, 49_998)).toEqual(['line 49998', 'line 49999']);
  expect(turns).toBeGreaterThan(10);
});

test('a flood of jobs opens no more logs than the limit, and loses no result', async () => {
  const { aide, app } = await linked();
  const jobs = Array.from({ length: LINK_LIMITS.openJobs + 20 }, (_, index) => aide.start(`job ${index}`));
  await expect.poll(() => app.logged.join()).toContain('jobs at once');
  expect(app.inbox.activeJobs()).toHaveLength(LINK_LIMITS.openJobs);
  for (const job of jobs.toReversed()) aide.end(job);
  await expect.poll(() => app.outcomes.length).toBe(jobs.length);
});
