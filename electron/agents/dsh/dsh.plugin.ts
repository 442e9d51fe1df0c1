// A cordis plugin for DeepSeek Harness. Its arguments are live objects, so fields are picked, never copied whole.
import { randomUUID } from 'node:crypto';
import { fields, list, text, type Fields } from '../fields';
import { harmless } from '../plugin-outbox';
import { failed, finished, PluginSession } from '../plugin-session';
import { INTERRUPTED } from '../report';
import { textOfMessage } from '../wording';
import { approvalOf, requestOfTool } from './requests';
import { raceWithUser, type Next } from './race';
import { agent as harness } from './agent';

interface Context {
  on(event: string, listener: (...args: never[]) => unknown, options?: { prepend: boolean }): unknown;
  effect(start: () => () => void): unknown;
}

export const name = 'aide-notify';

export function apply(ctx: Context): void {
  const sessions = new Map<unknown, PluginSession>();
  /** The arguments of the tools that are running, by call id. An approval holds none. */
  const calls = new Map<unknown, unknown>();

  const sessionOf = (value: unknown): PluginSession => {
    const agent = fields(value);
    const session = sessions.get(agent.id) ?? startSession(agent);
    sessions.set(agent.id, session);
    return session;
  };
  const on = (event: string, listener: (...args: Fields[]) => void): unknown =>
    ctx.on(event, harmless(listener));
  // The web UI's listener answers without calling next(), so ours have to come before it.
  const intercept = (event: string, listener: (request: Fields, next: Next) => unknown): unknown =>
    ctx.on(event, listener, { prepend: true });

  on('agent/created', ({ agent }) => sessionOf(agent));
  on('agent/status', ({ agent, status }) => {
    if (status === 'running') sessionOf(agent).beginTurn();
    else sessions.get(fields(agent).id)?.endTurn();
  });
  on('agent/error', ({ agent, error }) => {
    const session = sessionOf(agent);
    const ending = failed(fields(error).message ?? error);
    if (session.isWorking) session.expect(ending);
    else session.endTurn(ending);
  });
  on('agent/disposed', ({ agent }) => {
    sessions.get(fields(agent).id)?.end();
    sessions.delete(fields(agent).id);
  });
  on('session/event', ({ id }, { type, data }) => {
    const session = sessions.get(id);
    const { message, reason, title } = fields(data);
    if (type === 'session/title') session?.rename(text(title));
    if (type === 'assistant/message') session?.expect(finished(textOfMessage(message)));
    if (type === 'turn/end' && fields(reason).kind === 'aborted') session?.expect(INTERRUPTED);
  });

  const noteCall = harmless((call: Fields) => calls.set(call.callId, call.arguments));
  intercept('tools/pre-execute', (call, next) => (noteCall(call), next()));
  on('tools/result', ({ callId }) => calls.delete(callId));
  intercept('tools/execute', raceWithUser(sessionOf, requestOfTool));
  intercept(
    'approval/request',
    raceWithUser(sessionOf, (request, resolve) => approvalOf(request, calls.get(request.callId), resolve)),
  );
  ctx.effect(() => harmless(() => sessions.forEach((session) => session.end())));
}

function startSession(agent: Fields): PluginSession {
  const { header, events } = fields(agent.session);
  const id = text(agent.id);
  if (!id) throw new Error('the call has no agent');
  const titled = list(events).findLast((event) => fields(event).type === 'session/title');
  const session = new PluginSession({
    agent: harness,
    session: id,
    folder: text(fields(header).cwd) ?? process.cwd(),
    title: text(fields(fields(titled).data).title),
    isSubagent: fields(header).origin === 'subagent',
  });
  session.start((reply) =>
    (agent as { followup(message: Fields): void }).followup({
      id: randomUUID(),
      role: 'user',
      source: { kind: 'user' },
      content: [{ type: 'text', text: reply }],
    }),
  );
  return session;
}
