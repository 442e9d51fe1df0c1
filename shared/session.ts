import { z } from 'zod';
import { Origin } from './origin';
import { Project } from './project';

export const AgentProcess = z.strictObject({
  pid: z.int().positive(),
  /** What tells it from a later process with its id, or one in another PID namespace. Only compared. */
  stamp: z.string().max(200).optional(),
  /** The agent was not recognised, and this is the hook's nearest ancestor. It may be a short-lived wrapper. */
  guessed: z.boolean().optional(),
  /** Where the agent itself says whether it waits. */
  statusFile: z.string().optional(),
});
export type AgentProcess = z.infer<typeof AgentProcess>;

/** One conversation with a coding agent. */
export const Session = z.strictObject({
  /** Names it among all agents and machines. Its notifications have the same. */
  thread: z.string(),
  /** The agent's own id for it. */
  id: z.string(),
  agent: z.string(),
  title: z.string().optional(),
  ...Project.partial().shape,
  /** The folder of its repository or worktree. */
  workspace: z.string().optional(),
  origin: Origin.optional(),
  process: AgentProcess.optional(),
  /** When a hook first named its present process, if that is only a guess. */
  guessedAt: z.number().optional(),
  daemon: z.string().optional(),
  machine: z.string().optional(),
  state: z.enum(['working', 'waiting', 'idle', 'ended']),
  since: z.number(),
  /** When an event last ended all its requests. What was asked before then and comes late is over. */
  clearedAt: z.number().optional(),
  /** The notification of its last finish, until the user sends a prompt. */
  finishId: z.string().optional(),
  finishedAt: z.number().optional(),
  /** Absent if the agent has never reported a prompt. */
  promptedAt: z.number().optional(),
  /** A person's prompt began the present turn, as opposed to a script's or a schedule. */
  isUsersTurn: z.boolean().optional(),
});
export type Session = z.infer<typeof Session>;
