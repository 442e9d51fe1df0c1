import type { AgentEvent } from '../../shared/event';
import { LIMITS } from '../../shared/limits';
import type { Origin } from '../../shared/origin';
import type { Answer, RequestDetails } from '../../shared/request';
import type { AgentProcess } from '../../shared/session';
import { truncate } from '../../shared/text';
import { newId } from '../../shared/id';
import { projectOf, projectRoot } from '../platform/files/project';
import { shortHash } from '../platform/files/short-hash';
import { captureOrigin } from '../terminals/origin';
import type { Fields } from './fields';
import { identify } from './process';
import { excerpt } from './wording';

type SignalField = 'signal' | 'prompt' | 'reminder' | 'text' | 'message' | 'requestId' | 'outcome' | 'idle';

export interface Signal extends Pick<AgentEvent, SignalField> {
  /** Names a thing that the agent may report by two routes. Without it, each report is a new occurrence. */
  occurrence?: string;
}

/** The user has stopped the turn, which is no news to them. */
export const INTERRUPTED: Signal = { signal: 'back', idle: true };

/** How a hook that may wait lets the user answer. */
export interface Hold {
  details: RequestDetails;
  /** Waiting hides the agent's own prompt. */
  onlyWhileAway: boolean;
  /** What the hook prints. Undefined if the answer does not fit the request. */
  output: (answer: Answer) => Fields | undefined;
}

export interface AgentNames {
  /** As in `setup NAME`. It is the name of its folder too. */
  name: string;
  /** As the user knows it. Sessions are stored under it, so it never changes. */
  title: string;
}

/** What an adapter makes of one payload. */
export interface Report {
  agent: AgentNames;
  session: string | undefined;
  /** Where the agent works. */
  folder: string | undefined;
  title?: string;
  /** A plugin leaves it out, since it runs in its agent's process. */
  process?: AgentProcess;
  scripted?: boolean;
  signals: Signal[];
  /** This process's variables may name a terminal other than the user's. */
  terminalUnknown?: boolean;
  /** The user's terminal, if it was found in another way. */
  origin?: Origin;
  /** For the request that the last signal opens. Undefined where waiting would do harm. */
  hold?: () => Promise<Hold | undefined>;
}

/** A short name for the parts, which holds none of their text. */
export function fingerprint(...parts: (string | undefined)[]): string {
  return shortHash(parts.map((part) => part?.slice(0, LIMITS.title)).join('\0'));
}

export function eventsOf(report: Report, at: number = Date.now()): AgentEvent[] {
  const { agent, session, folder, signals, terminalUnknown } = report;
  if (signals.length === 0) return [];
  const workspace = folder && folder.length <= LIMITS.path ? projectRoot(folder) : undefined;
  const common = {
    kind: 'agent' as const,
    at,
    agent: agent.title,
    session: truncate(session ?? `in ${fingerprint(workspace)}`, LIMITS.name),
    ...(workspace && projectOf(workspace)),
    workspace,
    origin: terminalUnknown ? report.origin : captureOrigin(),
    title: excerpt(report.title),
    process: 'process' in report ? report.process : identify(process.pid),
    scripted: report.scripted || undefined,
  };
  return signals.map(({ occurrence, ...signal }) => ({
    ...common,
    ...signal,
    key: `agent:${agent.name}:${occurrence ? fingerprint(session, occurrence) : newId()}`,
  }));
}
