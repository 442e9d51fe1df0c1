import { rmSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { leaveInSpool } from '../../../electron/transport/deliver';
import { jobEvent } from '../../../shared/job-event';
import { aJob, aMessage } from '../../support/events';
import { Sandbox } from '../../support/sandbox';
import { nodeTask, SERVE_TOKEN, Served } from '../../support/serve';
import { connected, Ledger } from './rig';

test("serve's journal is read from where we stopped, a backlog of many pages as one late batch", async () => {
  const box = new Sandbox();
  onTestFinished(() => box.dispose());
  const workspace = box.workspace('trainer', { '.aide/tasks.json': { tasks: [nodeTask('train', '')] } });
  const serve = await new Served(box, workspace).start();
  const app = new Ledger();

  const refused = await app.link(serve.url, { token: 'wrong' });
  expect(refused.failure?.kind).toBe('token');
  refused.close();

  const first = await app.link(serve.url, { token: SERVE_TOKEN });
  await app.ended(await first.run({ workspace, label: 'train', startedFrom: 'window' }));
  expect(app.ends[0].late).toBeUndefined();
  first.close();

  const titles = Array.from({ length: 1_200 }, (_, index) => `epoch ${index}`);
  await box.ok(['send', '--jsonl'], {
    cwd: workspace,
    input: titles.map((title) => JSON.stringify({ title })).join('\n'),
  });
  await serve.notification({ title: titles.at(-1) });
  const committed = app.batches.length;
  const second = await app.link(serve.url, { token: SERVE_TOKEN });
  expect(app.batches.slice(committed)).toMatchObject([titles.map((title) => ({ title, late: true }))]);

  // A serve that has lost its disk begins a new journal, and knows nothing of what we thought was running.
  const lost = { ...app.ends[0].job, id: 'lost', label: 'lost', status: 'running', endedAt: null } as const;
  app.submit([{ kind: 'job.started', key: 'job:lost:started', at: 0, daemon: 'daemon', job: lost }]);
  await serve.kill();
  await connected(second, false);
  rmSync(path.join(box.state, 'serve'), { recursive: true });
  await serve.start();
  await connected(second);
  await app.ended(await serve.run('train'));
  expect(app.outcomes).toEqual(['train passed', 'lost interrupted', 'train passed']);
  expect(app.messages).toHaveLength(titles.length);
});

test('daemons on other machines share no key, job or read mark, and what version 0.1 stored is still known', async () => {
  const app = new Ledger();
  const ours = aJob({ id: 'ours', status: 'running', endedAt: null });
  app.submit([jobEvent('started', ours), { ...aMessage('Old'), key: 'old', daemon: 'one', machine: 'one' }]);
  const attach = async (machine: string) => {
    const box = new Sandbox();
    onTestFinished(() => box.dispose());
    const events = [
      jobEvent('ended', { ...ours, status: 'passed', endedAt: Date.now() }),
      { ...aMessage('Old'), key: 'old' },
      { ...aMessage('New'), key: 'same' },
    ];
    leaveInSpool(events, box.state);
    const serve = await new Served(box, box.workspace('shop', {})).start();
    await serve.notification({ title: 'New' });
    return { serve, link: await app.link(serve.url, { token: SERVE_TOKEN, machine }) };
  };
  const [one] = await Promise.all([attach('one'), attach('two')]);
  const keysOf = (machine: string) =>
    new Set(app.messages.filter((event) => event.machine === machine).map(({ key }) => key));
  expect([keysOf('one').size, keysOf('two').size]).toEqual([2, 2]);
  expect([...keysOf('one')].filter((key) => keysOf('two').has(key))).toEqual([]);
  expect(app.inbox.job('ours')?.status).toBe('running');

  await one.serve.data('POST /api/notifications/read-all', {});
  one.link.poll();
  await expect.poll(() => app.read).toEqual(keysOf('one'));
});
