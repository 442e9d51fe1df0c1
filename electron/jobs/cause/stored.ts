import type { Job } from '../../../shared/job';
import { formatPlace } from '../../../shared/places';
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
  const problem = job.problems.find(
    ({ file, line }) =>
      file &&
      [`${file}:${line} `, `${formatPlace({ file, line, column: null })} `].some((lead) =>
        cause.startsWith(lead),
      ),
  );
  const start = first ?? ((await readPage(0, 0))?.totalLines ?? 0) - around;
  const from = Math.max(0, start - around);
  const end = Math.min(last ?? start, start + MAX_CAUSE_LINES) + around + 1;
  const page = await readPage(from, Math.max(0, end - from));
  return {
    summary: cause,
    ...(problem && { file: problem.file, line: problem.line }),
    ...(first !== undefined && { lines: [first + 1, (last ?? first) + 1] }),
    ...(causeTool && { tool: causeTool }),
    excerpt: page?.lines.map(plainLine).join('\n') ?? '',
  };
}
