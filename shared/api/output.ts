import { z } from 'zod';
import { JobId } from '../job';
import { LIMITS } from '../limits';
import { OutputMatches, OutputPage } from '../output';
import { MAX_PAGE_LINES } from '../protocol/extension';
import { call, Done, LOCAL, USER, WINDOW, type Handlers } from './table';

const OfJob = z.strictObject({ jobId: JobId });

export const outputCalls = {
  /** Null when the job has no log, or no longer has. */
  readOutput: call(
    LOCAL,
    OfJob.extend({ from: z.int().min(0), count: z.int().min(0).max(MAX_PAGE_LINES) }),
    OutputPage.nullable(),
  ),
  searchOutput: call(
    USER,
    OfJob.extend({ text: z.string().min(1).max(LIMITS.title), nearLine: z.int().min(0).optional() }),
    OutputMatches,
  ),
  /** The lines that the same task's last passing log did not have. Null when that log is not kept. */
  findNewOutput: call(USER, OfJob, OutputMatches.nullable()),
  /** The job whose growth the window hears of, as `output` pushes. Null for none. */
  followOutput: call(WINDOW, z.strictObject({ jobId: JobId.nullable() }), Done),
  /** A failed job in words for a coding agent. */
  failureReport: call(WINDOW, OfJob, z.strictObject({ text: z.string() })),
  copyOutput: call(WINDOW, OfJob, z.strictObject({ truncated: z.boolean() })),
  saveOutput: call(WINDOW, OfJob, z.strictObject({ path: z.string().nullable() })),
  revealProblem: call(
    USER,
    OfJob.extend({ file: z.string().max(LIMITS.path), line: z.int(), column: z.int().nullable() }),
    Done,
  ),
};

export type OutputHandlers = Handlers<typeof outputCalls>;
