// A message that is known by its words, since no place leads it.
import { findOwnPlace, findPlace, type Place, type PlaceInLine } from '../../../../shared/places';
import { completed, isProse, placeAmong } from '../details';
import type { Finding } from '../finding';
import type { Line, LineWindow } from '../line-window';
import { MAX_DETAIL_LINES } from '../report';
import { ERROR_LABEL, EXCEPTION, FAULT, namesError, PANIC, PANIC_HEADING, TROUBLE } from '../roles';
import {
  TRACEBACK,
  ARROW,
  SEVERITY,
  type Reader,
  pointerAmong,
  blockBelow,
  withLabel,
  withRootCause,
} from './block';

const FAILURE_HEADING =
  /^\W*(?:Issues|Errors|Problems|Violations|Failures|Fail(?:ed|ing) \w+|The following .*\b(?:failed|errors?|problems?|issues|unmet)\b.*:)\W*$/i;
const USAGE = /^(?:usage|synopsis|options|commands|flags)(?::|$)/i;

const DIFF = /^(?:diff (?:--git|-\w+) |Diff in |--- \S+(?:\t|\.orig)|--- (?:a|old)\/|@@ -\d)/;

/** Only a compiler or a build tool numbers its errors so, as in `error TS5083:`. */
const CODED_ERROR = /\berror(?: [A-Z]{1,4}\d{3,5}|\[E\d+\]) ?: /;

/** Rust runs each test in a thread of that test's name. */
const THREAD = /^thread '(.+?)'/;

const CMAKE_HEADING = /^CMake Error at \S+(?: \(\w+\))?:$/;

const PROGRAM_SAYS = /^[\w./+-]+: \S/;

export const readSentence: Reader = (line, window) => {
  const { text, role, labels, number } = line;
  const alone = { message: text, first: number, last: number };
  if (DIFF.test(text)) return readDiff(line, window);
  // What a program prints after a wrong option says nothing of it.
  if (USAGE.test(text))
    return { kind: 'verdict', ...alone, last: blockBelow(line, window).at(-1)?.number ?? number };
  const item = FAILURE_HEADING.test(text) && firstItem(window.below(line, 4));
  if (item) return readMessageOfList(line, item);
  if (role === 'verdict')
    return {
      kind: 'verdict',
      bonus: EXCEPTION.test(text) ? 16 : 0,
      ...alone,
      message: text.replace(/:$/, ''),
    };
  if (role !== 'text' && role !== 'warning') return undefined;

  const below = window.below(line, 8);
  const [next] = below;
  const hasArrow = next !== undefined && ARROW.test(next.text) && findPlace(next.text) !== undefined;
  if (role === 'warning' || (hasArrow && text.startsWith('! '))) return readWarning(line, below, window);
  const isThrown =
    EXCEPTION.test(text) ||
    (next?.role === 'frame' &&
      !TRACEBACK.test(text) &&
      !/^(?:File|In file|Stack)/.test(next.text) &&
      !text.endsWith(':'));
  const isError =
    isThrown || hasArrow || ERROR_LABEL.test(text) || (line.indent === 0 && /^! [A-Z]/.test(text));
  const isNamed = namesError(text);
  const namesFault = FAULT.test(text);
  const own = findOwnPlace(text);
  const isPlaced = own !== undefined && / line \d+\b/.test(text);
  if (!isError && !namesFault && !isPlaced && labels.level !== 'error' && !TROUBLE.test(text))
    return undefined;

  const block = isError || namesFault ? blockBelow(line, window) : [];
  const hasStack = block.some((each) => each.role === 'frame');
  const pointer = (isError || namesFault) && !(isThrown && hasStack) ? pointerAmong(below) : undefined;
  const place =
    own ?? pointer ?? (hasStack ? placeAmong(block) : isThrown ? frameAbove(line, window) : undefined);
  const severity = pointer ? SEVERITY.exec(text) : null;
  const message = withRootCause(said(text.slice(severity?.[0].length ?? 0) || text, own, line, below), block);
  const found = {
    ...alone,
    message,
    ...(place && { place }),
    last: isError || hasStack ? (block.at(-1)?.number ?? number) : number,
  };

  if (isError && (pointer || CODED_ERROR.test(text)))
    return { kind: 'diagnostic', ...found, message: withLabel(message, block), code: severity?.groups?.code };
  if ((isError || namesFault) && (hasStack || PANIC.test(text)))
    return { kind: 'crash', bonus: isNamed ? 0 : -8, ...found, name: THREAD.exec(text)?.[1] };
  if (isError) return { kind: 'error', bonus: (place ? 8 : 0) + (namesFault ? 3 : 0), ...found };
  const bonus = (place ? 8 : 0) + (PROGRAM_SAYS.test(text) ? 6 : 0) + (labels.level === 'info' ? -12 : 0);
  if (labels.level === 'error') return { kind: 'error', bonus: bonus + (namesFault ? 0 : -8), ...found };
  return {
    kind: namesFault ? 'fault' : 'trouble',
    bonus: bonus + (text.endsWith(':') ? 4 : 0) + (!namesFault && /\bFAIL/.test(text) ? 12 : 0),
    ...found,
  };
};

/** A line with others indented under it is a subheading. */
function firstItem(below: Line[]): Line | undefined {
  const [first, second] = below.filter((each) => each.role === 'text' && isProse(each));
  const item = first && second && second.indent > first.indent ? second : first;
  return item?.text.includes(' ') ? item : undefined;
}

/** A program's own list of what failed outranks what it logged on the way. */
function readMessageOfList(heading: Line, item: Line): Finding {
  const place = findOwnPlace(item.text);
  const message = `${heading.text.replace(/^\W+|\W+$/g, '')}: ${item.text}`;
  // The item is left to be read too, since it may say more in a form of its own.
  return {
    kind: 'listed',
    message,
    ...(place && { place }),
    first: heading.number,
    last: heading.number,
    messageLine: item.number,
  };
}

/** A warning is the cause where warnings are not allowed. Its block may quote words such as "error". */
function readWarning(line: Line, below: Line[], window: LineWindow): Finding {
  const place = pointerAmong(below);
  const last = line.labels.level ? line : (blockBelow(line, window).at(-1) ?? line);
  const bonus = place || FAULT.test(line.text) || TROUBLE.test(line.text) ? 6 : 0;
  return {
    kind: 'warning',
    bonus,
    message: line.text,
    ...(place && { place }),
    first: line.number,
    last: last.number,
  };
}

function frameAbove(line: Line, window: LineWindow): Place | undefined {
  return placeAmong(window.above(line, 3).filter(({ role }) => role === 'frame'));
}

/** A formatter that only checks shows what it would change. */
const readDiff: Reader = (line, window) => {
  const hunks = window.below(
    line,
    MAX_DETAIL_LINES,
    ({ text, indent }) => indent === 0 && !/^(?:$|[-+@\\]|index |new file)/.test(text),
  );
  const place = findPlace(line.text);
  return {
    kind: 'diff',
    message: line.text.replace(/:$/, ''),
    ...(place && { place }),
    first: line.number,
    last: hunks.at(-1)?.number ?? line.number,
  };
};

/** Leaves out what only introduces the message, and a place that the summary already starts with. */
function said(text: string, place: PlaceInLine | undefined, line: Line, below: Line[]): string {
  const bare = text
    .replace(/ -> \[Help \d\]$/, '')
    .replace(/^\[(\w*Error\b.*)\] \{$/, '$1')
    .replace(
      /^(?:\^+ |[✘✖×Xx] (?:\[ERROR\] )?|Exception in thread ".*?" |Unhandled exception\. |'\S+\.dart': |E {2,})/,
      '',
    );
  const onlyIntroduces = place && (PANIC_HEADING.test(bare) || CMAKE_HEADING.test(bare));
  const first = onlyIntroduces && below.slice(0, 4).find(isProse);
  if (first) return completed(first.text, first, below.slice(below.indexOf(first) + 1));
  return completed(bare.replace(/^-- (.*ERROR) -+ (\S+)$/, '$1 in $2:'), line, below);
}
