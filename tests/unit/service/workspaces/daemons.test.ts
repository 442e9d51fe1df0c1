import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { realpathSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { Daemons } from '../../../../electron/service/workspaces/daemons';
import { WorkspaceStore } from '../../../../electron/service/workspaces/store';
import { daemonId } from '../../../../electron/links/address';
import { end } from '../../../support/processes';
import { Ledger, startAide } from '../../links/rig';

async function rig() {
  const host = new Ledger();
  const folder = realpathSync.native(host.jobsDirectory);
  const tokens = new Map<string, string>();
  const secrets = {
    get: (name: string) => tokens.get(name),
    set: (name: string, value: string | null) =>
      void (value === null ? tokens.delete(name) : tokens.set(name, value)),
  };
  const open = (discoveryUrl?: string) => {
    const store = new WorkspaceStore(folder, host.log);
    const daemons = new Daemons({
      host,
      store,
      secrets,
      machines: { find: () => undefined },
      discoveryUrl,
      onChange: () => {},
    });
    const close = () => (daemons.close(), store.flush());
    onTestFinished(close);
    return { daemons, close };
  };
  return { host, folder, tokens, open, aide: await startAide(folder) };
}

test('a discovered AIDE is only offered, once, until it is accepted, and its jobs end when it goes', async () => {
  const { aide, host, folder, open } = await rig();
  await aide.cut();
  const first = open(aide.url);
  await first.daemons.refresh();
  expect([first.daemons.offers(), host.logged]).toEqual([[], []]);

  await aide.listen();
  aide.end(aide.start('test'), { exitCode: 1 });
  await first.daemons.refresh();
  first.close();
  const { daemons, close } = open(aide.url);
  await daemons.refresh();
  expect(daemons.offers()).toEqual([{ url: aide.url, workspace: folder }]);
  expect([daemons.describe(), await daemons.currentOwner(folder)]).toEqual([[], undefined]);
  expect(host.batches.flat()).toMatchObject([{ title: expect.stringContaining('Attach') }]);
  expect(new Set(aide.heard)).toEqual(new Set(['GET /api/health']));

  daemons.answerOffer({ url: aide.url }, true);
  close();
  const accepted = open(aide.url).daemons;
  expect([await accepted.reconnect(daemonId(aide.url)), accepted.offers()]).toMatchObject([
    { connected: true },
    [],
  ]);
  expect(accepted.owner(folder)).toBeDefined();

  aide.start('build');
  await expect.poll(() => host.inbox.activeJobs()).toHaveLength(1);
  await aide.die();
  await expect.poll(() => host.outcomes).toEqual(['test failed', 'build interrupted']);
  expect(accepted.owner(folder)).toBeUndefined();
});

test('an offer that was turned down is not made again', async () => {
  const { aide, open } = await rig();
  const first = open(aide.url);
  await first.daemons.refresh();
  first.daemons.answerOffer({ url: aide.url }, false);
  first.close();
  const { daemons } = open(aide.url);
  await daemons.refresh();
  expect([daemons.offers(), daemons.describe()]).toEqual([[], []]);
});

/** A Node of another process that passes each connection on to the daemon, and counts those that sent anything. */
async function forwarder(to: string, { port = 0, uid = process.getuid?.() } = {}) {
  const script = `
    if (${uid} !== process.getuid?.()) process.setuid(${uid});
    require('net').createServer((near) => {
      const far = require('net').connect(${new URL(to).port}, '127.0.0.1');
      near.once('data', () => console.log('data')).pipe(far).on('error', () => {}).pipe(near).on('error', () => {});
    }).listen(${port}, '127.0.0.1', function () { console.log(this.address().port); });`;
  const child = spawn(process.execPath, ['-e', script], { env: { ELECTRON_RUN_AS_NODE: '1' } });
  onTestFinished(() => end(child));
  const listening = Number(String((await once(child.stdout, 'data'))[0]));
  let heard = '';
  child.stdout.on('data', (chunk) => (heard += chunk));
  return { url: `http://127.0.0.1:${listening}`, port: listening, heard: () => heard, end: () => end(child) };
}

test('an AIDE behind a tunnel is another machine, and owns no folder here', async () => {
  const { aide, folder, open } = await rig();
  aide.overrides['GET /api/health'] = () => ({ workspace: folder, uptimeMs: 3_600_000 });
  const tunnel = await forwarder(aide.url);
  const { daemons } = open();
  await daemons.add(tunnel.url, undefined);
  expect(daemons.describe()).toMatchObject([
    { daemon: { connected: true, machine: `tunnel:${tunnel.port}` } },
  ]);
  expect(await daemons.currentOwner(folder)).toBeUndefined();
});

describe.runIf(process.platform === 'linux' && process.getuid?.() === 0)(
  "another user's daemon",
  { tags: ['privilege'] },
  () => {
    const NOBODY = 65_534;

    test('gets neither the acceptance nor the token of the daemon whose port it takes', async () => {
      const { aide, folder, tokens, open } = await rig();
      const ours = await forwarder(aide.url);
      const { daemons } = open();
      await daemons.add(ours.url, 'secret');
      await ours.end();
      await expect.poll(() => daemons.describe()[0].daemon.connected).toBe(false);
      const theirs = await forwarder(aide.url, { port: ours.port, uid: NOBODY });

      expect(await daemons.add(ours.url, 'secret')).toMatchObject({
        connected: false,
        problem: expect.stringContaining('nobody'),
      });
      expect([daemons.offers(), daemons.owner(folder), theirs.heard()]).toEqual([
        [{ url: ours.url, user: 'nobody' }],
        undefined,
        '',
      ]);
      expect(() => daemons.answerOffer({ url: ours.url }, true)).toThrow('no longer there');

      daemons.answerOffer({ url: ours.url, user: 'nobody' }, true);
      await expect
        .poll(() => daemons.describe())
        .toMatchObject([{ daemon: { connected: true, machine: `nobody@${hostname()}` } }]);
      expect([daemons.owner(folder), tokens.size]).toEqual([undefined, 0]);
    });

    test('stays accepted if format 1 had it attached', async () => {
      const { aide, folder, open } = await rig();
      const { url } = await forwarder(aide.url, { uid: NOBODY });
      writeFileSync(
        path.join(folder, 'workspaces.json'),
        JSON.stringify({ version: 1, folders: [], daemons: [url], memories: {} }),
      );
      expect(await open().daemons.reconnect(daemonId(url))).toMatchObject({ connected: true });
    });
  },
);

test('an added daemon is kept while it is down, and owns its folder only while it may be running', async () => {
  const { aide, folder, open } = await rig();
  const first = open();
  expect(await first.daemons.add(aide.url, undefined)).toMatchObject({ connected: true });
  first.close();

  await aide.cut();
  const { daemons } = open();
  expect(await daemons.currentOwner(folder)).toBeUndefined();
  expect(daemons.describe()).toMatchObject([
    { path: folder, daemon: { connected: false, problem: expect.any(String) } },
  ]);
  await aide.listen();
  expect(await daemons.currentOwner(folder)).toBeDefined();
});

test('adding a daemon again keeps its token, and removing it forgets that and ends its jobs', async () => {
  const { aide, host, tokens, open } = await rig();
  const { daemons, close } = open();
  await daemons.add(aide.url, 'secret');
  await daemons.add(`${aide.url.replace('127.0.0.1', 'localhost')}/`, undefined);
  expect([daemons.describe().length, [...tokens.values()]]).toEqual([1, ['secret']]);

  aide.start('build');
  await expect.poll(() => host.inbox.activeJobs()).toHaveLength(1);
  daemons.remove(daemonId(aide.url));
  close();
  expect([host.outcomes, tokens.size, open().daemons.describe()]).toEqual([['build interrupted'], 0, []]);
});
