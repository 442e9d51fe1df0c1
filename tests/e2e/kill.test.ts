import { existsSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { without } from '../support/needs.mjs';
import { processesOf } from '../support/processes';
import { until } from '../support/until';
import { expect, test } from './fixtures';

const SENDERS = 3;
const VICTIMS = ['app', 'helpers', 'app', 'helpers', 'app'] as const;

test.skip(...without('proc'));

test('kill -9 of the app, the daemon and the hooks process under several senders loses and doubles nothing', async ({
  box,
  desktop,
}) => {
  // Each leaves a mark and a child, and would run for ever.
  const lingering = (mark: string) => [
    'sh',
    '-c',
    `sleep 600 & touch "${path.join(box.home, mark)}-$AIDE_JOB_ID"; wait`,
  ];
  const [command, ...args] = lingering('task');
  const workspace = box.workspace('web', {
    '.vscode/tasks.json': { version: '2.0.0', tasks: [{ label: 'dev', type: 'process', command, args }] },
  });
  box.workspace('state', {
    'hooks.json': { hooks: [{ event: 'task.started', command: lingering('hook'), timeout_ms: 120_000 }] },
  });
  const sleepers = () => processesOf(box.home).filter((each) => each.command.startsWith('sleep'));

  const acknowledged: string[] = [];
  let isSending = true;
  const senders = Array.from({ length: SENDERS }, async (_, sender) => {
    for (let count = 0; isSending; count++) {
      await box.ok(['send', `sent ${sender}-${count}`]);
      acknowledged.push(`sent ${sender}-${count}`);
    }
  });

  const moments = fc.sample(fc.nat(5), { seed: 9, numRuns: VICTIMS.length });
  for (const [round, victim] of VICTIMS.entries()) {
    await box.start('--workspace', workspace);
    const { jobId } = await box.call('runTask', { workspace, label: 'dev', startedFrom: 'window' });
    await until(
      'the hook and the task to run',
      () => existsSync(path.join(box.home, `hook-${jobId}`)) && sleepers().length === 2,
    );
    const moment = acknowledged.length + moments[round];
    await until('the seeded moment', () => acknowledged.length >= moment);

    if (victim === 'app') await box.crash();
    else {
      const helpers = processesOf(box.home).filter((each) => each.command.includes('node.mojom.NodeService'));
      expect(helpers).toHaveLength(2);
      for (const { pid } of helpers) process.kill(pid, 'SIGKILL');
    }
    await expect.poll(sleepers).toEqual([]);
    await box.start();
    await expect.poll(async () => (await box.call('getJob', { jobId }))?.status).toBe('interrupted');
  }
  isSending = false;
  await Promise.all(senders);

  const sent = async () =>
    (await box.list({ source: 'user', limit: 99_999 }))
      .map(({ title, count }) => `${title} ×${count}`)
      .sort();
  await expect.poll(sent).toEqual(acknowledged.map((title) => `${title} ×1`).sort());
  expect(await box.call('count', { source: 'task', search: 'dev interrupted' })).toBe(VICTIMS.length);
  await desktop.toast(/notifications|sent/);
  await box.quit();
  await expect.poll(() => processesOf(box.home)).toEqual([]);
});
