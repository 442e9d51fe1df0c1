import type { OutputHandlers } from '../../../shared/api/output';
import { AppError } from '../../../shared/errors';
import type { KnownJob } from '../../../shared/job';
import type { OutputPage } from '../../../shared/output';
import type { Problem } from '../../../shared/problem';
import { jobDirectory, readJob } from '../../jobs/job-store';
import { readPage, searchLogNear } from '../../jobs/log/log-reader';
import { findNewLines } from '../../jobs/history/new-lines';
import { linesOfLog, linesOfPages, type PlainLines, type ReadPage } from '../../jobs/log/plain-lines';
import { logText, noLogKept, pagedText } from '../../jobs/log/log-text';
import type { AppContext, Feature } from '../context';
import type { Workspaces } from '../workspaces/contract';
import { followLog } from './follow';
import { keepLogsPruned } from './retention';

export interface Output {
  /** Opens the user's editor at the problem. Rejects with a reason that the user can act on. */
  reveal(jobId: string, problem: Pick<Problem, 'file' | 'line' | 'column'>): Promise<void>;
}

export function startOutput(
  context: AppContext,
  { remoteOutput }: Pick<Workspaces, 'remoteOutput'>,
): Feature<OutputHandlers> & Output {
  const { inbox, paths, settings } = context;
  const stopPruning = keepLogsPruned(context);
  let stopFollowing: (() => void) | undefined;
  let search: AbortController | undefined;

  const directory = (jobId: string): string => jobDirectory(paths.jobs, jobId);
  const jobOf = (jobId: string): KnownJob | undefined => inbox.job(jobId) ?? readJob(paths.jobs, jobId);
  const remoteJob = (jobId: string): KnownJob | undefined => {
    const job = inbox.job(jobId);
    return job && remoteOutput.holds(job) ? job : undefined;
  };
  const page = (jobId: string, from: number, count: number): Promise<OutputPage | null> => {
    const remote = remoteJob(jobId);
    return remote ? remoteOutput.page(remote, from, count) : readPage(directory(jobId), from, count);
  };
  const wholeText = async (jobId: string): Promise<AsyncIterable<string>> => {
    if (!(await page(jobId, 0, 1))) throw noLogKept(jobId);
    return remoteJob(jobId)
      ? pagedText((from, count) => page(jobId, from, count))
      : logText(directory(jobId));
  };
  const reveal: Output['reveal'] = async (jobId, { file, line, column }) => {
    const job = jobOf(jobId);
    if (!job) throw new AppError('NOT_FOUND', `There is no job ${jobId}`);
    const { revealInEditor } = await import('../editor/reveal');
    await revealInEditor(
      job,
      { file, line, column },
      settings.current['editor.command'],
      await remoteOutput.locate(job, file),
    );
  };

  return {
    reveal,
    handlers: {
      readOutput: ({ jobId, from, count }) => page(jobId, from, count),
      searchOutput: ({ jobId, text, nearLine = 0 }) => {
        // Each key typed asks anew, and only the last answer is wanted.
        search?.abort();
        search = new AbortController();
        const remote = remoteJob(jobId);
        return remote
          ? remoteOutput.search(remote, text)
          : searchLogNear(directory(jobId), text, nearLine, search.signal);
      },
      findNewOutput: async ({ jobId }) => {
        const { lastPassId } = jobOf(jobId) ?? {};
        if (!lastPassId) return null;
        const remote = remoteJob(jobId);
        const pagesOf =
          (id: string): ReadPage =>
          (from: number, count: number) =>
            remote ? remoteOutput.page({ ...remote, id }, from, count) : readPage(directory(id), from, count);
        if (!(await pagesOf(lastPassId)(0, 1))) return null;
        const linesOf = (id: string): AsyncIterable<PlainLines> =>
          remote ? linesOfPages(pagesOf(id)) : linesOfLog(directory(id));
        return findNewLines(linesOf(jobId), linesOf(lastPassId));
      },
      followOutput: ({ jobId }) => {
        stopFollowing?.();
        stopFollowing =
          jobId === null ? undefined : followLog(context, jobId, remoteJob(jobId) !== undefined);
      },
      async failureReport({ jobId }) {
        const job = jobOf(jobOf(jobId)?.failedStep?.jobId ?? jobId);
        if (!job) throw new AppError('NOT_FOUND', `There is no job ${jobId}`);
        const { failureReport } = await import('./failure-report');
        return { text: await failureReport(job, (from, count) => page(job.id, from, count)) };
      },
      copyOutput: async ({ jobId }) => context.desktop.copyToClipboard(await wholeText(jobId)),
      saveOutput: async ({ jobId }) => {
        const job = jobOf(jobId);
        return context.desktop.saveAs(await wholeText(jobId), job ? `${job.project} ${job.label}` : 'output');
      },
      revealProblem: ({ jobId, ...problem }) => reveal(jobId, problem),
    },
    stop: () => {
      stopPruning();
      stopFollowing?.();
      search?.abort();
    },
  };
}
