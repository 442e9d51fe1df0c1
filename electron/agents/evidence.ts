// What ends a wait though no hook says so. The service asks about once a second, while something waits.
import type { Request } from '../../shared/request';
import type { AgentProcess, Session } from '../../shared/session';
import { isOfSubagent } from '../core/subagents';
import { readStatus } from './claude/status';
import { isRunning } from './process';

const REMEMBERED = 1_000;

/** Guessed processes that outlived their hook, and subagents' requests whose dialog was up. */
const seen = new Set<string>();

function remember(key: string): void {
  if (seen.size >= REMEMBERED) seen.clear();
  seen.add(key);
}

export function hasExited(process: AgentProcess): boolean {
  const running = isRunning(process);
  if (!process.guessed) return running === false;
  // A wrapper ends with its hook, so only a guess that was once seen alive can be the agent.
  const key = `${process.pid} ${process.stamp}`;
  if (running) remember(key);
  return running === false && seen.has(key);
}

/** Whether the agent's own status says that it no longer asks. It has one status for all of its dialogs. */
export function endOfWait(session: Session, request: Request, isHeld = false): { idle?: boolean } | undefined {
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
