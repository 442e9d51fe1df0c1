// The rules for an agent's session and its requests.
import type { AgentEvent } from '../../shared/event';
import { showInvisibleInBlock } from '../../shared/invisible';
import { LIMITS } from '../../shared/limits';
import type { Request } from '../../shared/request';
import type { Session } from '../../shared/session';
import { truncate } from '../../shared/text';
import { wordAgent, type AgentNews } from '../../shared/wording';
import { agentThread, placeOf, type Content } from './draft';
import { plainStart } from './plain-text';
import { raise } from './raise';
import type { Applied, Change, Clock, State } from './state';
import { endsSubagentRequests, isOfSubagent } from './subagents';

/** An agent's hooks run side by side and can overtake each other. Past this, it is the clock that was set. */
const OVERTAKING_MS = 60_000;
/** A finish this soon after another takes over its toast. */
const FINISH_COOLDOWN_MS = 10_000;
/** For an agent that does not report prompts, the same words after this long are another turn's. */
const SAME_FINISH_MS = 60_000;

/** Reports further apart than this come from two runs of a hook. */
const SAME_HOOK_MS = 1_000;

const isBefore = (time: number, other = -Infinity): boolean => time < other && other - time < OVERTAKING_MS;

interface Context {
  state: State;
  event: AgentEvent;
  clock: Clock;
  /** With what the event says of it. */
  session: Session;
  open: Request[];
}

interface Step extends Applied {
  /** What the session is afterwards, unless a request is left open. */
  session: Session;
}

export function applyAgent(state: State, event: AgentEvent, clock: Clock): Applied {
  const thread = agentThread(event);
  const known = state.session(thread);
  const open = state.requestsIn(thread);
  if (!known && (event.signal === 'ended' || event.outcome)) return { id: null, changes: [] };

  const { id, changes, session } = stepOf({ state, event, clock, open, session: described(known, event) });
  const closed = changes.filter(({ kind }) => kind === 'request.closed').length;
  const waits = open.length > closed || changes.some(({ kind }) => kind === 'request');
  const next: Session = { ...session, state: waits ? 'waiting' : session.state };
  // An agent that reports no prompts goes from one finish to the next without leaving idle.
  const isIdleAnew =
    next.state === 'idle' &&
    (next.finishedAt ?? -Infinity) > Math.max(next.since, known?.finishedAt ?? -Infinity);
  if (next.state !== known?.state || isIdleAnew) next.since = Math.min(event.at, clock.now);
  const isSame = JSON.stringify(next) === JSON.stringify(known);
  return { id, changes: isSame ? changes : [{ kind: 'session', session: next }, ...changes] };
}

function described(known: Session | undefined, event: AgentEvent): Session {
  const { agent, session: id, title } = event;
  const facts = Object.entries({ ...placeOf(event), title }).filter(([, value]) => value !== undefined);
  const session: Session = {
    ...(known ?? { thread: agentThread(event), id, agent, state: 'idle', since: event.at }),
    ...Object.fromEntries(facts),
    ...processOf(known, event),
  };
  // A checkout that has left its branch has none to report.
  if (event.project !== undefined && event.branch === undefined) delete session.branch;
  return session;
}

/** A wrapper ends with its hook, so a guess that two runs of a hook have made is the agent. */
function processOf(
  known: Session | undefined,
  { process, at }: AgentEvent,
): Pick<Session, 'process' | 'guessedAt'> {
  if (!process) return {};
  const { guessed, ...certain } = process;
  const earlier =
    known?.process?.pid === process.pid && known.process.stamp === process.stamp ? known : undefined;
  const guessedAt = earlier?.guessedAt ?? at;
  const isProved = earlier && (!earlier.process?.guessed || Math.abs(at - guessedAt) > SAME_HOOK_MS);
  return guessed && !isProved ? { process, guessedAt } : { process: certain, guessedAt: undefined };
}

function stepOf(context: Context): Step {
  const { event, session } = context;
  switch (event.signal) {
    case 'started':
      return {
        id: null,
        changes: [],
        session: moved(context, session.state === 'ended' ? 'idle' : session.state),
      };
    case 'question':
    case 'approval':
      return ask(context, event.signal);
    case 'answered':
      return answer(context);
    case 'back':
      return prompt(context);
    case 'finished':
    case 'failed':
      return finish(context, event.signal);
    case 'ended':
      return { id: null, ...clear(context, 'ended') };
  }
}

/** An event that was overtaken says nothing of how the session stands now. */
function moved({ event, session }: Context, state: Session['state']): Session {
  return session.state !== 'waiting' && isBefore(event.at, session.since) ? session : { ...session, state };
}

function ask(context: Context, kind: Request['kind']): Step {
  const { state, event, clock, session, open } = context;
  const content = agentContent(kind, event, session);
  const same = open.find((request) => isSameRequest(state, request, event));
  if (same) return { id: same.notificationId, changes: askedAgain(same, event), session };
  const goesOn = isOfSubagent(event.prompt) && session.state !== 'idle' && session.state !== 'ended';
  if (isBefore(event.at, session.clearedAt) && !goesOn) return { id: null, changes: [], session };

  const requestId = event.requestId ?? event.key;
  const { id, changes } = raise(
    state,
    event,
    { content: { ...content, requestId }, circumstances: {} },
    clock,
  );
  const request: Request = {
    id: requestId,
    thread: session.thread,
    kind,
    notificationId: id,
    prompt: event.prompt,
    hasHolder: event.requestId !== undefined,
    askedAt: event.at,
  };
  const { finishId: _, ...rest } = session;
  return { id, changes: [...changes, { kind: 'request', request }], session: rest };
}

function isSameRequest(state: State, request: Request, event: AgentEvent): boolean {
  if (event.requestId !== undefined && request.hasHolder) return request.id === event.requestId;
  if (event.reminder) return true;
  if (event.prompt !== undefined && request.prompt !== undefined) return request.prompt === event.prompt;
  return state.get(request.notificationId)?.body === (literally(event.text) || undefined);
}

/** A request that was only announced takes its holder's id. One that is asked anew outlasts the end of the first. */
function askedAgain(request: Request, { requestId, reminder, at }: AgentEvent): Change[] {
  if (reminder || request.hasHolder) return [];
  const askedAt = Math.max(request.askedAt, at);
  if (requestId === undefined) return [{ kind: 'request', request: { ...request, askedAt } }];
  return [
    { kind: 'request.closed', request },
    { kind: 'request', request: { ...request, id: requestId, hasHolder: true, askedAt } },
    { kind: 'updated', id: request.notificationId, fields: { requestId } },
  ];
}

function answer(context: Context): Step {
  const { event, session } = context;
  const ended = endedBy(context);
  const changes = ended.flatMap((request) => close(request, event.outcome ?? { state: 'answered' }));
  const saysNothing = ended.length === 0 && (event.requestId !== undefined || session.state === 'ended');
  const isIdle = event.idle === true || event.outcome?.state === 'expired';
  return { id: null, changes, session: saysNothing ? session : moved(context, isIdle ? 'idle' : 'working') };
}

function endedBy(context: Context): Request[] {
  const { requestId, prompt } = context.event;
  if (requestId !== undefined) return context.open.filter(({ id }) => id === requestId);
  if (prompt === undefined) return clearedBy(context);
  const asked = askedBefore(context);
  const oldest = asked.find((request) => request.prompt === prompt);
  return asked.filter((request) => request.prompt === undefined || request === oldest);
}

function askedBefore({ event, open }: Context): Request[] {
  return open.filter(({ askedAt }) => !isBefore(event.at, askedAt));
}

/** What an event that names no request ends. */
function clearedBy(context: Context): Request[] {
  const endsAll = endsSubagentRequests(context.event);
  return askedBefore(context).filter(({ prompt }) => endsAll || !isOfSubagent(prompt));
}

function close(request: Request, outcome: NonNullable<AgentEvent['outcome']>): Change[] {
  return [
    { kind: 'request.closed', request },
    // Nobody dealt with one that expired, so it stays unread.
    { kind: 'settled', id: request.notificationId, read: outcome.state !== 'expired', outcome },
  ];
}

/** The turn is over or a new one begins, so what the main agent asked before is no longer open. */
function clear(context: Context, state: Session['state']): Omit<Step, 'id'> {
  const { event, session } = context;
  const outcome = { state: state === 'ended' || event.idle ? 'withdrawn' : 'answered' } as const;
  return {
    changes: clearedBy(context).flatMap((request) => close(request, outcome)),
    session: {
      ...moved(context, state),
      clearedAt: isBefore(event.at, session.clearedAt) ? session.clearedAt : event.at,
    },
  };
}

/** Whoever types a prompt has seen what the agent last said. */
function prompt(context: Context): Step {
  const { state, event } = context;
  const { changes, session } = clear(context, event.idle ? 'idle' : 'working');
  if (isBefore(event.at, context.session.clearedAt)) return { id: null, changes, session };
  const seen = state
    .unsettledIn(session.thread, ['agent.finished', 'agent.failed', 'agent.question', 'agent.approval'])
    .filter((id) => !context.open.some(({ notificationId }) => notificationId === id));
  const { finishId: _, ...rest } = session;
  return {
    id: null,
    changes: [...changes, ...seen.map((id): Change => ({ kind: 'settled', id, read: true }))],
    session: { ...rest, promptedAt: event.at, isUsersTurn: !event.scripted },
  };
}

function finish(context: Context, signal: 'finished' | 'failed'): Step {
  const { state, event, clock } = context;
  const { changes, session: cleared } = clear(context, 'idle');
  const { isUsersTurn, ...session } = cleared;
  const { promptedAt, finishId } = session;
  const content = agentContent(signal, event, session);
  const last = finishId === undefined ? undefined : state.get(finishId);
  const sinceLast = Math.abs(event.at - (session.finishedAt ?? Infinity));
  const saysTheSame =
    last?.kind === content.kind && last.body === content.body && last.message === content.message;
  if (saysTheSame && (promptedAt !== undefined || sinceLast < SAME_FINISH_MS))
    return { id: last.id, changes, session };

  // A session with a schedule also takes prompts, and the user waits for those turns.
  const isScripted = event.scripted === true && signal === 'finished' && !isUsersTurn;
  const startedAt = startOfTurn(context.session);
  const raised = raise(
    state,
    event,
    {
      content: {
        ...content,
        durationMs: startedAt === undefined ? undefined : Math.max(0, event.at - startedAt),
      },
      circumstances: {
        // A run of unknown length may have been a long one.
        ...(isScripted && { scripted: true, onlyIfLong: startedAt !== undefined }),
        ...(last?.kind === content.kind && sinceLast < FINISH_COOLDOWN_MS && { supersedes: last.id }),
      },
    },
    clock,
  );
  return {
    id: raised.id,
    changes: [...changes, ...raised.changes],
    session: { ...session, finishId: raised.id, finishedAt: event.at },
  };
}

/** A turn that no prompt began, such as a scheduled one, counts from when the agent woke. */
function startOfTurn({ promptedAt, finishedAt = -Infinity, state, since }: Session): number | undefined {
  if (promptedAt !== undefined && promptedAt >= finishedAt) return promptedAt;
  return finishedAt > -Infinity && state === 'working' ? since : undefined;
}

/** What an agent asks for is shown to the letter: a command's stars are no Markdown, and nothing in it hides or reorders text. */
function literally(text = ''): string {
  return truncate(showInvisibleInBlock(text), LIMITS.body);
}

function agentContent(signal: AgentNews, { text, message }: AgentEvent, session: Session): Content {
  const { agent, project, thread } = session;
  const body = signal === 'finished' ? plainStart(message ?? text ?? '') : literally(text);
  return {
    ...wordAgent(signal, agent, project),
    ...placeOf(session),
    body: body || undefined,
    thread,
    agent,
    message,
  };
}

/** An event about a known session that its agent did not send, such as its death or the user's answer. */
export function eventAbout(
  { agent, id, daemon, machine }: Session,
  fields: Pick<AgentEvent, 'key' | 'at' | 'signal' | 'requestId' | 'outcome' | 'idle' | 'process'>,
): AgentEvent {
  return {
    kind: 'agent',
    agent,
    session: id,
    ...(daemon && { daemon }),
    ...(machine && { machine }),
    ...fields,
  };
}
