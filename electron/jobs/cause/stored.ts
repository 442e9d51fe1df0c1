import type { Job } from '../../../shared/job';
import { causePrefix, type Place } from '../../../shared/places';
import type { ReadPage } from '../log/plain-lines';
import { plainLine } from '../log/terminal-text';

const MAX_CAUSE_LINES = 80;

/** A cause as `explain --json` prints it. Lines of the log count from 1. */
export interface ShownCause {
  summary: string;
  file?: string;
  line?: number;
  lines?: [number, number];
  tool?: string;
}

/** Line 0 stands for a whole file. */
export function shownPlace(place: Place | undefined): Pick<ShownCause, 'file' | 'line'> {
  return place ? { file: place.file, ...(place.line > 0 && { line: place.line }) } : {};
}

/**
 * The cause that was found when the job failed, with its lines and `around` more on each side.
 * Where no line is to blame, the excerpt is the end of the log.
 */
export async function explainJob(
  job: Job,
  readPage: ReadPage,
  around = 15,
): Promise<(ShownCause & { excerpt: string }) | undefined> {
  const { cause, causeLine: first, causeEndLine: last = first, causeTool } = job;
  if (cause === undefined) return undefined;
  const problem = job.problems.find((each) => each.file && cause.startsWith(causePrefix(each)));
  const start = first ?? ((await readPage(0, 0))?.totalLines ?? 0) - around;
  const from = Math.max(0, start - around);
  const end = Math.min(last ?? start, start + MAX_CAUSE_LINES) + around + 1;
  const page = await readPage(from, Math.max(0, end - from));
  return {
    summary: cause,
    ...shownPlace(problem),
    ...(first !== undefined && { lines: [first + 1, (last ?? first) + 1] }),
    ...(causeTool && { tool: causeTool }),
    excerpt: page?.lines.map(plainLine).join('\n') ?? '',
  };
}
