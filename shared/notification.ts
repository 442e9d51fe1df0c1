import { z } from 'zod';
import { Origin } from './origin';
import { Problem } from './problem';
import { Outcome } from './request';

export const Severity = z.enum(['info', 'warn', 'error', 'success']);
export type Severity = z.infer<typeof Severity>;

export const Source = z.enum(['task', 'hook', 'daemon', 'user', 'agent', 'shell']);
export type Source = z.infer<typeof Source>;

export const Delivery = z.strictObject({ toast: z.boolean(), reason: z.string() });
export type Delivery = z.infer<typeof Delivery>;
/** The reason from a notification's commit until attention has decided. */
export const UNDECIDED = 'Not decided yet';
export const SHOWN_BY_TERMINAL = 'Its terminal announced it';
export const SETTLED_FIRST = 'It was settled before it needed you';

/** How the daemon that raised a notification knows it, so that a read mark can go back. */
export const Upstream = z.strictObject({ id: z.string(), createdAt: z.number() });

/** What happened. `message` came already worded; `hook.notice` is dealt with in the Hooks view. */
export const Kind = z.enum([
  'message',
  'hook.notice',
  'job.passed',
  'job.failed',
  'job.stopped',
  'job.interrupted',
  'watch.broke',
  'watch.fixed',
  'command.finished',
  'command.failed',
  'agent.question',
  'agent.approval',
  'agent.finished',
  'agent.failed',
]);
export type Kind = z.infer<typeof Kind>;

export const Notification = z.strictObject({
  id: z.string(),
  kind: Kind,
  severity: Severity,
  source: Source,
  title: z.string(),
  body: z.string().optional(),
  detail: z.string().optional(),
  project: z.string().optional(),
  jobId: z.string().optional(),
  tag: z.string().optional(),
  problems: z.array(Problem).optional(),
  createdAt: z.number(),
  read: z.boolean(),
  count: z.int(),
  waiting: z.boolean(),
  delivery: Delivery,
  /** Its title without the project. Absent when the title names none. */
  headline: z.string().optional(),
  repository: z.string().optional(),
  branch: z.string().optional(),
  /** The same for all runs of one task or command, and for all of one agent's session. */
  thread: z.string().optional(),
  /** As the user knows it: "Claude Code". */
  agent: z.string().optional(),
  /** An agent's whole message, in Markdown. `body` is its start, in plain words. */
  message: z.string().optional(),
  /** The request that it stands for, and how that ended once it has. */
  requestId: z.string().optional(),
  outcome: Outcome.optional(),
  exitCode: z.int().optional(),
  /** Of its task, or the program that was typed. */
  label: z.string().optional(),
  durationMs: z.number().optional(),
  workspace: z.string().optional(),
  daemon: z.string().optional(),
  machine: z.string().optional(),
  upstream: Upstream.optional(),
  url: z.string().optional(),
  origin: Origin.optional(),
  snoozedUntil: z.number().optional(),
  /** It arrived by ntfy, and so is never sent back there. */
  viaNtfy: z.boolean().optional(),
});
export type Notification = z.infer<typeof Notification>;
