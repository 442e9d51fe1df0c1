// AIDE's own shapes and frames. These schemas drop fields that they do not know, as a client must.
import { z } from 'zod';
import { WORKSPACE_EVENTS } from '../hook';
import { Severity, Source } from '../notification';

export const AIDE_PORT = 4778;
export const SOCKET_ROUTE = '/ws';

export const AideFailure = z.object({
  ok: z.literal(false),
  error: z.object({ code: z.string(), message: z.string(), detail: z.unknown().optional() }),
});
export const AideEnvelope = z.discriminatedUnion('ok', [
  z.object({ ok: z.literal(true), data: z.unknown() }),
  AideFailure,
]);

export const AideHealth = z.object({
  version: z.string(),
  uptimeMs: z.number(),
  workspace: z.string(),
  freeMemoryMB: z.number(),
});
export type AideHealth = z.infer<typeof AideHealth>;

export const AideTask = z.object({
  label: z.string(),
  type: z.string(),
  command: z.string(),
  args: z.array(z.string()).optional(),
  isBackground: z.boolean().optional(),
  group: z.unknown().optional(),
  problemMatcher: z.unknown().optional(),
  dependsOn: z.unknown().optional(),
  dependsOrder: z.string().optional(),
  runOptions: z.unknown().optional(),
  source: z.enum(['tasks.json', 'detected']),
  groupKind: z.string().optional(),
  groupIsDefault: z.boolean().optional(),
});
export type AideTask = z.infer<typeof AideTask>;

export const AideTaskList = z.object({
  fileFound: z.boolean(),
  filePath: z.string().nullable(),
  detectedFrom: z.string().nullable(),
  tasks: z.array(AideTask),
});
export type AideTaskList = z.infer<typeof AideTaskList>;

export const AideMatchers = z.object({
  matchers: z.array(z.object({ name: z.string(), owner: z.string() })),
});

export const AideJob = z.object({
  job_id: z.string(),
  label: z.string(),
  command: z.string(),
  args: z.array(z.string()),
  /** `exited` means code 0. */
  status: z.enum(['running', 'exited', 'failed', 'stopped']),
  exitCode: z.int().nullable(),
  startedAt: z.number(),
  endedAt: z.number().nullable(),
});
export type AideJob = z.infer<typeof AideJob>;
export const AideJobs = z.object({ jobs: z.array(AideJob) });
export const AideJobId = z.object({ job_id: z.string() });

export const AideProblem = z.object({
  file: z.string(),
  line: z.int(),
  column: z.int().nullable(),
  severity: z.enum(['error', 'warning', 'info']),
  message: z.string(),
  code: z.string().nullable(),
});
export type AideProblem = z.infer<typeof AideProblem>;
export const AideParsedProblems = z.object({ problems: z.array(AideProblem), dropped: z.int() });

export const AideNotification = z.object({
  id: z.string(),
  severity: Severity,
  source: Source,
  title: z.string(),
  body: z.string().optional(),
  job_id: z.string().optional(),
  created_at: z.number(),
  read: z.boolean(),
});
export type AideNotification = z.infer<typeof AideNotification>;
export const AideNotifications = z.object({ notifications: z.array(AideNotification), unread: z.int() });
export type AideNotifications = z.infer<typeof AideNotifications>;

export const AIDE_HOOK_LIMITS = { commandParts: 16, maxTimeoutMs: 120_000 } as const;

export const AideHook = z.object({
  event: z.enum(WORKSPACE_EVENTS),
  command: z.array(z.string()).min(1).max(AIDE_HOOK_LIMITS.commandParts),
  show: z.boolean().optional(),
  timeout_ms: z.int().min(100).max(AIDE_HOOK_LIMITS.maxTimeoutMs).optional(),
  network_consent: z.boolean().optional(),
});
export type AideHook = z.infer<typeof AideHook>;
export const AideHooks = z.object({ hooks: z.array(AideHook) });

/** What a client sends on the socket. Each one replaces the last. */
export const Subscribe = z.strictObject({ type: z.literal('subscribe'), channels: z.array(z.string()) });

const ofJob = { job_id: z.string(), label: z.string() };

/** The data of a frame on the `tasks` channel. That of `notifications` is an AideNotification. */
export const AideTaskEvent = z.discriminatedUnion('event', [
  z.object({ event: z.literal('started'), ...ofJob }),
  z.object({ event: z.literal('output'), ...ofJob, stream: z.enum(['stdout', 'stderr']), line: z.string() }),
  z.object({ event: z.literal('problems'), ...ofJob, problems: z.array(AideProblem) }),
  z.object({
    event: z.literal('exit'),
    ...ofJob,
    exitCode: z.int().nullable(),
    signal: z.string().nullable(),
  }),
]);
export type AideTaskEvent = z.infer<typeof AideTaskEvent>;

export const AideFrame = z.object({ channel: z.string(), ts: z.number(), data: z.unknown() });
export type AideFrame = z.infer<typeof AideFrame>;
