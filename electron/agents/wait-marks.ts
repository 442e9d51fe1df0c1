// A tool's end matters only while something waits. So each wait leaves a mark in a folder that exists only
// while it holds one, and the hook line for a tool's end starts no program unless that folder is there.
import { readdirSync, readFileSync, rmdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { AgentEvent } from '../../shared/event';
import type { AgentProcess } from '../../shared/session';
import { endsSubagentRequests, isOfSubagent } from '../core/subagents';
import { stateDirectory } from '../platform/files/paths';
import { ensurePrivateDirectory, PRIVATE_FILE } from '../platform/files/private';
import { shortHash } from '../platform/files/short-hash';
import { isRunning } from './process';

const LONGEST_WAIT_MS = 24 * 60 * 60_000;

const OF_SUBAGENT = '.subagent';

export const waitMarksFolder = (agent: string, home: string): string => path.join(home, 'waiting', agent);

/** It errs towards keeping a mark, which only costs time. */
export function updateWaitMarks(agent: string, events: AgentEvent[]): void {
  const folder = waitMarksFolder(agent, stateDirectory());
  for (const event of events) {
    const session = `${shortHash(event.session)}.`;
    const prompt = `${session}${shortHash(event.prompt ?? '')}.`;
    const earlier = (start: string): string[] =>
      marksIn(folder).filter((name) => name.startsWith(start) && Number(name.split('.')[2]) <= event.at);
    if (event.signal === 'question' || event.signal === 'approval') {
      const name = `${prompt}${event.at}.${process.pid}${isOfSubagent(event.prompt) ? OF_SUBAGENT : ''}`;
      // Another hook may remove the empty folder between the two steps.
      const mark = (): boolean => addMark(folder, name, event.process);
      if (!attempt(mark)) attempt(mark);
    } else if (event.signal === 'answered' && event.prompt !== undefined) {
      remove(folder, earlier(prompt).slice(0, 1));
    } else if (event.signal !== 'started') {
      remove(
        folder,
        earlier(session).filter((name) => endsSubagentRequests(event) || !name.endsWith(OF_SUBAGENT)),
      );
    }
  }
  remove(
    folder,
    marksIn(folder).filter((name) => isAbandoned(path.join(folder, name))),
  );
}

function addMark(folder: string, name: string, owner: AgentProcess | undefined): boolean {
  const content = JSON.stringify(owner?.guessed ? null : (owner ?? null));
  writeFileSync(path.join(ensurePrivateDirectory(folder), name), content, { mode: PRIVATE_FILE });
  return true;
}

function marksIn(folder: string): string[] {
  return statSync(folder, { throwIfNoEntry: false }) ? (attempt(() => readdirSync(folder).sort()) ?? []) : [];
}

function isAbandoned(mark: string): boolean | undefined {
  return attempt(() => {
    if (Date.now() - statSync(mark).mtimeMs > LONGEST_WAIT_MS) return true;
    const owner = JSON.parse(readFileSync(mark, 'utf8')) as AgentProcess | null;
    return owner !== null && isRunning(owner) === false;
  });
}

function remove(folder: string, names: string[]): void {
  for (const name of names) rmSync(path.join(folder, name), { force: true });
  // This fails while any mark is left.
  if (names.length > 0) attempt(() => rmdirSync(folder));
}

/** Hooks run side by side, so any mark may go at any moment. */
function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
