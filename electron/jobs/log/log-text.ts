// A whole log as text for a person: what Copy, Save and the `output` command give.
import { AppError } from '../../../shared/errors';
import { omissionNotice, type OutputPage } from '../../../shared/output';
import { MAX_PAGE_LINES } from '../../../shared/protocol/extension';
import { LineBuffer, MAX_WHOLE_LINE } from './line-buffer';
import { streamLog } from './log-reader';
import { shownText } from './terminal-text';

export function noLogKept(jobId: string, gap = false): AppError {
  const why = gap ? 'it ran while its server was out of reach' : 'it left none, or its log was removed';
  return new AppError('NOT_FOUND', `No output is kept for job ${jobId}: ${why}`);
}

/** From a log on this machine, with its lines uncut. */
export async function* logText(directory: string, keepColours = false): AsyncGenerator<string> {
  const lines = new LineBuffer(MAX_WHOLE_LINE);
  for await (const bytes of streamLog(directory)) yield shownText(lines.push(bytes), keepColours);
  yield shownText(lines.end(), keepColours).slice(0, -1);
}

/** From a log that can only be paged through, as far as it went when the first page was read. */
export async function* pagedText(
  read: (from: number, count: number) => Promise<OutputPage | null>,
  keepColours = false,
): AsyncGenerator<string> {
  for (let from = 0, end = Infinity; from < end;) {
    const page = await read(from, MAX_PAGE_LINES);
    if (!page?.lines.length) return;
    end = Math.min(end, page.totalLines);
    const { omitted, lines } = page;
    const gap =
      omitted && omitted.from + omitted.count > from && omitted.from < from + lines.length && omitted;
    const kept = gap ? lines.slice(0, Math.max(0, gap.from - from)) : lines;
    yield shownText(kept.map((line) => `${line}\n`).join(''), keepColours);
    if (gap) yield `${omissionNotice(gap.count)}\n`;
    from = gap ? gap.from + gap.count : from + lines.length;
  }
}
