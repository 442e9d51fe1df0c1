// A message often goes on in the lines below it.
import { truncate } from '../../../shared/text';
import type { Line } from './line-window';
import { anyOf } from './patterns';
import { CALL_DETAIL } from './roles';
import { findOwnPlace, findPlace, type Place } from '../../../shared/places';

const VALUE = anyOf(
  'i',
  /^(?:[#E] +)?(?:expected|received|actual|got|want|left|right|but was|but got|with expansion|evaluated|found|required|symbol|what\(\))(?: \w+)? *: +\S/,
  CALL_DETAIL,
);
const DIFF_HEADER = /^(?:[-+]{3} |@@|[-+] (?:expected|actual|Expected|Received)\b)/;
const MAX_WRAPPER = 140;
const WRAPPED_AT = 60;
const MAX_CONTINUATIONS = 2;

export function isBarePlace(text: string): boolean {
  const place = findPlace(text);
  return (
    place !== undefined &&
    !/[A-Za-z]{3}.* .*[A-Za-z]/.test(text.slice(0, place.start) + text.slice(place.end))
  );
}

/** The line has words of its own, unlike a frame, a rule or a place. */
export function isProse(line: Line): boolean {
  return ['text', 'verdict'].includes(line.role) && !DIFF_HEADER.test(line.text) && !isBarePlace(line.text);
}

/** Completes a message: a heading takes the line below it, a wrapped sentence its end, a comparison its values. */
export function completed(message: string, line: Line, below: Line[]): string {
  const values = valuesAmong(below.slice(0, 5));
  if (values.length > 0)
    return `${message.replace(/[:;.]$/, '')} (${values.map(({ text }) => text.replace(/^(?:[#E]|\*{3}) +/, '')).join(', ')})`;

  const compared = /\bvalues:$/.test(message) ? operandsOf(line, below) : [];
  if (compared.length === 2) return `${message} ${compared.join(' and ')}`;

  if (/\bline \d+, column \d+:$/.test(message)) return message.slice(0, -1);
  let [text, last, rest] = [message, line, below];
  for (let count = 0; count < MAX_CONTINUATIONS; count++) {
    // Gradle and DNF give the reason for a failure as an item under it.
    const hasReason =
      count === 0 &&
      /^(?:>|- nothing|- package) /.test(rest[0]?.text ?? '') &&
      (rest[0]?.indent ?? 0) > last.indent &&
      !/^> ?\d/.test(rest[0]?.text ?? '');
    const isHeading =
      /(?::|\bbut (?:was|got)| Panicked)$/.test(text) ||
      (/:\d+$/.test(text) && (rest[0]?.indent ?? 0) > last.indent && rest[0]?.role === 'text');
    const next =
      isHeading && !hasReason
        ? rest
            .slice(0, 4)
            .find((each) => isProse(each) || (/^[-[{(<]*\d/.test(each.text) && !/[|│]/.test(each.text)))
        : rest[0];
    const isWrapped =
      next?.indent === last.indent &&
      last.indent > 0 &&
      last.text.length >= WRAPPED_AT &&
      last.text.length <= 80 &&
      /[\w,"]$/.test(text) &&
      /^["a-z]\w* \w/.test(next.text) &&
      next.role === 'text';
    if (!next || !(isHeading || isWrapped || hasReason)) break;
    [text, last, rest] = [
      `${hasReason ? text.replace(/[.:]?$/, ':') : text} ${next.text.replace(/^(?:[-*>!]|E ) +/, '')}`,
      next,
      rest.slice(rest.indexOf(next) + 1),
    ];
  }
  return text.replace(/:$/, '');
}

/** Those below the next placed message are that message's. */
function valuesAmong(below: Line[]): Line[] {
  const values = below.filter(({ text }) => VALUE.test(text)).slice(0, 2);
  if (values.length === 0) return values;
  const next = below.find(
    ({ text, role }) => role === 'text' && findPlace(text)?.start === 0 && !isBarePlace(text),
  );
  return next ? values.filter(({ number }) => number < next.number) : values;
}

/** Each operand of a comparison is indented under its heading, and what it came to further still. */
function operandsOf(heading: Line, below: Line[]): string[] {
  const operands: string[] = [];
  for (const { text, indent } of below) {
    if (indent <= heading.indent) break;
    operands.push(indent > below[0]!.indent ? `${operands.pop()} (${text})` : text);
  }
  return operands;
}

/** The first place in the user's own code. A frame or a pointer outranks a place that a message mentions. */
export function placeAmong(lines: Line[], innermostLast = false): Place | undefined {
  let [alone, mentioned]: (Place | undefined)[] = [];
  for (const line of innermostLast ? lines.toReversed() : lines) {
    const place = /^>? ?\d+ ?[|│]/.test(line.text) ? undefined : findOwnPlace(line.text);
    if (!place || line.role === 'warning') continue;
    if (line.role === 'frame') return place;
    if (place.start > 0 && !isBarePlace(line.text)) mentioned ??= place;
    else if (innermostLast) return place;
    else alone ??= place;
  }
  return alone ?? mentioned;
}

/** An exception that wraps another says little without it. */
export function causedBy(message: string, root: string): string {
  return `${truncate(message, MAX_WRAPPER)}, caused by ${root}`;
}
