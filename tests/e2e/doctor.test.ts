import { execFileSync, spawn } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { without } from '../support/needs.mjs';
import type { Sandbox } from '../support/sandbox';
import { until } from '../support/until';
import { expect, test } from './fixtures';

async function doctor(box: Sandbox) {
  const { code, stdout } = await box.cli(['doctor', '--json']);
  const findings: { link: string; state: string; says: string; mend?: string }[] = JSON.parse(stdout);
  for (const { state, mend } of findings) if (state === 'fail') expect(mend).toBeTruthy();
  const failed = findings.filter(({ state }) => state === 'fail').map(({ link }) => link);
  expect(code).toBe(failed.length > 0 ? 1 : 0);
  return { failed, of: (link: string) => findings.filter((finding) => finding.link === link) };
}

test('doctor names each broken link, and sends a toast when all is well', async ({ box, desktop }) => {
  await box.ok(['send', 'early']);
  const down = await box.cli(['doctor']);
  expect(down.code).toBe(1);
  expect(down.stdout).toMatch(
    /^FAIL +app +.* not running, with 1 report kept for it\n +Run: aide-notify start$/m,
  );

  box.settings({ 'editor.command': [process.execPath] });
  await box.start('--workspace', box.workspace('web', { 'package.json': { scripts: { test: 'true' } } }));
  await box.ok(['setup', 'claude']);
  const well = await doctor(box);
  expect(well.failed).toEqual([]);
  for (const link of ['state directory', 'socket', 'app', 'toasts', 'tray', 'daemons', 'editor'])
    expect(well.of(link)).toMatchObject([{ state: 'ok' }]);
  expect(well.of('agents')).toContainEqual(expect.objectContaining({ says: 'Claude Code is connected' }));
  expect(well.of('shells')).toContainEqual(expect.objectContaining({ mend: 'Run: aide-notify setup bash' }));
  await desktop.toast('AIDE Notify works');

  await desktop.stopNotificationServer();
  await box.call('setSetting', { key: 'editor.command', value: ['no-such-editor'] });
  writeFileSync(path.join(box.home, '.claude', 'settings.json'), '{"model":');
  const broken = await doctor(box);
  expect(broken.failed).toEqual(['toasts', 'agents']);
  expect(broken.of('toasts')[0].mend).toContain('no notification server is running');
  expect(broken.of('editor')).toMatchObject([
    { state: 'warn', says: 'The editor no-such-editor was not found' },
  ]);
});

test('printed hooks work once the app has started, and a wait that they raise can be dismissed', async ({
  box,
}) => {
  test.skip(...without('sh'));
  const printed = await box.ok(['setup', 'gemini', '--print']);
  box.workspace('.gemini', { 'settings.json': printed });
  await box.start();
  const launcher = path.join(box.state, 'bin', 'aide-notify');
  rmSync(launcher);
  await until('the launcher to be repaired', () => existsSync(launcher));
  expect((await doctor(box)).of('agents')).toContainEqual(
    expect.objectContaining({ says: 'Gemini CLI is connected', lastReportedAt: null }),
  );
  expect(await box.list()).toEqual([]);

  const asks = {
    hook_event_name: 'Notification',
    notification_type: 'ToolPermission',
    session_id: 's',
    cwd: box.home,
  };
  const [{ command }] = JSON.parse(printed).hooks.Notification[0].hooks;
  // The shell that stands in for the agent has to outlive its question.
  const agent = spawn('sh', ['-c', `echo "$0" | ${command}; read -r _`, JSON.stringify(asks)], {
    env: box.env,
  });
  try {
    const { id } = await until('the wait', async () => (await box.list({ waiting: true }))[0]);
    await box.ok(['dismiss', id]);
    expect(await box.list()).toMatchObject([{ id, waiting: false, read: true }]);
  } finally {
    agent.stdin.end();
  }
  expect((await doctor(box)).of('agents')).toContainEqual(
    expect.objectContaining({ lastReportedAt: expect.any(Number) }),
  );
});

test.describe(() => {
  test.use({ hasTray: false });

  test('the login item starts the app, which adds its desktop entry, and uninstall takes all out', async ({
    box,
    linuxDesktop: desktop,
  }) => {
    const autostart = path.join(box.home, '.config', 'autostart');
    const entry = path.join(box.home, '.local', 'share', 'applications', 'org.aide.notify.desktop');
    box.env.XDG_DATA_DIRS = box.workspace('no-packages');
    await box.ok(['config', 'set', 'app.startAtLogin', 'true']);
    const item = path.join(autostart, readdirSync(autostart)[0]);

    // A session knows nothing of this state directory.
    const { AIDE_NOTIFY_HOME, ...session } = box.env;
    execFileSync('gio', ['launch', item], { env: session, stdio: 'ignore' });
    await until('the app to answer', () => box.status());
    expect(await desktop.windows()).toEqual([]);
    expect(readFileSync(entry, 'utf8')).toContain('Name=AIDE Notify');
    expect((await doctor(box)).of('tray')).toMatchObject([{ state: 'warn' }]);
    expect((await desktop.toast('works')).hints['desktop-entry']).toBe(path.basename(entry, '.desktop'));

    for (const value of [false, true]) {
      await box.call('setSetting', { key: 'app.startAtLogin', value });
      await expect.poll(() => existsSync(item)).toBe(value);
    }

    for (const name of ['zsh', 'path']) await box.ok(['setup', name]);
    await box.ok(['uninstall']);
    const added = [item, entry, path.join(box.home, '.zshrc'), path.join(box.home, '.local/bin/aide-notify')];
    expect(added.filter((file) => existsSync(file))).toEqual([]);
    expect(JSON.parse(await box.ok(['status', '--json'])).running).toBe(false);
    expect(existsSync(path.join(box.state, 'inbox.db'))).toBe(true);
  });
});
