import { beforeWindowsQuote, cmdWord, ESCAPES, type Escapes } from '../../platform/quote';
import type { Quoting } from '../config/schema';

/** How one family of shells quotes. */
export interface Dialect extends Escapes {
  /** The quote within which nothing is expanded. */
  strong: string;
  /** The quote within which variables are. */
  weak: string;
  escapeChar: string;
  /** What `"quoting": "escape"` escapes. */
  escaped: string;
  /** Data that needs no quoting outside quotes. */
  plain: RegExp;
  /** Data, made fit to stand outside quotes. */
  bare(text: string): string;
  /** Quoted data, made fit to have the closing quote right after it. */
  atClose?(quoted: string): string;
  /** Goes before a command whose name is quoted. */
  call?: string;
}

export type Family = 'posix' | 'fish' | 'powershell' | 'cmd';

const posix: Dialect = {
  strong: "'",
  weak: '"',
  escapeChar: '\\',
  escaped: ` "'`,
  plain: /^[\p{L}\p{N}_@+:,./-]*$/u,
  bare(text) {
    return `'${this.inStrong(text)}'`;
  },
  ...ESCAPES.posix,
};

const fish: Dialect = {
  ...posix,
  ...ESCAPES.fish,
};

const powershell: Dialect = {
  strong: "'",
  weak: '"',
  escapeChar: '`',
  escaped: ` "'()`,
  plain: /^[\p{L}\p{N}_+:./\\-]*$/u,
  // A word that starts with a quote ends at the closing one, so escaping comes first. Escaped white space cannot start a word.
  bare(text) {
    if (/^\s/.test(text)) return `'${this.inStrong(text)}'`;
    return text.replace(/[^\p{L}\p{N}_+:./\\-]/gu, (sign) => (sign === '\n' ? '`n' : `\`${sign}`));
  },
  ...ESCAPES.powershell,
  call: '& ',
};

const cmd: Dialect = {
  strong: '"',
  weak: '"',
  escapeChar: '^',
  escaped: ' &|<>()^',
  plain: /^[\p{L}\p{N}_@+:./\\-]*$/u,
  bare: cmdWord,
  atClose: beforeWindowsQuote,
  ...ESCAPES.cmd,
};

const DIALECTS: Record<Family, Dialect> = { posix, fish, powershell, cmd };

/** The family's rules, with the quotes that a task sets in `options.shell.quoting`. */
export function dialectOf(family: Family, custom: Quoting = {}): Dialect {
  const base = DIALECTS[family];
  const { strong = base.strong, weak = base.weak, escape } = custom;
  const escaping = typeof escape === 'string' ? { escapeChar: escape, charsToEscape: ' ' } : escape;
  return {
    ...base,
    strong,
    weak,
    ...(strong !== base.strong && { inStrong: (text: string) => base.inWeak(text) }),
    ...(escaping && { escapeChar: escaping.escapeChar, escaped: escaping.charsToEscape }),
  };
}
