// @module-tag sh
import { expect, onTestFinished, test } from 'vitest';
import which from 'which';
import { loginEnvironment, mergePaths } from '../../../../electron/platform/process/login-environment';
import { withLoginPath } from '../../../../electron/platform/process/login-path';
import { userEnvironment } from '../../../../electron/platform/process/user-environment';
import { userShell } from '../../../../electron/platform/process/user-shell';
import { Sandbox } from '../../../support/sandbox';

const has = (shell: string) => which.sync(shell, { nothrow: true }) !== null;

function desktopSession(shell: string, files: Record<string, string>) {
  const box = new Sandbox();
  onTestFinished(() => box.dispose());
  const write = (more: Record<string, string>) => box.workspace('home', more);
  // Without this folder fish spends seconds on making completions.
  const home = write({ ...files, '.local/share/fish/generated_completions/none': '' });
  return { write, env: { HOME: home, SHELL: which.sync(shell), PATH: '/usr/bin:/bin' } };
}

const EXPORTS = 'export PATH="/my tools:$PATH" JAVA_HOME="/a=b\nc"';

test.for([
  ['bash', '.bash_profile', `printf noise; ${EXPORTS}`],
  ['bash', '.bashrc', `case $- in *i*) ;; *) return;; esac; ${EXPORTS}`],
  ['bash', '.bashrc', `${EXPORTS}; exec ${which.sync('fish', { nothrow: true }) ?? 'sh'}`],
  ['zsh', '.zshrc', EXPORTS],
  ['fish', '.config/fish/config.fish', 'set -x PATH "/my tools" $PATH; set -x JAVA_HOME "/a=b\nc"'],
])('what %s sets in %s is found: %j', { tags: ['installed'] }, async ([shell, file, text], { skip }) => {
  skip(!has(shell) || (file === '.bashrc' && process.platform !== 'linux'));
  const { env: given } = desktopSession(shell, { [file]: text });
  const { env, problem } = await loginEnvironment(given);
  expect([env.PATH!.split(':')[0], env.JAVA_HOME, problem]).toEqual(['/my tools', '/a=b\nc', undefined]);
  expect(Object.keys(env).filter((name) => /RESOLVING|SHLVL|^PWD/.test(name))).toEqual([]);
  expect(await withLoginPath(given)).toEqual({ ...given, PATH: env.PATH });
});

test('a shell that fails gives what its profile sets, says so, and is asked again', async () => {
  const profile = '. ~/.bashrc; export FROM_PROFILE=1';
  const { env, write } = desktopSession('bash', {
    '.profile': profile,
    '.bashrc': 'case $- in *i*) exit 7;; esac',
  });
  expect(await loginEnvironment(env)).toMatchObject({
    env: { FROM_PROFILE: '1' },
    problem: expect.stringContaining('bash ended with code 7'),
  });
  write({ '.bashrc': 'export FIXED=1' });
  expect(await loginEnvironment(env)).toEqual({ env: expect.objectContaining({ FIXED: '1' }) });
});

test("a folder that was put in front stays there, and the shell's own order holds", () =>
  expect(mergePaths('/venv:/own:/usr/bin:/games', '/nvm:/own:/usr/bin')).toBe(
    '/venv:/nvm:/own:/usr/bin:/games',
  ));

test('a SHELL that cannot run a command is passed over', () => {
  for (const SHELL of ['/gone', '/bin/false']) expect(userShell({ SHELL })).toBe(userShell({}));
});

test("what an AppImage and Electron add is not the user's", () =>
  expect(
    userEnvironment({
      APPDIR: '/tmp/.mount_x',
      ARGV0: 'x.AppImage',
      LD_LIBRARY_PATH: '/tmp/.mount_x/usr/lib:',
      PATH: '/tmp/.mount_x:/usr/bin',
      XDG_CURRENT_DESKTOP: 'Unity',
      ORIGINAL_XDG_CURRENT_DESKTOP: 'ubuntu:GNOME',
      AIDE_NOTIFY_NTFY_TOKEN: 'secret',
      AIDE_NOTIFY_HOME: '/elsewhere',
    }),
  ).toEqual({ PATH: '/usr/bin', XDG_CURRENT_DESKTOP: 'ubuntu:GNOME', AIDE_NOTIFY_HOME: '/elsewhere' }));
