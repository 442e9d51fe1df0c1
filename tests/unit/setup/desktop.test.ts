import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { stateDirectory } from '../../../electron/platform/files/paths';
import { installDesktopEntry, removeDesktopEntry } from '../../../electron/setup/desktop/desktop-entry';
import { addLoginItem, removeLoginItem, runKeyLine } from '../../../electron/setup/desktop/login';
import { ROOT } from '../../support/sandbox';
import { sandbox } from '../../support/agents';

const ICON = path.join(ROOT, 'dist', 'icons', 'app-256.png');

function machine(platform: NodeJS.Platform) {
  const box = sandbox();
  const variables = { XDG_DATA_DIRS: path.join(box.home, 'system') };
  return { box, env: { userHome: box.home, stateHome: box.state, dist: ROOT, variables, platform } };
}

describe('the desktop entry', { tags: ['linux-desktop'] }, () => {
  const ENTRY = '.local/share/applications/org.aide.notify.desktop';

  test('is valid, and starts the app with its arguments whatever they hold', async () => {
    const { box, env } = machine('linux');
    const seen = path.join(box.home, 'seen');
    const script = `#!/bin/sh\nprintf '%s\\0' "$@" > ${seen}.part && mv ${seen}.part ${seen}`;
    const app = path.join(box.workspace("Zoë's apps", { app: script }), 'app');
    const args = ['a b', '100%f', '$HOME `id` "q" \\ ;', 'two\nlines'];
    installDesktopEntry([app, ...args], ICON, env);

    const entry = path.join(box.home, ENTRY);
    expect(String(execFileSync('desktop-file-validate', [entry]))).toBe('');
    expect(readFileSync(/^Icon=(.*)/m.exec(readFileSync(entry, 'utf8'))![1])).toEqual(readFileSync(ICON));
    execFileSync('gio', ['launch', entry], { env: { ...box.env, DBUS_SESSION_BUS_ADDRESS: 'disabled:' } });
    await expect.poll(() => readFileSync(seen, 'utf8').split('\0')).toEqual([...args, '']);
  });

  test("gives way to a package's entry and to the user's own", () => {
    const { box, env } = machine('linux');
    const entry = path.join(box.home, ENTRY);
    installDesktopEntry(['/a'], ICON, env);
    box.workspace('system', { 'applications/org.aide.notify.desktop': '[Desktop Entry]' });
    installDesktopEntry(['/a'], ICON, env);
    expect(existsSync(entry)).toBe(false);

    writeFileSync(entry, 'mine');
    installDesktopEntry(['/a'], ICON, { ...env, variables: {} });
    expect(removeDesktopEntry(env)).toBe(false);
    expect(readFileSync(entry, 'utf8')).toBe('mine');
  });
});

test('on macOS the login item is a launch agent for this state directory', async () => {
  const { box, env } = machine('darwin');
  const folder = path.join(box.home, 'Library', 'LaunchAgents');
  await addLoginItem(['/R&D/<app>'], env);
  const [name] = readdirSync(folder);
  const plist = readFileSync(path.join(folder, name), 'utf8');
  expect(plist).toContain(`<key>Label</key><string>${path.basename(name, '.plist')}</string>`);
  expect(plist).toContain(
    `<string>/R&amp;D/&lt;app&gt;</string><string>--hidden</string><string>--state-dir=${box.state}</string>`,
  );
  expect(await removeLoginItem({ ...env, stateHome: path.join(box.home, 'other') })).toBe(false);
  expect(await removeLoginItem(env)).toBe(true);
  expect(readdirSync(folder)).toEqual([]);
});

test("setup path installs a command that works, and spares the user's own", { tags: ['sh'] }, async () => {
  const box = sandbox();
  const bin = box.workspace('.local/bin', { 'aide-notify': '#!/bin/sh\necho mine' });
  const command = path.join(bin, 'aide-notify');
  expect(await box.cli(['setup', 'path'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('is there already'),
  });
  await box.ok(['setup', 'path', '--remove']);
  expect(String(execFileSync(command))).toBe('mine\n');

  execFileSync('rm', [command]);
  expect(await box.ok(['setup', 'path'], { env: { PATH: '/usr/bin' } })).toContain(`${bin} is not on PATH`);
  const other = path.join(box.home, 'other');
  execFileSync(command, ['send', 'kept'], {
    env: { ...box.env, AIDE_NOTIFY_HOME: other },
    stdio: 'ignore',
  });
  expect(readdirSync(path.join(other, 'spool'))).toHaveLength(1);
  await box.ok(['setup', 'path', '--remove']);
  expect(readdirSync(bin)).toEqual([]);
});

test("on Windows the login command keeps within the Run key's 260 characters", () => {
  const variables = { LOCALAPPDATA: 'C:\\Local' };
  const env = { ...machine('win32').env, variables, stateHome: stateDirectory(variables, 'win32') };
  const long = 'C:\\'.padEnd(251, 'a');
  expect(runKeyLine(['C:\\my app.exe'], env)).toBe(`"C:\\my app.exe" --hidden --state-dir=${env.stateHome}`);
  expect(runKeyLine([long], env)).toBe(`${long} --hidden`);
  expect(() => runKeyLine([`${long}a`], env)).toThrow('260 characters');
  expect(() => runKeyLine([long], { ...env, stateHome: 'D:\\other' })).toThrow('260 characters');
});
