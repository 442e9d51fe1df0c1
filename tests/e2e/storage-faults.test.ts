import { execFileSync, spawnSync } from 'node:child_process';
import {
  chmodSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { socketPath } from '../../electron/platform/files/socket-path';
import { without } from '../support/needs.mjs';
import type { Sandbox } from '../support/sandbox';
import { until } from '../support/until';
import { expect, test } from './fixtures';

const NOBODY = 65_534;
const inState = (box: Sandbox, name: string) => path.join(box.state, name);
const titles = async (box: Sandbox) => (await box.list({ limit: 500 })).map(({ title }) => title);

/** Runs with the state directory on a small disk of its own. */
async function onOwnDisk(box: Sandbox, work: () => Promise<void>) {
  mkdirSync(box.state);
  const mounted = spawnSync('mount', ['-t', 'tmpfs', '-o', 'size=24m,mode=700', 'tmpfs', box.state]);
  test.skip(...without('privilege', mounted.status !== 0));
  try {
    await work();
  } finally {
    await box.cli(['quit']);
    execFileSync('umount', ['--lazy', box.state]);
  }
}

test('a damaged history and settings file are set aside, and the app starts and says so', async ({ box }) => {
  box.workspace('state', { 'inbox.db': 'not a database'.repeat(99), 'settings.json': '{"notifications": ' });
  await box.start();
  const said = [
    await box.notification('history was set aside'),
    await box.notification('settings file was set aside'),
  ];
  const kept = said.map(({ body }) => readFileSync(/kept as (.*)$/.exec(body!)![1], 'utf8'));
  expect(kept).toEqual(['not a database'.repeat(99), '{"notifications": ']);
});

test('history from a newer version stops the start, and is left as it is', async ({ box }) => {
  await box.start();
  await box.quit();
  const bytes = readFileSync(inState(box, 'inbox.db'));
  const USER_VERSION_OFFSET = 60;
  bytes.writeInt32BE(99, USER_VERSION_OFFSET);
  writeFileSync(inState(box, 'inbox.db'), bytes);

  expect(await box.cli(['start', '--hidden'])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/inbox\.db was written by a newer/),
  });
  expect(readFileSync(inState(box, 'inbox.db')).equals(bytes)).toBe(true);
});

test('on a full disk a send fails and says why, and all that was acknowledged is there once', ({ box }) =>
  onOwnDisk(box, async () => {
    await box.start();
    await box.ok(['send', 'before']);
    expect(() => writeFileSync(inState(box, 'filler'), Buffer.alloc(30 << 20))).toThrow('ENOSPC');

    const refused = await box.cli(['send', 'during', 'x'.repeat(60_000)]);
    expect(refused).toMatchObject({ code: 1, stdout: '', stderr: expect.stringContaining('no space left') });
    expect(await titles(box)).toEqual(['before']);

    rmSync(inState(box, 'filler'));
    await box.ok(['send', 'after']);
    await box.crash();
    await box.start();
    expect(await titles(box)).toEqual(['after', 'before']);
  }));

test('a read-only state directory is named by start and by send, and loses nothing', ({ box }) =>
  onOwnDisk(box, async () => {
    await box.ok(['send', 'before']);
    execFileSync('mount', ['-o', 'remount,ro', box.state]);
    for (const args of [
      ['start', '--hidden'],
      ['send', 'during'],
    ]) {
      const { code, stderr } = await box.cli(args);
      expect([code, stderr.includes(box.state), stderr]).toEqual([
        1,
        true,
        expect.stringContaining('read-only'),
      ]);
    }
    execFileSync('mount', ['-o', 'remount,rw', box.state]);
    await box.start();
    expect(await titles(box)).toEqual(['before']);
  }));

test('another user can neither read the state nor reach the app, even in a folder that is open to all', async ({
  box,
}) => {
  test.skip(...without('unix-files'));
  for (const folder of [box.home, box.workspace('state')]) chmodSync(folder, 0o755);
  const workspace = box.workspace('web', { 'package.json': { scripts: { hello: 'echo private' } } });
  await box.start();
  await box.ok(['task', 'run', 'npm: hello', '--workspace', workspace]);
  await box.ok(['pause', '1h']);

  const entries = readdirSync(box.state);
  expect(entries).toEqual(
    expect.arrayContaining(['inbox.db', 'inbox.db-wal', 'jobs', 'settings.json', 'spool']),
  );
  expect(entries.filter((name) => statSync(inState(box, name)).mode & 0o077)).toEqual([]);
  const socket = socketPath(box.state, 'app');
  expect(statSync(path.dirname(socket)).mode & 0o077).toBe(0);
  if (process.getuid?.() !== 0) return;
  expect(spawnSync('ls', [socket], { uid: NOBODY, gid: NOBODY, encoding: 'utf8' }).stderr).toContain(
    'Permission denied',
  );
});

test('the app goes on when its state directory is removed or its path is pointed elsewhere', async ({
  box,
}) => {
  test.skip(...without('unix-files'));
  symlinkSync(box.workspace('first'), box.state);
  await box.start();
  const { pid } = await box.status();
  await box.ok(['send', 'before']);

  rmSync(box.state);
  symlinkSync(box.workspace('second'), box.state);
  await box.ok(['send', 'repointed']);
  await box.notification('repointed');

  rmSync(path.join(box.home, 'second'), { recursive: true, maxRetries: 5 });
  box.workspace('second');
  await box.ok(['send', 'removed']);
  await box.notification('The state directory was removed');
  rmSync(socketPath(box.state, 'app'));
  expect((await until('the socket', () => box.status())).pid).toBe(pid);

  await box.quit();
  await box.start();
  expect(await titles(box)).toContain('removed');
  expect(await titles(box)).not.toContain('before');
});
