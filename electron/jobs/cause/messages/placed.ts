import { findOwnPlace, findPlace, type Place } from '../../../../shared/places';
import { completed, isProse, placeAmong } from '../details';
import type { Finding } from '../finding';
import type { Line, LineWindow } from '../line-window';
import { ERROR_LABEL, EXCEPTION, FAULT, namesError } from '../roles';
import { SEVERITY, type Reader, blockBelow, withLabel, withRootCause } from './block';

const MSBUILD_PROJECT = / \[[^\]]+(?:\.\w*proj(?:::[^\]]*)?|\w[\\/])\]$/;
/** In MSBuild's form a code need not have a number. */
const WORD_AS_CODE = /^(?<error>error) (?<code>[A-Z]+): /;

/** A line that starts with its place, perhaps after a label or the name of its program. */
export const readPlaced: Reader = (line, window) => {
  if (line.role !== 'text' && line.role !== 'warning' && line.role !== 'verdict') return undefined;
  const place = findPlace(line.text);
  const lead = place && line.text.slice(0, place.start);
  if (
    !place ||
    !/^(?:[\w.+-]+: ?|In |File "|❌ +|ERROR(?:\[\w+\])? in |(?:error|Error|ERROR):? (?:[-•] )?|-- (?:\[\w+\] )?[\w ]*Error: )?$/.test(
      lead ?? '',
    )
  )
    return undefined;
  const rest = line.text
    .slice(place.end)
    .replace(/^:in [`'].*?':/, '')
    .replace(/^(?:[\s:,]|[-•] )+/, '');
  const severity = SEVERITY.exec(rest) ?? WORD_AS_CODE.exec(rest);
  const said = rest.slice(severity?.[0].length ?? 0);
  const block = blockBelow(line, window);
  const isError =
    Boolean(severity?.groups?.error) ||
    /\berror\b|^e:|❌/i.test(lead ?? '') ||
    (!severity && line.labels.level === 'error');
  const isWarning = !isError && line.role === 'warning';
  const found = {
    place,
    code: severity?.groups?.code ?? severity?.groups?.number,
    first: line.number,
    last: block.at(-1)?.number ?? line.number,
  };

  if (/[A-Za-z\u00c0-\uffff]/.test(said.replace(/^\[[\w, -]+\]$/, '')) && !said.endsWith('━')) {
    if (
      /^(?:In |in |note|required (?:from|by)|instantiated|recipe for)/.test(said) ||
      (line.role === 'verdict' && (!isError || /\(Exit \d|exited with code/.test(said)))
    )
      return undefined;
    const message = withLabel(
      completed(said.replace(MSBUILD_PROJECT, ''), line, window.below(line, 6)),
      block,
    );
    if (isWarning) return { kind: 'warning', bonus: 6, message, ...found };
    if (isError)
      return {
        kind: 'diagnostic',
        message,
        ...found,
        place: findOwnPlace(line.text) ?? instantiatedAt(line, window) ?? place,
      };
    if (block.some(({ role }) => role === 'frame') || EXCEPTION.test(said))
      return {
        kind: 'crash',
        message,
        ...found,
        place: findOwnPlace(line.text) ?? placeAmong(block),
      };
    return { kind: 'lint', bonus: FAULT.test(said) || ERROR_LABEL.test(said) ? 10 : 0, message, ...found };
  }
  return isWarning ? undefined : readUnderPlace(line, place, isError, window);
};

/** An error within a library's template is the fault of the line that used it. */
function instantiatedAt(line: Line, window: LineWindow): Place | undefined {
  const above = window.above(line, 3).find(({ text }) => text.endsWith('required from here'));
  return above && findOwnPlace(above.text);
}

/** The place stands alone, above a quote of the source and the message. */
function readUnderPlace(line: Line, place: Place, isError: boolean, window: LineWindow): Finding | undefined {
  const below = window.below(line, 8, ({ text }) => findPlace(text)?.start === 0);
  const first = below.find(isProse);
  if (first && /^[!i] /.test(first.text))
    return { kind: 'warning', message: first.text.slice(2), place, first: line.number, last: first.number };
  const marked =
    below.find(({ text }) => /^\^[-^]* \w+ \(error\)/.test(text)) ??
    below.find(({ text, role }) => (role === 'text' && namesError(text)) || /^\^[-^]* \w/.test(text));
  const said = isError ? (first ?? marked) : marked;
  if (!said || (!isError && !findOwnPlace(line.text))) return undefined;
  const stack = blockBelow(said, window);
  return {
    kind: stack.some(({ role }) => role === 'frame') && !isError ? 'crash' : 'diagnostic',
    message: withRootCause(
      completed(said.text.replace(/^(?:\^[-^]*|[×✖]) /, ''), said, window.below(said, 6)),
      stack,
    ),
    place,
    messageLine: said.number,
    first: line.number,
    last: stack.at(-1)?.number ?? said.number,
  };
}
