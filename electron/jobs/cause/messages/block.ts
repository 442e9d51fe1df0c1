// What stands below a message and belongs to it.
import { findOwnPlace, findPlace, type Place } from '../../../../shared/places';
import { ERROR_WORDS, WARNING_WORDS } from '../../matchers/severity';
import { causedBy, isBarePlace } from '../details';
import type { Finding } from '../finding';
import type { Line, LineWindow } from '../line-window';
import { ERROR_LABEL, namesError } from '../roles';

const MAX_BLOCK_LINES = 80;

const MAX_MESSAGE_LINES = 4;

export const SEVERITY = new RegExp(
  String.raw`^(?:(?:fatal|schwerwiegender) )?(?:(?<error>${ERROR_WORDS})|${WARNING_WORDS})(?: fatale?)?(?:\[(?<code>[\w/-]+)\]| (?<number>[A-Z]+\d+))?(?: ?[:：] *| +- +| {2,}|$)`,
  'i',
);

export const TRACEBACK = /^(?:\+ Exception Group )?Traceback \(most recent call last\):$/;

/** It points from a message to its place, as rustc and its imitators draw it. */
export const ARROW = /^(?:--> |[╭┌└,][-─]+ ?[[▸]?|─+▸)/;

const POINTER = /^(?:at |on |in |line \d|(?:File|Location|Origin): |❯ |>)/;

/** It introduces the error that another wraps, or the first of several. */
const WRAPPED = /^(?:(?:Caused by|\[cause\]): ?|\[errors\]: \[$|---> (?:\(Inner Exception #\d+\) )?)/;

const VAGUE = /^[A-Za-z ()]{1,40}$/;
const LABEL = /^[|│][ -]*\^[\^~]* (\S.*)/;

export type Reader = (line: Line, window: LineWindow) => Finding | undefined;

/** The place that a compiler gives on a line of its own, just under its message. */
export function pointerAmong(below: Line[]): Place | undefined {
  for (const [index, { text, role }] of below.entries()) {
    if (role === 'frame' && index === 0) return undefined;
    if (
      role === 'warning' ||
      role === 'passed' ||
      TRACEBACK.test(text) ||
      (role === 'text' && ERROR_LABEL.test(text))
    )
      return undefined;
    const place = role === 'frame' && below[index + 1]?.role === 'frame' ? undefined : findOwnPlace(text);
    if (place && (ARROW.test(text) || POINTER.test(text) || isBarePlace(text) || / \d+:\d+ {2}/.test(text)))
      return place;
    if (place || role === 'frame') return undefined;
  }
  return undefined;
}

/** The quoted source, the stack and whatever else is indented under a line. */
export function blockBelow(line: Line, window: LineWindow): Line[] {
  let [isGoStack, isReason, hasProperties] = [false, false, line.text.endsWith('] {')];
  // A message may have several lines above its stack.
  const message = window.below(
    line,
    MAX_MESSAGE_LINES,
    ({ role, text }) => role !== 'text' || namesError(text) || TRACEBACK.test(text),
  );
  const messageEnd =
    window.below(message.at(-1) ?? line, 1)[0]?.role === 'frame' ? (message.at(-1)?.number ?? 0) : 0;
  const block = window.below(line, MAX_BLOCK_LINES, ({ role, indent, text, number }) => {
    if (number <= messageEnd) return false;
    // Node prints an error's properties in braces after its stack, and among them the errors that it wraps.
    if (hasProperties && indent > line.indent) return false;
    hasProperties = role === 'frame' && text.endsWith(' {');
    isGoStack ||= text.startsWith('goroutine ');
    const followsCausedBy = isReason;
    isReason = text === 'Caused by:';
    if (role === 'passed' || role === 'verdict') return true;
    if (followsCausedBy || (indent > line.indent && !ERROR_LABEL.test(text) && role === 'advice'))
      return false;
    if (
      ['blank', 'frame', 'source'].includes(role) ||
      /^(?:Caused by|---> |\[signal )/.test(text) ||
      (isGoStack && /\)$|^created by/.test(text))
    )
      return false;
    return (
      indent <= line.indent || ERROR_LABEL.test(text) || (findPlace(text)?.start === 0 && !isBarePlace(text))
    );
  });
  return block.slice(0, block.findLastIndex(({ role }) => role !== 'blank') + 1);
}

/** A message that names nothing, such as "mismatched types", takes what is said under the quoted source. */
export function withLabel(message: string, block: Line[]): string {
  if (!VAGUE.test(message)) return message;
  const label = block.map(({ text }) => LABEL.exec(text)?.[1]).find(Boolean);
  return label && !message.includes(label) ? `${message}: ${label}` : message;
}

export function withRootCause(message: string, block: Line[]): string {
  const at = block.findLastIndex(({ text }) => WRAPPED.test(text));
  const root = block[at]?.text.replace(WRAPPED, '') || (at === -1 ? '' : block[at + 1]?.text);
  const own = message.replace(/^: ?/, '');
  return root && !own.includes(root) ? causedBy(own, root) : own;
}
