import { existsSync, lstatSync, mkdirSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { COMMAND_NAME } from '../../shared/identity';
import { contains, realFolder } from '../platform/files/folder';
import { batchWord, powerShellWord, shellWord } from '../platform/quote';
import type { SetupEnv } from './integration';

/** `sh` also suits bash, zsh, fish and Git Bash. */
export type Syntax = 'sh' | 'powershell' | 'cmd';
type Machine = Pick<SetupEnv, 'userHome' | 'platform'>;

/** The usual state directory on each system, below the home folder. */
const ON_LINUX = `.local/state/${COMMAND_NAME}`;
const ON_MACOS = `Library/Application Support/${COMMAND_NAME}`;

/** A path as one word for a dotfile. One in the home folder starts with its variable, and so suits another home. */
export function homeRelativeWord(file: string, machine: Machine, syntax: Syntax): string {
  const paths = machine.platform === 'win32' ? path.win32 : path.posix;
  if (!contains(machine.userHome, file, paths)) return absoluteWord(file, machine, syntax);
  let relative = paths.relative(machine.userHome, file).replaceAll(paths.sep, '/');
  if (`${relative}/`.startsWith(`${ON_MACOS}/`) && mayLinkState(machine))
    relative = ON_LINUX + relative.slice(ON_MACOS.length);
  if (syntax === 'sh') return `"$HOME"/${shellWord(relative)}`;
  if (syntax === 'powershell') return `($HOME + ${asciiWord(`/${relative}`)})`;
  return `"%USERPROFILE%\\${batchWord(relative.replaceAll('/', '\\')).slice(1)}`;
}

export function absoluteWord(file: string, { platform }: Machine, syntax: Syntax): string {
  if (syntax === 'sh') return shellWord(platform === 'win32' ? file.replaceAll('\\', '/') : file);
  return syntax === 'powershell' ? asciiWord(file) : batchWord(file);
}

/** On macOS, gives the state directory the path that it has on Linux too, so that one dotfile suits both. */
export function linkStateAsOnLinux(env: SetupEnv): void {
  const link = path.join(env.userHome, ON_LINUX);
  if (env.stateHome !== path.join(env.userHome, ON_MACOS) || !mayLinkState(env) || existsSync(link)) return;
  mkdirSync(path.dirname(link), { recursive: true });
  symlinkSync(env.stateHome, link);
}

function mayLinkState({ platform, userHome }: Machine): boolean {
  if (platform !== 'darwin') return false;
  const link = path.join(userHome, ON_LINUX);
  const isFree = !lstatSync(link, { throwIfNoEntry: false });
  return isFree || realFolder(link) === realFolder(path.join(userHome, ON_MACOS));
}

/** Windows PowerShell reads a script that has no byte order mark in the local code page. */
function asciiWord(text: string): string {
  const spelled = powerShellWord(text.replace(/[^ -~]/g, (char) => `\0${char.charCodeAt(0)}\0`));
  return spelled.includes('\0') ? `(${spelled.replace(/\0(\d+)\0/g, "' + [char]$1 + '")})` : spelled;
}
