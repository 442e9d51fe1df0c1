import { completed, isProse, placeAmong } from './details';
import type { Finding, Kind } from './finding';
import type { Line, LineWindow } from './line-window';
import { withRootCause } from './messages/block';
import { findOwnPlace, findPlace, type Place } from '../../../shared/places';
import { oneLine, truncate } from '../../../shared/text';
import { anyOf } from './patterns';
import {
  ASSERTION,
  ERROR_LABEL,
  EXCEPTION,
  FAULT,
  hasPassed,
  namesError,
  PANIC_HEADING,
  roleOf,
} from './roles';
import { BRIEF_REPORT_CLUES, FULL_REPORT_CLUES, REPORT_FORMATS, type ReportFormat } from './report-formats';

export const MAX_DETAIL_LINES = 300;
const MAX_PLAIN_DETAIL_LINES = 60;
const MAX_LINES_TO_MESSAGE = 30;
const MAX_NAME = 160;
const MAX_TITLE_LINES = 6;

const REPORT_CLUE = anyOf('', ...FULL_REPORT_CLUES, ...BRIEF_REPORT_CLUES);

/** Most lines open no report, and one pattern says so sooner than all in turn. Each format has one group. */
const OPENS_REPORT = anyOf(
  '',
  ...REPORT_FORMATS.map(({ opens }) => `(?:${opens.source.replace(/\(\?<\w+>/g, '(?:')})()`),
);

/** These only introduce a message. */
const LEAD_IN =
  /^(?:Error Message:|Message:|Failure\/Error:.*|Traceback \(.*|Error Trace:.*|Reason:$|(?:\S+|unknown file): Failure$|(?:failureType|duration_ms|type|location|operator|name|code): .*|error: '\d+ subtests? failed'|(?:error|stack): [|>]-?|Expected$|(?:stdout|stderr) ─+)$/;

/** A value's address tells nothing, and differs in each run. */
const ADDRESS = /^<.* 0x\w+>:$/;

/** The number of the first format of report that a line opens, or -1. */
export function formatOf(text: string): number {
  const match = REPORT_CLUE.test(text) && OPENS_REPORT.exec(text);
  return match && !hasPassed(text) ? match.indexOf('', 1) - 1 : -1;
}

/** The failed test that this line names, with its message and its place. */
export function readReport(line: Line, window: LineWindow, isInFailureList: boolean): Finding | undefined {
  const first = formatOf(line.text);
  for (const format of first === -1 ? [] : REPORT_FORMATS.slice(first)) {
    const opening = format.opens.exec(line.text);
    if (!opening || (format.brief && line.role !== 'text')) continue;
    const isListed = isInFailureList && /^\d/.test(line.text);
    const report = read(
      isListed ? { ...format, ambiguous: false } : format,
      line,
      opening.groups ?? {},
      window,
    );
    if (report) return report;
  }
  return undefined;
}

function read(
  format: ReportFormat,
  line: Line,
  opening: Record<string, string | undefined>,
  window: LineWindow,
): Finding | undefined {
  const all = detailsOf(format, line, window);
  if (format.messageLast && all.length === MAX_DETAIL_LINES) return undefined;
  const title = opening.name ?? titleAbove(format, line, window) ?? markedTitle(format, all);
  const { name, details } = titleOf(title, line, all, format);
  const said = opening.message ? { text: opening.message, isFailure: true } : messageAmong(details, format);
  const isSure = said?.isFailure || details.some(({ role }) => role === 'frame');
  if (format.ambiguous && !isSure && !(name && format.tool === 'minitest')) return undefined;
  const own = format.brief && !isSure ? undefined : said?.text;
  const message = own && EXCEPTION.test(own) ? withRootCause(own, details) : own;
  if (!name && !message) return undefined;

  const last = details.findLast(({ text }) => text !== '') ?? line;
  const frames = format.innermostLast
    ? details.filter(({ text }) => !/^[E>] /.test(text))
    : details.filter(({ text }) => !text.startsWith('location: '));
  const messageAt = format.placeBelowMessage ? frames.findIndex(({ text }) => format.message?.test(text)) : 0;
  const place =
    placeAmong(frames.slice(Math.max(0, messageAt)), format.innermostLast) ??
    findOwnPlace(line.text) ??
    placeAmong(all) ??
    (name && !message ? placeOfRepeat(name, line, window) : undefined);
  return {
    kind: kindOf(format, message),
    // A runner that names a test in its own way is surer than a word such as FAIL.
    ...(!message && !format.brief && !format.kind && { bonus: 2 }),
    message: (message ? [name && shortName(name), message] : [line.text, errorBelow(line, window)])
      .filter(Boolean)
      .join(': '),
    ...(name && !message && { name }),
    ...(place && { place }),
    ...(format.tool && { tool: format.tool }),
    first: Math.min(line.number, all[0]?.number ?? Infinity),
    last: Math.max(line.number, last.number),
  };
}

function kindOf({ kind, brief }: ReportFormat, message: string | undefined): Kind {
  if (kind) return roleOf(message ?? '') === 'verdict' ? 'verdict' : kind;
  if (!message) return 'testName';
  return brief ? 'testWithMessage' : 'testReport';
}

function titleAbove(format: ReportFormat, line: Line, window: LineWindow): string | undefined {
  const { titleAbove: rule } = format;
  const between = rule && window.above(line, MAX_PLAIN_DETAIL_LINES, ({ text }) => rule.test(text));
  return between && window.above(between.at(-1) ?? line, 2)[1]?.text;
}

function markedTitle({ titleMark }: ReportFormat, details: Line[]): string | undefined {
  const title = titleMark && details.slice(0, MAX_TITLE_LINES).find(({ text }) => titleMark.test(text));
  return title && oneLine(title.text.replace(titleMark, ''));
}

/** An error that follows a failed test's name is most likely its own, unless a test passes right after it. */
function errorBelow(line: Line, window: LineWindow): string | undefined {
  const below = window.below(line, MAX_TITLE_LINES, ({ text }) => formatOf(text) !== -1);
  if (below.some(({ role }) => role === 'passed')) return undefined;
  return below.find(({ role, text }) => role === 'text' && namesError(text))?.text;
}

/** A runner whose reports have no mark of their own still heads each with the test's name. */
function placeOfRepeat(name: string, line: Line, window: LineWindow): Place | undefined {
  const before = window.below(line, MAX_PLAIN_DETAIL_LINES, ({ text }) => text === name);
  const [heading] = window.below(before.at(-1) ?? line, 1);
  return heading?.text === name ? placeAmong(window.below(heading, MAX_TITLE_LINES)) : undefined;
}

function detailsOf(
  { opens, closes, since, brief, innermostLast, messageLast, sharesDetails }: ReportFormat,
  line: Line,
  window: LineWindow,
): Line[] {
  const alike = sharesDetails ? window.below(line, MAX_DETAIL_LINES, ({ text }) => !opens.test(text)) : [];
  const below = window.below(
    alike.at(-1) ?? line,
    innermostLast || messageLast ? MAX_DETAIL_LINES : MAX_PLAIN_DETAIL_LINES,
    (next) => {
      if (next.text === '') return closes?.test('');
      if (hasPassed(next.text) || opens.test(next.text) || closes?.test(next.text)) return true;
      return brief ? next.indent <= line.indent : next.indent < Math.min(line.indent, 2) && !closes;
    },
  );
  if (!since || below.some(({ text }) => text !== '')) return below;
  // Go lists a test's subtests under it, and what they logged above it.
  const parents = window.above(
    line,
    MAX_PLAIN_DETAIL_LINES,
    (each) => !(line.indent > 0 && /^--- /.test(each.text)),
  );
  const name = opens.exec(line.text)?.groups?.name ?? '';
  const above = window.above(parents.at(-1) ?? line, MAX_PLAIN_DETAIL_LINES).reverse();
  const named = above.findLastIndex(({ text }) => since.test(text) && text.endsWith(` ${name}`));
  const [next] = window.below(line, 1);
  if (named === -1 && next && next.indent > line.indent && opens.test(next.text)) return [];
  const own = above.slice((named === -1 ? above.findLastIndex(({ text }) => since.test(text)) : named) + 1);
  const end = own.findIndex(({ text }) => since.test(text));
  const printed = end === -1 ? own : own.slice(0, end);
  // A framework within the test, such as Ginkgo, may have given a report of its own.
  return printed.some(({ text }) => REPORT_FORMATS[formatOf(text)]?.tool) ? [] : printed;
}

/** Mocha spreads a title over several lines, and Minitest puts it under the word "Failure". */
function titleOf(
  name: string | undefined,
  line: Line,
  details: Line[],
  { tool }: ReportFormat,
): { name?: string; details: Line[] } {
  if (tool === 'minitest' && !name) {
    const title = /^(\S+#.+?)(?: \[.*\])?:$/.exec(details[0]?.text ?? '')?.[1];
    return title ? { name: title, details: details.slice(1) } : { details: [] };
  }
  if (tool || !name || name.endsWith(':')) return { name: name?.replace(/:$/, ''), details };
  const lines = details.slice(0, MAX_TITLE_LINES);
  const end = lines.findIndex(({ text }) => text.endsWith(':'));
  const title = lines.slice(0, end + 1);
  const isTitle =
    end !== -1 &&
    title.every(
      (each, index) =>
        each.indent > (title[index - 1]?.indent ?? line.indent + 3) && !EXCEPTION.test(each.text),
    );
  if (!isTitle) return { name, details };
  return {
    name: [name, ...title.map(({ text }) => text)].join(' ').slice(0, -1),
    details: details.slice(end + 1),
  };
}

function messageAmong(
  details: Line[],
  format: ReportFormat,
): { text: string; isFailure: boolean } | undefined {
  const from = (line: Line, text: string, isFailure: boolean): { text: string; isFailure: boolean } => ({
    text: completed(withoutPlace(text), line, details.slice(details.indexOf(line) + 1)),
    isFailure,
  });
  for (const line of format.message ? details : []) {
    const text = format.message?.exec(line.text)?.groups?.message;
    if (!text) continue;
    const rest = continuationOf(details.slice(details.indexOf(line) + 1), format.continues);
    if (rest) return { text: `${text} ${rest}`, isFailure: true };
    return from(line, text.replace(/^'(.*)'$/, '$1'), true);
  }
  // What follows a panic's place is its message, whatever the test printed before.
  const panic = details.findIndex(({ text }) => PANIC_HEADING.test(text));
  const searched = details.slice(panic + 1, format.innermostLast ? undefined : panic + MAX_LINES_TO_MESSAGE);
  const isMessage = (line: Line): boolean =>
    !LEAD_IN.test(line.text) && !PANIC_HEADING.test(line.text) && isProse(line);
  const first = searched.find(isMessage);
  if (!first) return undefined;
  const tells = ({ text }: Line): boolean =>
    ERROR_LABEL.test(text) || ASSERTION.test(text) || FAULT.test(text);
  const hasLeadIn =
    panic !== -1 ||
    details
      .slice(0, details.indexOf(first))
      .some(({ text }) => /^(?:Error Message|Message|Failure\/Error):|: Failure$/.test(text));
  if (hasLeadIn) return from(first, first.text, true);
  if (!format.innermostLast && tells(first) && !/^[✖✗✘×] /.test(first.text))
    return from(first, first.text, true);
  const near = searched.filter(isMessage).slice(0, format.innermostLast ? undefined : 8);
  const told = near.find(({ text }) => EXCEPTION.test(text)) ?? near.find(tells);
  return from(told ?? first, (told ?? first).text, told !== undefined);
}

function continuationOf(below: Line[], most = 0): string {
  const texts = below.slice(0, most).map(({ text }) => text);
  const end = texts.findIndex((text) => text === '' || text === '{' || findPlace(text));
  return (end === -1 ? texts : texts.slice(0, end)).filter((text) => !ADDRESS.test(text)).join(' ');
}

function withoutPlace(text: string): string {
  const place = findPlace(text);
  return (place?.start === 0 && text.slice(place.end).replace(/^[:\s]+/, '')) || text;
}

/** Leaves out a place and a test's data, since the message needs room too. */
function shortName(name: string): string {
  const bare = name
    .replace(/^(?:\[\w+\] › )?\S+:\d+:\d+ › /, '')
    .replace(/ with data set (#\d+|".*?") \(.*/, ' with data set $1');
  return truncate(bare, MAX_NAME);
}
