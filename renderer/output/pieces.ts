import type { Span } from './colours';
import { findPlaces, type PlaceInLine } from '../../shared/places';

export interface Piece extends Span {
  matched: boolean;
}

/** A run is a stretch of a line that is one link, or has none. */
export interface Run {
  link: PlaceInLine | undefined;
  pieces: Piece[];
}

const MAX_MATCHES_IN_LINE = 200;

/** A line is cut wherever a colour, a link or a match of the search starts or ends. */
export function cutLine(spans: readonly Span[], search: string): Run[] {
  const text = spans.map((span) => span.text).join('');
  const links = findPlaces(text);
  const matches = findMatches(text, search);
  const edges = [...links, ...matches].flatMap(({ start, end }) => [start, end]).sort((a, b) => a - b);
  const runs: Run[] = [];
  let at = 0;
  const covers = ({ start, end }: { start: number; end: number }): boolean => start <= at && at < end;
  for (const span of spans) {
    const spanEnd = at + span.text.length;
    while (at < spanEnd) {
      const end = Math.min(spanEnd, edges.find((edge) => edge > at) ?? spanEnd);
      const link = links.find(covers);
      if (runs.length === 0 || runs.at(-1)!.link !== link) runs.push({ link, pieces: [] });
      runs.at(-1)!.pieces.push({ ...span, text: text.slice(at, end), matched: matches.some(covers) });
      at = end;
    }
  }
  return runs;
}

function findMatches(text: string, search: string): { start: number; end: number }[] {
  if (!search) return [];
  // A pattern is used, since lower-casing changes the length of some letters.
  const pattern = new RegExp(search.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&'), 'giu');
  return [...text.matchAll(pattern)]
    .slice(0, MAX_MATCHES_IN_LINE)
    .map((match) => ({ start: match.index, end: match.index + match[0].length }));
}
