import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { version } from '../../../package.json';
import { Sandbox } from '../../support/sandbox';

const box = new Sandbox();
afterAll(() => box.dispose());

test('the help and the manual name the same commands', async () => {
  const [, listed] = (await box.ok(['--help'])).split('Commands:');
  const commands = [...listed.matchAll(/^ {2}(\w+)/gm)]
    .map(([, name]) => name)
    .filter((name) => name !== 'help');
  const manual = readFileSync('docs/commands.md', 'utf8');
  expect(commands).toContain('send');
  expect(commands.filter((name) => !manual.includes(`\`${name}\``))).toEqual([]);
  expect(await box.ok(['--version'])).toBe(version);
});

test.each([
  [['nonsense'], 2, /unknown command/],
  [['send'], 2, /needs a title/],
  [['send', '--severity', 'fatal', 'x'], 2, /one of info, warn, error, success/],
  [['send', '-x'], 2, /unknown option/],
  [['send', 'x'.repeat(1_001)], 2, /limit of 1000/],
  [['list', '--limit', 'many'], 2, /whole number/],
  [['read'], 2, /ids or --all/],
  [['config', 'set', 'notifications.sound', 'loud'], 2, /expected boolean/],
  [['start', '--workspace', 'nowhere'], 1, /nowhere is not a folder/],
  [['list'], 3, /not running/],
  [['status'], 3, /not running/],
])('refusal %# has its exit code and cause, and changes nothing', async (args, code, message) => {
  expect(await box.cli(args)).toEqual({ code, stdout: '', stderr: expect.stringMatching(message) });
  expect(existsSync(path.join(box.state, 'spool'))).toBe(false);
});

test('status, quit and config need no app', async () => {
  expect(JSON.parse(await box.ok(['status', '--json']))).toMatchObject({ running: false });
  await box.quit();
  await box.ok(['config', 'set', 'notifications.quietHours', '22:00-07:00']);
  expect(await box.ok(['config', 'get', 'notifications.quietHours'])).toBe('22:00-07:00');
  await box.ok(['config', 'set', 'notifications.quietHours', 'none']);
  expect(await box.ok(['config', 'get', 'notifications.quietHours'])).toBe('null');
});

test('start says what to do when the Electron that it is told of is not there', async () => {
  const { code, stderr } = await box.cli(['start'], {
    env: { DISPLAY: ':none', ELECTRON_OVERRIDE_DIST_PATH: box.home },
  });
  expect([code, stderr]).toEqual([
    1,
    expect.stringMatching(/ELECTRON_OVERRIDE_DIST_PATH is set, but .* is not there/),
  ]);
});

test(
  'where the sandbox is refused, start gives the way out and does not go without it',
  { tags: ['linux-desktop'] },
  async () => {
    const electron = '#!/bin/sh\necho ran >> "$0.runs"; echo "FATAL: No usable sandbox!" >&2; exit 133';
    const dist = box.workspace('dist', { electron });
    const { code, stderr } = await box.cli(['start'], {
      env: { DISPLAY: ':none', ELECTRON_OVERRIDE_DIST_PATH: dist },
    });
    expect([code, stderr]).toEqual([1, expect.stringMatching(/sudo chmod 4755 .*dist\/chrome-sandbox/)]);
    expect(readFileSync(path.join(dist, 'electron.runs'), 'utf8')).toBe('ran\n');
  },
);

test('send --jsonl sends every line though its reader leaves after the first', async () => {
  const own = new Sandbox();
  onTestFinished(() => own.dispose());
  const rows = (count: number) => '{"title": "Row"}\n'.repeat(count);
  const send = own.spawn(['send', '--jsonl']);
  send.stdin.write(rows(1));
  await once(send.stdout, 'data');
  await once(send.stdout.destroy(), 'close');
  send.stdin.end(rows(2_999));
  expect(await once(send, 'exit')).toEqual([0, null]);
  const spool = path.join(own.state, 'spool');
  const spooled = readdirSync(spool).map((name) => readFileSync(path.join(spool, name), 'utf8'));
  expect(spooled.join().match(/"Row"/g)).toHaveLength(3_000);
});

test('a .code-workspace file stands for its folder wherever a workspace is named', async () => {
  const folder = box.workspace('joined', {
    'all.code-workspace': { folders: [{ path: '.' }] },
    '.aide/hooks.json': { hooks: [{ event: 'task.failed', command: ['git', 'status'] }] },
  });
  const file = path.join(folder, 'all.code-workspace');
  expect(await box.ok(['trust', file])).toContain('Approved: on task.failed');
  expect(await box.ok(['hooks', 'list', '--workspace', file])).toMatch(/approved +on task.failed/);
  expect(await box.ok(['trust', file, '--revoke'])).toContain('Revoked hook');
});
