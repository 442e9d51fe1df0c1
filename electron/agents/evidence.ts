// What ends a wait though no hook says so. The service asks about once a second, while something waits.
import type { Origin } from '../../shared/origin';
import type { Request } from '../../shared/request';
import type { AgentProcess, Session } from '../../shared/session';
import { isOfSubagent } from '../core/subagents';
import { hasEnded } from '../platform/process/stat';
import { readStatus } from './claude/status';
import { isRunning } from './process';

const REMEMBERED = 1_000;

/** The subagents' requests whose dialog was up. */
const seen = new Set<string>();

function remember(key: string): void {
  if (seen.size >= REMEMBERED) seen.clear();
  seen.add(key);
}

export const isAlive = (process: AgentProcess): boolean => isRunning(process) === true;

/** A guess may be a wrapper that ended with its hook, so its end counts only if its terminal has gone too. */
export function hasExited(process: AgentProcess, origin?: Origin): boolean {
  if (isRunning(process) !== false) return false;
  return !process.guessed || (origin?.pid !== undefined && hasEnded(Number(origin.pid)));
}

/** Whether the agent's own status says that it no longer asks. It has one status for all of its dialogs. */
export function endOfWait(
  session: Session,
  request: Request,
  isHeld = false,
): { idle?: boolean } | undefined {
  const status = readStatus(session.process?.statusFile);
  if (!status || status.session !== session.id) return undefined;
  // A background subagent shows no dialog while it is held, and the status is then the main agent's.
  if (isOfSubagent(request.prompt)) {
    if (status.state === 'waiting' && !isHeld) remember(request.id);
    if (!seen.has(request.id)) return undefined;
  }
  if (status.since <= request.askedAt) return undefined;
  if (status.state === 'busy') return {};
  return status.state === 'idle' ? { idle: true } : undefined;
}
