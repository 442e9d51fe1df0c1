// What an agent's `agent.ts` exports, and the helpers that it may use without slowing every hook.
import { homedir } from 'node:os';
import path from 'node:path';
import type { AgentProcess } from '../../shared/session';
import type { SetupEnv } from '../setup/integration';
import type { Fields } from './fields';
import type { AgentNames, Report } from './report';
import type { HookLines, WindowsShell } from './setup/hook-command';

/** A hook ends by itself within a second. This only has to outlast a start on a very busy machine. */
export const TIMEOUT_SECONDS = 30;

export interface Agent extends AgentNames {
  /** Absent if it loads a plugin, and runs no hooks. */
  adapter?: Adapter;
  /** What `setup` writes. An agent whose set-up needs more code has a `setup.ts` instead. */
  hooks?: Hooks;
}

/** Translates a hook's payload. It names an agent only if the payload is another's. */
export type Adapter = (
  payload: Fields,
) => Omit<Report, 'agent'> & { agent?: Agent; process: AgentProcess | undefined };

export type Home = Pick<SetupEnv, 'userHome' | 'variables'>;

export interface Hooks {
  /** The agent's own folder of configuration. */
  folder(home: Home): string;
  /** The name of the file, in that folder, that lists its hooks. */
  file: string;
  /** Our entry for each event. `linesFor` takes the shell that runs the agent's hooks on Windows. */
  entries(linesFor: (onWindows: WindowsShell) => HookLines, env: SetupEnv): Record<string, Fields>;
  /** Top-level keys that the file must have. */
  required?: Fields;
  /** Its name for the end of a turn. */
  finishEvent: string;
  /** What is left for the user to do. */
  next: string;
  /** What these hooks add to those of an older version. */
  upgrade?: string;
}

export function each(events: string[], entry: Fields): Record<string, Fields> {
  return Object.fromEntries(events.map((event) => [event, entry]));
}

/** That of this process. */
export const ownHome = (): Home => ({ userHome: homedir(), variables: process.env });

export function inHome({ variables, userHome }: Home, variable: string, ...fallback: string[]): string {
  return path.resolve(variables[variable] || path.join(userHome, ...fallback));
}
