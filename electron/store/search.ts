// What a search matches, in the app's inbox and in a journal alike.
import type { Content } from '../core/draft';

/** Of an agent's message, so much is searched. */
const SEARCHED_MESSAGE = 8_000;

/** Search ignores case, and how an accent was typed. SQLite's text functions stop at a NUL. */
function searchable(text: string): string {
  return text.toWellFormed().normalize().toLowerCase().replaceAll('ς', 'σ').replaceAll('\0', ' ');
}

export function haystackOf({ title, body, project, branch, machine, tag, detail, message }: Content): string {
  const parts = [title, body, project, branch, machine, tag, detail, message?.slice(0, SEARCHED_MESSAGE)];
  return searchable(parts.filter(Boolean).join('\n'));
}

/** The longest first, since it is likely the rarest. */
export function wordsOf(search = ''): string[] {
  return [...new Set(searchable(search).split(/\s+/).filter(Boolean))].sort((a, b) => b.length - a.length);
}
