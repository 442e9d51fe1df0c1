import { existsSync } from 'node:fs';
import path from 'node:path';
import which from 'which';
import { xdgConfigHome } from '../../platform/files/paths';
import { readTextFile } from '../../platform/files/text-file';
import { thisHost } from '../../terminals/host';
import type { SetupEnv } from '../../setup/integration';
import type { Shell } from './snippets';

/** The shell's program, if it is installed. Windows always has the older PowerShell. */
export function shellProgram(shell: Shell, { variables, platform }: SetupEnv): string | undefined {
  const names = shell === 'pwsh' && platform === 'win32' ? [shell, 'powershell'] : [shell];
  const found = names.map((name) => which.sync(name, { path: variables.PATH, nothrow: true }));
  return found.find((program) => program !== null);
}

/** The files from which an interactive shell is to load the snippet. */
export async function startupFiles(shell: Shell, env: SetupEnv): Promise<string[]> {
  const { userHome, variables, platform } = env;
  const config = xdgConfigHome(variables, userHome);
  switch (shell) {
    case 'bash':
      return [path.join(userHome, '.bashrc'), ...bashLoginFile(env)];
    case 'zsh':
      return [path.join(await zshFolder(env), '.zshrc')];
    case 'fish':
      return [path.join(config, 'fish', 'conf.d', 'aide-notify.fish')];
    case 'pwsh':
      return [platform === 'win32' ? await windowsProfile(env) : path.join(config, 'powershell', PROFILE)];
  }
}

/** Where our line may be left from a time when the shell read other files than `current`. */
export function otherStartupFiles(shell: Shell, { userHome }: SetupEnv, current: string[]): string[] {
  const names = shell === 'bash' ? BASH_LOGIN_FILES : shell === 'zsh' ? ['.zshrc'] : [];
  return names.map((name) => path.join(userHome, name)).filter((file) => !current.includes(file));
}

const PROFILE = 'Microsoft.PowerShell_profile.ps1';
const BASH_LOGIN_FILES = ['.bash_profile', '.bash_login', '.profile'];

/**
 * A login shell, which tmux, ssh and terminals on macOS start, reads only the first of its files that exists.
 * That one needs our line too, unless it goes on to .bashrc.
 */
function bashLoginFile({ userHome, platform }: SetupEnv): string[] {
  const file = BASH_LOGIN_FILES.map((name) => path.join(userHome, name)).find(existsSync);
  if (platform === 'darwin') return [file ?? path.join(userHome, '.bash_profile')];
  return file && !/^[^#\n]*\/\.(bashrc|profile)\b/m.test(readTextFile(file) ?? '') ? [file] : [];
}

/** .zshenv may set ZDOTDIR without exporting it, so zsh is asked. */
async function zshFolder(env: SetupEnv): Promise<string> {
  const program = shellProgram('zsh', env);
  // The startup files may print something first.
  const query = [
    ...(env.platform === 'darwin' ? ['-l'] : []),
    '-c',
    "print -rn -- $'\\0'\"${ZDOTDIR-}\"$'\\0'",
  ];
  const answer =
    program && (await thisHost(() => env.variables).ask([program, ...query], { HOME: env.userHome }));
  return path.resolve(env.userHome, answer?.split('\0')[1] ?? env.variables.ZDOTDIR ?? '');
}

/** OneDrive moves the Documents folder, so PowerShell is asked. Base64 gets past the console's code page. */
async function windowsProfile(env: SetupEnv): Promise<string> {
  const program = shellProgram('pwsh', env);
  const query = '[Convert]::ToBase64String([Text.Encoding]::UTF8.GetBytes($PROFILE))';
  const host = thisHost(() => env.variables);
  const answer = program && (await host.ask([program, '-NoProfile', '-NonInteractive', '-Command', query]));
  return answer
    ? Buffer.from(answer, 'base64').toString()
    : path.join(env.userHome, 'Documents', 'PowerShell', PROFILE);
}
