// On Windows a program writes a legacy code page to a pipe unless it is told otherwise, and we read only UTF-8.
import type { SpawnOptions } from 'node:child_process';
import path from 'node:path';
import { cmdWord, windowsWord } from '../quote';
import { systemProgram } from './windows';
import { findWindowsProgram } from './windows-program';

/** The constrained language mode forbids this, which must not fail the task. */
const POWERSHELL_UTF8 = 'try { [Console]::OutputEncoding = [Text.UTF8Encoding]::new() } catch {}; ';
/** These have to come first in a script. */
const POWERSHELL_PREAMBLE = /^\s*(param\s*\(|using\s|-$)/i;
/** cmd.exe takes 8,191 characters, of which we need some. */
const MAX_LINE = 7_800;

interface Launch {
  argv: string[];
  options: SpawnOptions;
}

/** Has a child write UTF-8, and hands cmd.exe its line in the form that it reads. */
export function forCapture(argv: string[], given: SpawnOptions, find = findWindowsProgram): Launch {
  const env = given.env ?? process.env;
  const options = { ...given, env: { PYTHONIOENCODING: 'utf-8', ...env } };
  const [program = '', ...switches] = argv.slice(0, -1);
  const line = argv.at(-1) ?? '';
  const shell = path.win32.parse(program).name.toLowerCase();
  // What follows a script's name or an earlier /c is an argument of that, whatever it looks like.
  const isArgument = switches.slice(0, -1).some((word) => /^(\/c|-c(ommand)?|-f(ile)?|.*\.ps1)$/i.test(word));
  const lineSwitch = isArgument ? '' : (switches.at(-1) ?? '');

  if (
    ['powershell', 'pwsh'].includes(shell) &&
    /^-c(ommand)?$/i.test(lineSwitch) &&
    !POWERSHELL_PREAMBLE.test(line)
  )
    return { argv: [program, ...switches, POWERSHELL_UTF8 + line], options };
  if (shell !== 'cmd' || lineSwitch.toLowerCase() !== '/c') return forProgram({ argv, options }, find);

  // cmd.exe does not read the backslash that Node would put before each quote, so the line goes as it is.
  const bare = given.windowsVerbatimArguments ? line.replace(/^"(.*)"$/s, '$1') : quoteIfScript(line);
  // Our escape for % needs the extensions, and a ! must stay as it is. A later switch overrides these.
  const defaults = ['/e:on', '/v:off', '/s'].filter((name) => !switches.includes(name));
  return {
    argv: [path.win32.normalize(program), ...defaults, ...switches, `"${toUtf8(env)} & ${bare}"`],
    options: { ...options, windowsVerbatimArguments: true },
  };
}

const toUtf8 = (env?: NodeJS.ProcessEnv): string => `${systemProgram('chcp.com', env)} 65001 <nul >nul`;

/**
 * Only a program on a console can set its code page, so cmd.exe goes first. A program starts without it if cmd.exe
 * could not pass on its arguments unchanged, or would leave its network folder.
 */
function forProgram(direct: Launch, find: typeof findWindowsProgram): Launch {
  const {
    argv: [name = '', ...args],
    options,
  } = direct;
  const cwd = options.cwd?.toString() ?? process.cwd();
  if (options.windowsVerbatimArguments) return direct;
  const program = find(name, cwd, options.env ?? {});
  if (!program) return direct;
  // It has no console, and the option that hides one would hide its window.
  if (program.kind === 'graphical') return { ...direct, options: { ...options, windowsHide: false } };
  if (program.kind === 'script' || /[%\r\n\0]/.test(program.file + args.join('')) || /^[\\/]{2}/.test(cwd))
    return direct;

  const word =
    program.kind === 'batch' ? cmdWord : (arg: string) => windowsWord(arg).replace(/[()^"<>&|]/g, '^$&');
  const line = [`"${program.file}"`, ...args.map(word)].join(' ');
  if (line.length > MAX_LINE) return direct;
  return {
    argv: [
      systemProgram('cmd.exe', options.env),
      '/d',
      '/e:on',
      '/v:off',
      '/s',
      '/c',
      `"${toUtf8(options.env)} & ${line}"`,
    ],
    options: { ...options, windowsVerbatimArguments: true },
  };
}

/** In `["cmd", "/c", "C:\\My Tools\\lint.cmd"]` the last argument is one path and not a line. */
function quoteIfScript(line: string): string {
  return /^[a-z]:\\[^"&|<>:/]*\.(bat|cmd|exe)$/i.test(line) && !/\.(bat|cmd|exe)\s/i.test(line)
    ? windowsWord(line)
    : line;
}
