import { execFileSync } from 'node:child_process';
import { chmodSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  batchLauncher,
  currentRuntime,
  launcherPath,
  repairLauncher,
  writeLauncher,
  type Runtime,
} from '../../../electron/setup/launcher';
import { shellWord } from '../../../electron/platform/quote';
import { sandbox } from '../../support/agents';

const ARGS = ['send', '--', '-x', 'a "b" $c', ''];
const ECHO =
  'console.log(JSON.stringify([process.env.AIDE_NOTIFY_HOME, process.env.ELECTRON_RUN_AS_NODE, ...process.argv.slice(2)]))';

function machine() {
  const box = sandbox();
  const app = box.workspace('my app', { 'cli.cjs': ECHO, 'app.asar/cli.cjs': ECHO });
  const env = {
    userHome: box.home,
    stateHome: box.state,
    dist: app,
    variables: {},
    platform: process.platform,
  };
  const node: Runtime = {
    executable: process.execPath,
    script: path.join(app, 'cli.cjs'),
    isElectron: false,
    isAppImage: false,
  };
  const run = (runtime: Runtime) => {
    writeLauncher(env, runtime);
    const printed = execFileSync(launcherPath(env), ARGS, {
      env: { PATH: path.dirname(process.execPath) },
      encoding: 'utf8',
    });
    return printed && JSON.parse(printed);
  };
  return { box, app, env, node, run };
}

describe('the launcher', { tags: ['sh'] }, () => {
  test('takes another Node when its own has been removed', () => {
    const { box, node, run } = machine();
    expect(run(node)).toEqual([box.state, null, ...ARGS]);
    expect(run({ ...node, executable: path.join(box.home, 'gone') })).toEqual([box.state, null, ...ARGS]);
  });

  test('runs a packaged app as Node, and does nothing once that is gone', () => {
    const { box, app, node, run } = machine();
    const packaged = { ...node, script: path.join(app, 'app.asar/cli.cjs'), isElectron: true };
    expect(run(packaged)).toEqual([box.state, '1', ...ARGS]);
    expect(run({ ...packaged, executable: path.join(box.home, 'gone') })).toBe('');
  });

  test('runs an AppImage from outside its mount, even one that adds --no-sandbox', () => {
    const { box, app, env, run } = machine();
    const start = `exec ${shellWord(process.execPath)}`;
    const appRun = `#!/bin/sh\ncase " $* " in *" --no-sandbox "*) ${start} "$@";; *) ${start} --no-sandbox "$@";; esac`;
    const APPIMAGE = path.join(box.workspace('apps', { 'a.AppImage': appRun }), 'a.AppImage');
    const runtime = currentRuntime({
      ...env,
      variables: { APPIMAGE, APPDIR: path.dirname(process.execPath) },
    });
    expect(run(runtime)).toEqual([box.state, '1', ...ARGS]);
    expect(readFileSync(launcherPath(env), 'utf8')).not.toContain(process.execPath);
    expect(currentRuntime({ ...env, variables: { APPIMAGE, APPDIR: app } }).isAppImage).toBe(false);
  });

  test('stays on Node while the app has not moved', () => {
    const { box, app, node, run } = machine();
    run(node);
    expect(run({ ...node, isElectron: true })).toEqual([box.state, null, ...ARGS]);
    const moved = path.join(box.workspace(`${path.basename(app)} 2`, { 'cli.cjs': ECHO }), 'cli.cjs');
    expect(run({ ...node, script: moved, isElectron: true })).toEqual([box.state, '1', ...ARGS]);
  });

  test.each([
    ['is removed', (node: string) => rmSync(node)],
    ['no longer starts', (node: string) => writeFileSync(node, '#!/bin/sh\nexit 134')],
    ['is well, but it has lost its mode', (_: string, launcher: string) => chmodSync(launcher, 0o600)],
  ])('is repaired by the app when its Node %s', async (_, damage) => {
    const { box, env, node } = machine();
    const own = path.join(
      box.workspace('nvm', { node: `#!/bin/sh\nexec ${shellWord(process.execPath)} "$@"` }),
      'node',
    );
    writeLauncher(env, { ...node, executable: own });
    damage(own, launcherPath(env));
    await repairLauncher(env, { ...node, isElectron: true });
    const printed = execFileSync(launcherPath(env), ['works'], { env: { PATH: box.home }, encoding: 'utf8' });
    expect(printed).toContain('works');
  });

  test('quotes any path as one word', () => {
    const words = fc.sample(fc.string({ unit: fc.constantFrom(...'a \'"\\$`!*~\n;é') }), 200);
    const printed = execFileSync('/bin/sh', ['-c', `printf '%s\\0' ${words.map(shellWord).join(' ')}`], {
      encoding: 'utf8',
    });
    expect(printed.split('\0').slice(0, -1)).toEqual(words);
  });
});

test("Windows' launcher looks for the archive, which cmd.exe cannot see into", () => {
  const folder = 'C:\\100% Zoë';
  const lines = batchLauncher({
    executable: `${folder}\\a.exe`,
    script: `${folder}\\app.asar\\cli.cjs`,
    isElectron: true,
    isAppImage: false,
  }).split('\r\n');
  const chcp = '%SystemRoot%\\System32\\chcp.com';
  const restore = `${chcp} %AIDE_NOTIFY_PAGE% <nul >nul 2>nul &`;
  expect(lines).toContain(`${chcp} 65001 <nul >nul`);
  expect(lines).toContain(`if not exist "C:\\100%% Zoë\\app.asar" (${restore} exit /b 0)`);
  expect(lines).toContain('if exist "C:\\100%% Zoë\\a.exe" set AIDE_NOTIFY_RUNTIME="C:\\100%% Zoë\\a.exe"');
  expect(lines).toContain(`${restore} %AIDE_NOTIFY_RUNTIME% "C:\\100%% Zoë\\app.asar\\cli.cjs" %*`);
});

test("Windows' launcher prefers Node and falls back on Electron, whichever wrote it last", () => {
  const node = {
    executable: 'C:\\Zoë\\node.exe',
    script: 'C:\\app\\cli.cjs',
    isElectron: false,
    isAppImage: false,
  };
  const electron = { ...node, executable: 'C:\\app\\electron.exe', isElectron: true };
  const named = (text: string) => [...text.matchAll(/RUNTIME="(.+)"/g)].map(([, file]) => file);
  const both = batchLauncher(electron, batchLauncher(node));
  expect(named(both)).toEqual([electron.executable, node.executable]);
  expect(both).toContain('65001');
  for (const runtime of [node, electron]) expect(batchLauncher(runtime, both)).toBe(both);
  const newer = { ...node, executable: 'D:\\node.exe' };
  expect(named(batchLauncher(newer, both))).toEqual([electron.executable, newer.executable]);
  expect(named(batchLauncher({ ...electron, script: 'D:\\cli.cjs' }, both))).toEqual([electron.executable]);
});
