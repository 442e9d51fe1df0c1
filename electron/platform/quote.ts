// Every way in which text is kept from being read as a shell's syntax.
import { AppError } from '../../shared/errors';

/** Makes text fit to stand within a shell's quotes: the strong ones expand nothing, the weak ones variables. */
export interface Escapes {
  inStrong: (text: string) => string;
  inWeak: (text: string) => string;
}

export const ESCAPES = {
  posix: {
    inStrong: (text) => text.replaceAll("'", `'\\''`),
    inWeak: (text) => text.replace(/[$`"\\]/g, '\\$&'),
  },
  fish: {
    inStrong: (text) => text.replace(/['\\]/g, '\\$&'),
    inWeak: (text) => text.replace(/[$"\\]/g, '\\$&'),
  },
  // PowerShell also takes typographic quotes for quotes.
  powershell: {
    inStrong: (text) => text.replace(/['\u2018-\u201B]/g, '$&$&'),
    inWeak: (text) => text.replace(/[$`"\u201C-\u201E]/g, '`$&'),
  },
  cmd: { inStrong: inCmdQuotes, inWeak: inCmdQuotes },
} satisfies Record<string, Escapes>;

/** cmd.exe expands %NAME% even within quotes. An empty slice of %cd% after the sign breaks up any name. */
function inCmdQuotes(text: string): string {
  if (/[\r\n]/.test(text))
    throw new AppError('BAD_REQUEST', 'cmd.exe cannot take a line break in an argument');
  return text.replace(/(?<!\\)(\\*)"/g, '$1$1""').replaceAll('%', '%%cd:~,%');
}

/** One word for sh, bash, zsh and fish. Fish reads a backslash inside single quotes, so it goes outside. */
export function shellWord(text: string): string {
  if (/^[\w@%+:,./-]+$/.test(text)) return text;
  return `'${text.split('\\').map(ESCAPES.posix.inStrong).join("'\\\\'")}'`;
}

export function powerShellWord(text: string): string {
  return `'${ESCAPES.powershell.inStrong(text)}'`;
}

/** One word of a cmd.exe line. It stays one when a batch file passes it on. */
export function cmdWord(text: string): string {
  return `"${beforeWindowsQuote(inCmdQuotes(text))}"`;
}

/** To a Windows program, a backslash before a quote escapes it. */
export function beforeWindowsQuote(text: string): string {
  return text.replace(/(?<!\\)\\+$/, '$&$&');
}

export function batchWord(text: string): string {
  return `"${text.replaceAll('%', '%%')}"`;
}

/** One argument of a command line that Windows hands to a program, with no shell between. */
export function windowsWord(text: string): string {
  return /^[^\s"]+$/.test(text)
    ? text
    : `"${text.replace(/(\\*)("|$)/g, (_, run: string, quote: string) => run + run + (quote && '\\"'))}"`;
}
