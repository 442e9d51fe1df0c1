/* eslint-disable no-control-regex -- control characters are this file's subject */
import { LIMITS } from '../../../shared/limits';
import { truncate } from '../../../shared/text';
import { joinLines, splitBlock } from './line-buffer';

// ECMA-48's three forms. One that is never terminated ends with its line, so it cannot swallow the rest.
const CONTROL_STRING =
  /\x1bPtmux;(?:[^\x1b\n]+|\x1b\x1b)*(?:\x1b\\)?|\x1b[\]PX^_][^\x07\x1b\n]*(?:\x07|\x1b\\)?/;
const CONTROL_SEQUENCE = /\x1b\[[0-?]*[ -/]*[@-~]?/;
const SHORT_ESCAPE = /\x1b[ -/]*[0-~]?/;
const ESCAPE = new RegExp(`${CONTROL_STRING.source}|${CONTROL_SEQUENCE.source}|${SHORT_ESCAPE.source}`, 'g');

const CONTROL = /[\0-\x08\x0b-\x1f\x7f-\x9f]/;
const STRAY_CONTROLS = /[\0-\x07\x0b\x0c\x0e-\x1a\x1c-\x1f\x7f-\x9f]/g;
const COLOURS = /\x1b\[[\d;:]*m/g;
const COLOURS_AND_LINE_ENDS = /\x1b\[[\d;:]*m|\r(?=\n)/g;
const COLOUR = /^\x1b\[[\d;:]*m$/;
const ERASE = /^\x1b\[[012]?K$/;
const TO_LINE_START = /^\x1b\[[01]?G$/;
const FORWARD = /^\x1b\[(\d{0,3})C$/;
const MAX_FORWARD = 100;
// Stands for an erase while a line is worked out. No NUL of the job's is left by then.
const ERASED = '\0';

export function stripEscapes(text: string): string {
  return text.includes('\x1b') ? text.replace(ESCAPE, '') : text;
}

/** A line as its reader is to see it: its last state, its colours, and no other control. */
export function displayLine(raw: string): string {
  if (!CONTROL.test(raw)) return truncate(raw, LIMITS.line);
  return truncate(lastState(raw), LIMITS.line).replace(/\x1b(?:\[[\d;:]*)?…$/, '…');
}

/** The same without colours, and uncut. */
export function plainLine(raw: string): string {
  return CONTROL.test(raw) ? lastState(raw).replace(COLOURS, '') : raw;
}

/** Whole lines without colours. Most blocks have no other control, and are cleaned in one pass. */
export function plainText(block: string): string {
  if (!CONTROL.test(block)) return block;
  const uncoloured = block.replace(COLOURS_AND_LINE_ENDS, '');
  // GCC erases after each colour, which changes nothing unless a line is written over.
  const hasIdleErases = uncoloured.includes('\x1b[K') && !/\r|\x1b\[[01]?G/.test(uncoloured);
  const text = hasIdleErases ? uncoloured.replaceAll('\x1b[K', '') : uncoloured;
  return CONTROL.test(text) ? joinLines(splitBlock(text).map(plainLine)) : text;
}

/** Whole lines as their reader is to see them, uncut. */
export function shownText(block: string, keepColours: boolean): string {
  const text = block.replaceAll('\r\n', '\n');
  if (!CONTROL.test(text)) return text;
  return text
    .split('\n')
    .map(keepColours ? lastState : plainLine)
    .join('\n');
}

function lastState(raw: string): string {
  // Under a terminal, every line ends so.
  if (raw.endsWith('\r') && !CONTROL.test(raw.slice(0, -1))) return raw.slice(0, -1);
  const states = raw
    .replaceAll(ERASED, '')
    .replace(ESCAPE, (sequence) => {
      if (COLOUR.test(sequence)) return sequence;
      if (ERASE.test(sequence)) return ERASED;
      if (TO_LINE_START.test(sequence)) return '\r';
      const forward = FORWARD.exec(sequence);
      return forward ? ' '.repeat(Math.min(Number(forward[1] || 1), MAX_FORWARD)) : '';
    })
    .split('\r');
  const shown = states.findLast((state) => state.replace(COLOURS, '') !== '') ?? states.join('');
  const text = shown.replace(STRAY_CONTROLS, '');
  return text.includes('\b') ? applyBackspaces(text) : text;
}

function applyBackspaces(text: string): string {
  const kept: string[] = [];
  for (const [piece] of text.matchAll(/\x1b\[[\d;:]*m|[^]/gu)) {
    if (piece !== '\b') kept.push(piece);
    else kept.pop();
  }
  return kept.join('');
}
