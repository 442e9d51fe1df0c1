import type { Word } from '../config/schema';
import type { Part } from '../task';
import { textOf } from '../variables';
import type { Dialect } from './dialects';

type Expand = (template: string) => Part[];

/**
 * The line that a `shell` task gives its shell, by VS Code's rules: a command without arguments is a whole
 * line; otherwise a word is quoted if it holds a space. Unlike there, a path or a typed input is never syntax.
 */
export function commandLine(program: Word, args: Word[], dialect: Dialect, expand: Expand): string {
  if (args.length === 0 && typeof program === 'string') {
    const parts = expand(program);
    const isLine = textOf(parts) === program || scan(program, dialect).spaced;
    if (isLine) return splice(parts, dialect, true);
  }
  const name = quoteWord(program, dialect, expand);
  const call = name.startsWith(dialect.strong) || name.startsWith(dialect.weak) ? (dialect.call ?? '') : '';
  return [call + name, ...args.map((arg) => quoteWord(arg, dialect, expand))].join(' ');
}

function quoteWord(word: Word, dialect: Dialect, expand: Expand): string {
  const { strong, weak } = dialect;
  const parts = expand(typeof word === 'string' ? word : word.value);
  const write = (authored: (text: string) => string, data: (text: string) => string): string =>
    parts.map(({ text, kind }) => (kind === 'authored' ? authored(text) : data(text))).join('');
  const endsInData = parts.findLast(({ text }) => text)?.kind !== 'authored';
  const within = (quote: string, text: string): string =>
    quote + (endsInData ? atClose(text, dialect) : text) + quote;
  const quoting =
    typeof word === 'string' ? (needsQuotes(parts, dialect) ? 'strong' : undefined) : word.quoting;

  switch (quoting) {
    case undefined:
      return splice(parts, dialect, false);
    case 'strong':
      // cmd.exe has one kind of quote, and tasks count on %NAME% being expanded within it.
      if (strong === weak)
        return within(
          strong,
          write(String, (text) => dialect.inStrong(text)),
        );
      return strong + dialect.inStrong(textOf(parts)) + strong;
    case 'weak':
      return within(
        weak,
        write(String, (text) => dialect.inWeak(text)),
      );
    case 'escape':
      return write(
        (text) =>
          [...text].map((sign) => (dialect.escaped.includes(sign) ? dialect.escapeChar : '') + sign).join(''),
        (text) => bare(text, dialect),
      );
  }
}

/** It has a space outside quotes of its own, or a quote that it never closes, as in `it's`. */
function needsQuotes(parts: Part[], dialect: Dialect): boolean {
  const authored = parts.map(({ text, kind }) => (kind === 'authored' ? text : 'x')).join('');
  const isQuoted = [dialect.strong, dialect.weak].some(
    (quote) => authored.length > 1 && authored.startsWith(quote) && authored.endsWith(quote),
  );
  const { spaced, open } = scan(authored, dialect);
  return !isQuoted && (spaced || open !== undefined);
}

/** Authored text as it is, and data quoted to suit the place where it lands. */
function splice(parts: Part[], dialect: Dialect, typedMaySplit: boolean): string {
  const pieces: string[] = [];
  let open: string | undefined;
  let escaping = false;
  for (const [index, { text, kind }] of parts.entries()) {
    if (kind === 'authored') {
      ({ open, escaping } = scan(text, dialect, open));
      pieces.push(text);
      continue;
    }
    if (open !== undefined) {
      const quoted = open === dialect.strong ? dialect.inStrong(text) : dialect.inWeak(text);
      const next = parts.slice(index + 1).find((part) => part.text);
      pieces.push(next?.text.startsWith(open) ? atClose(quoted, dialect) : quoted);
    } else {
      const words = kind === 'typed' && typedMaySplit ? text.split(' ') : [text];
      pieces.push(words.map((word) => bare(word, dialect)).join(' '));
    }
    // An escape sign just before the data would disarm the data's own quoting.
    if (escaping) pieces.splice(-2, 1, (pieces.at(-2) ?? '').slice(0, -1));
    escaping = false;
  }
  return pieces.join('');
}

function atClose(quoted: string, dialect: Dialect): string {
  return dialect.atClose?.(quoted) ?? quoted;
}

function bare(text: string, dialect: Dialect): string {
  return dialect.plain.test(text) ? text : dialect.bare(text);
}

/** Whether there is white space outside quotes, and at the end which quote is open and whether an escape is. */
function scan(
  text: string,
  dialect: Dialect,
  opened?: string,
): { spaced: boolean; open?: string; escaping: boolean } {
  let open = opened;
  let spaced = false;
  let index = 0;
  for (; index < text.length; index++) {
    const sign = text.charAt(index);
    if (sign === open) open = undefined;
    else if (sign === dialect.escapeChar && open !== dialect.strong) index++;
    else if (open !== undefined) continue;
    else if (sign === dialect.strong || sign === dialect.weak) open = sign;
    else if (/[ \t\n]/.test(sign)) spaced = true;
  }
  return { spaced, open, escaping: index > text.length };
}
