// Command lines as people type them, to argv and back. string-argv is no use here: it mangles \"
// and accepts && and open quotes.
import { showInvisible } from './invisible';

export type Split =
  | { ok: true; argv: string[] }
  /** `instead` does what the line seems to mean. `syntax` names what only a shell understands. */
  | { ok: false; reason: string; instead: string[]; syntax?: string };

/** What means something to a shell outside quotes, at the start of a text. */
const SHELL_SYNTAX = /^(?:&&|\|\||>>|[&|;<>`*\r\n]|\$(?:\w+|[({?]))/;
/** The same, but only where a word starts. */
const SHELL_WORD = /^(?:~(?=[/\s]|$)|#)/;
const ASSIGNMENT = /^[A-Za-z_]\w*=/;

/** Splits at spaces, and takes off quotes. A backslash escapes only what it must, so Windows paths stay whole. */
export function splitCommand(text: string, platform: string): Split {
  const line = text.trim();
  const needsShell = (
    found: string,
    syntax = /[\r\n]/.test(found) ? 'a line break' : `"${found}"`,
  ): Split => ({
    ok: false,
    syntax,
    reason: `${syntax} needs a shell, and a hook gets none`,
    instead: platform === 'win32' ? ['cmd', '/c', line] : ['sh', '-c', line],
  });
  const assignment = ASSIGNMENT.exec(line)?.[0];
  if (assignment) return needsShell(assignment);

  const argv: string[] = [];
  let word: string | undefined;
  let quote: string | undefined;
  for (let at = 0; at < line.length; at++) {
    const char = line.charAt(at);
    if (char === '\\' && escapes(line.charAt(at + 1), quote, word)) word = (word ?? '') + line.charAt(++at);
    else if (char === quote) quote = undefined;
    else if (quote) word += char;
    else if (char === '"' || char === "'") [quote, word] = [char, word ?? ''];
    else if (/[^\S\r\n]/.test(char)) {
      if (word !== undefined) argv.push(word);
      word = undefined;
    } else {
      const ahead = line.slice(at, at + 64);
      const syntax = SHELL_SYNTAX.exec(ahead) ?? (word === undefined ? SHELL_WORD.exec(ahead) : null);
      if (syntax) return needsShell(syntax[0]);
      word = (word ?? '') + char;
    }
  }
  if (word !== undefined) argv.push(word);
  return quote ? { ok: false, reason: `a ${quote} is left open`, instead: argv } : { ok: true, argv };
}

function escapes(next: string, quote: string | undefined, word: string | undefined): boolean {
  if (quote === "'" || next === '') return false;
  if (!quote) return ` '"&|;`.includes(next);
  // Two backslashes that open a word are a UNC path.
  return '"$`'.includes(next) || (next === '\\' && word !== '');
}

/** One line for the user to judge a command by: where each argument ends is plain, and nothing is invisible. */
export function formatCommand(argv: readonly string[]): string {
  return argv.map((part) => showInvisible(quoted(part))).join(' ');
}

/** The line that `splitCommand` turns back into these arguments. */
export function joinCommand(argv: readonly string[]): string {
  return argv.map(quoted).join(' ');
}

/** A variable such as `$AIDE_EXIT_CODE` in a command that starts no shell, and so gets the name and not the value. */
export function unexpandedVariable(argv: readonly string[]): string | undefined {
  if (argv.some((part) => /(?:^|[/\\])(?:(?:ba|da|fi|k|pw|z)?sh|cmd|powershell)(?:\.exe)?$/i.test(part)))
    return undefined;
  return /\$(?:env:)?AIDE_\w+|\$\{AIDE_\w+\}|%AIDE_\w+%/.exec(argv.join(' '))?.[0];
}

function quoted(part: string): string {
  if (/^[\p{L}\p{N}_@%+=:,./\\-]+$/u.test(part) && !part.endsWith('\\')) return part;
  // Double quotes read better, but only single ones keep a shell from expanding what is pasted into it.
  if (part.includes("'") && !/["\\$`!]/.test(part)) return `"${part}"`;
  return `'${part.replaceAll("'", "'\\''")}'`;
}

/** As it would stand in a hooks file. */
export function formatArray(argv: readonly string[]): string {
  return `[${argv.map((part) => JSON.stringify(part)).join(', ')}]`;
}
