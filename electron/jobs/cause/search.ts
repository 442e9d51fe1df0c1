import { z } from 'zod';
import { Job, JobId } from '../../../shared/job';
import { Findings, ofExplanation } from '../findings';
import { jobDirectory } from '../job-store';
import { joinLines, splitBlock } from '../log/line-buffer';
import { countNewlines } from '../log/log-format';
import { linesOfLog, type PlainLines } from '../log/plain-lines';
import { FileLocator } from '../matchers/locate';
import { CauseFinder } from './cause-finder';
import { knownLinesOf } from './passing-log';
import { CERTAINTIES, explain } from './explain';
import { takeReadAhead } from './read-ahead';

/** All that it takes to find the cause in some output, so that another process can do it. */
export const Search = z.strictObject({
  workspace: z.string(),
  cwd: z.string(),
  /** Output that is in memory. Beside a stored log, it stands in for what the cap removed. */
  held: z.array(z.strictObject({ text: z.string(), firstLine: z.int() })),
  stored: z.strictObject({ jobsRoot: z.string(), id: JobId }).optional(),
  lastPass: z.strictObject({ jobsRoot: z.string(), id: JobId, failedBytes: z.number() }).optional(),
  /** It is given once the job has ended. The problems are those of its matchers. */
  job: z.object(Job.shape).pick({ command: true, exitCode: true, signal: true, problems: true }).optional(),
});
export type Search = z.infer<typeof Search>;

export const SearchResult = z.strictObject({ findings: Findings, certainty: z.enum(CERTAINTIES).optional() });
export type SearchResult = z.infer<typeof SearchResult>;

export async function searchOutput({
  workspace,
  cwd,
  held,
  stored,
  lastPass,
  job,
}: Search): Promise<SearchResult> {
  const folderOf = ({ jobsRoot, id }: { jobsRoot: string; id: string }): string => jobDirectory(jobsRoot, id);
  const ahead = stored && (await takeReadAhead(stored.id, lastPass?.id));
  const finder =
    ahead?.finder ??
    new CauseFinder(lastPass && (await knownLinesOf(folderOf(lastPass), lastPass.failedBytes)));
  const log = ahead ? [ahead.log.end()] : stored ? withGapFilled(linesOfLog(folderOf(stored)), held) : held;
  const found = await explain(log, job?.command, job, {
    locator: new FileLocator(workspace, cwd),
    finder,
  });
  return { findings: ofExplanation(found, job?.problems ?? []), certainty: found?.certainty };
}

async function* withGapFilled(
  log: AsyncIterable<PlainLines>,
  held: PlainLines[],
): AsyncGenerator<PlainLines> {
  let end = 0;
  for await (const piece of log) {
    for (const { text, firstLine } of piece.firstLine > end ? held : []) {
      const lines = splitBlock(text);
      const from = Math.max(end, firstLine);
      if (from < Math.min(piece.firstLine, firstLine + lines.length))
        yield {
          text: joinLines(lines.slice(from - firstLine, piece.firstLine - firstLine)),
          firstLine: from,
        };
    }
    yield piece;
    end = piece.firstLine + countNewlines(piece.text);
  }
}
