import { z } from 'zod';
import { Job, JobId } from './job';
import { LIMITS } from './limits';
import { Severity, Source, Upstream } from './notification';
import { Origin } from './origin';
import { Project } from './project';
import { Outcome, RequestId } from './request';
import { AgentProcess } from './session';

const Name = z.string().max(LIMITS.name);

const common = {
  /** The same on every delivery, so that any source may retry. */
  key: z.string().min(1).max(LIMITS.path),
  /** When it happened, by the clock of the machine that holds the event. */
  at: z.number().nonnegative(),
  /** Caught up after the fact: it fires no hook, and several share one toast. */
  late: z.boolean().optional(),
  /** It was read on its daemon before we heard of it, so it is listed as read and raises no toast. */
  read: z.boolean().optional(),
  /** A hook caused it, so it fires none. */
  fromHook: z.boolean().optional(),
  /** The id of the daemon link that it came through. Absent for the embedded daemon. */
  daemon: Name.optional(),
  /** Set only when it happened on another machine. */
  machine: Name.optional(),
};

const place = {
  ...Project.partial().shape,
  workspace: z.string().max(LIMITS.path).optional(),
  origin: Origin.optional(),
};

/** A notification that is already worded. */
export const Message = z.strictObject({
  kind: z.literal('message'),
  ...common,
  ...place,
  severity: Severity,
  source: Source,
  title: z.string().min(1).max(LIMITS.title),
  body: z.string().max(LIMITS.body).optional(),
  detail: z.string().max(LIMITS.detailBytes).optional(),
  tag: Name.optional(),
  jobId: JobId.optional(),
  url: z
    .url({ protocol: /^https?$/ })
    .max(LIMITS.path)
    .optional(),
  upstream: Upstream.optional(),
  viaNtfy: z.boolean().optional(),
  /** Listed without a toast; the value is the reason that the user reads. */
  quiet: Name.optional(),
});
export type Message = z.infer<typeof Message>;

/** Keys are `job:ID:started` and `job:ID:ended`. `job.changed` only refreshes the record, whatever its key. */
export const JobEvent = z.strictObject({
  kind: z.enum(['job.started', 'job.changed', 'job.ended']),
  ...common,
  job: Job,
});
export type JobEvent = z.infer<typeof JobEvent>;

/** A watch task's cycle broke the build or fixed it. `job` holds that cycle's problems and cause. */
export const JobCycle = z.strictObject({
  kind: z.literal('job.cycle'),
  ...common,
  job: Job,
  broken: z.boolean(),
});
export type JobCycle = z.infer<typeof JobCycle>;

export const AgentEvent = z.strictObject({
  kind: z.literal('agent'),
  ...common,
  ...place,
  /** As the user knows it: "Claude Code". */
  agent: Name,
  session: Name,
  /**
   * `question` and `approval` open a request. `answered` ends the one with its `requestId`, else the
   * oldest with its `prompt`, else all of the session. `started` ends none, and the others end all.
   * `back` says that the user has sent a prompt, or interrupted the turn.
   */
  signal: z.enum(['started', 'question', 'approval', 'answered', 'back', 'finished', 'failed', 'ended']),
  /** Names one prompt of the session. Announced twice while it waits, it is one item. */
  prompt: Name.optional(),
  /** It only repeats a prompt that may be known already: ignored if anything waits in the session. */
  reminder: z.boolean().optional(),
  /** What it asks or said, on one line. */
  text: z.string().max(LIMITS.title).optional(),
  /** With `finished`: the whole last message, in Markdown. */
  message: z.string().max(LIMITS.body).optional(),
  /** Made by whoever holds the agent's side of a request. Two requests with different ids never fold. */
  requestId: RequestId.optional(),
  /** With `answered`: how the request ended. Without it, the user answered in the agent's own prompt. */
  outcome: Outcome.optional(),
  /** With `answered` and `back`: the agent does not go on working, as after Esc. */
  idle: z.boolean().optional(),
  /** Of the session. */
  title: Name.optional(),
  process: AgentProcess.optional(),
  /** A script runs it with no prompt of its own, as with `claude -p`. */
  scripted: z.boolean().optional(),
});
export type AgentEvent = z.infer<typeof AgentEvent>;

/** A command typed in a shell, which its source has already judged to be news. */
export const CommandEnded = z.strictObject({
  kind: z.literal('command.ended'),
  ...common,
  ...place,
  program: Name,
  exitCode: z.int().nullable(),
  durationMs: z.number().nonnegative(),
  jobId: JobId.optional(),
});
export type CommandEnded = z.infer<typeof CommandEnded>;

export const Event = z.discriminatedUnion('kind', [Message, JobEvent, JobCycle, AgentEvent, CommandEnded]);
export type Event = z.infer<typeof Event>;
