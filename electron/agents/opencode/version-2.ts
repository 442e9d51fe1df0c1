// OpenCode 2 runs the plugin in a service that all terminals share, once for each folder. There it can neither
// tell a session's terminal nor answer a form, so opencode-tui.plugin.ts does those two things.
import { fields, text, type Fields } from '../fields';
import { harmless, spoolPending } from '../plugin-outbox';
import { failed, finished, PluginSession } from '../plugin-session';
import { INTERRUPTED } from '../report';
import { formRequest, permissionRequest } from './requests';
import { beginMessage, noteText, Sessions, titleOf, type Tracked } from './sessions';
import { agent } from './agent';

interface Context {
  location: { directory: string };
  event: { subscribe(options: { signal: AbortSignal }): AsyncIterable<Fields> };
  permission: { reply(input: Fields): Promise<unknown> };
  session: { get(input: Fields): Promise<Fields>; prompt(input: Fields): Promise<unknown> };
}

/** Other events, such as a deletion or a mere view, do not make a session live. */
const FOLLOWED =
  /^(session\.(created|execution\.|step\.started|text\.ended|tool\.called)|permission\.|form\.)/;

/** The terminal's report of a form is to come first, so that its toast has buttons from the start. */
const TERMINAL_FIRST_MS = 500;

export function setup(ctx: Context): () => void {
  const { directory } = ctx.location;
  const seen = new Set<string>();
  const sessions = new Sessions({
    lookUp: (sessionID) => ctx.session.get({ sessionID }),
    open(sessionID, info) {
      if ((fields(info.location).directory ?? directory) !== directory) return undefined;
      const session = new PluginSession({
        agent,
        session: sessionID,
        folder: directory,
        title: titleOf(info),
        isSubagent: Boolean(info.parentID),
        terminalUnknown: true,
      });
      session.start((reply) => ctx.session.prompt({ sessionID, text: reply, delivery: 'queue' }));
      return session;
    },
  });

  const onEvent = harmless((event: Fields) => {
    const type = String(event.type);
    const data = fields(fields(event.data).form ?? event.data);
    const id = text(data.sessionID);
    if (!id || !(seen.has(id) || FOLLOWED.test(type))) return;
    seen.add(id);
    sessions.handle(id, type === 'session.created' ? data : undefined, (tracked) =>
      follow(tracked, type, data, ctx),
    );
    if (type !== 'session.moved' && type !== 'session.deleted') return;
    sessions.forget(id);
    seen.delete(id);
  });

  const unloaded = new AbortController();
  void (async () => {
    for await (const event of ctx.event.subscribe({ signal: unloaded.signal })) onEvent(event);
  })().catch(() => undefined);
  return () => {
    unloaded.abort();
    sessions.endAll();
    spoolPending();
  };
}

function follow(tracked: Tracked, type: string, data: Fields, ctx: Context): unknown {
  const { session, inputs } = tracked;
  const id = String(data.requestID ?? data.id);
  switch (type) {
    case 'permission.asked': {
      const { action, resources, save: saves, metadata, source, sessionID } = data;
      const input = inputs.get(fields(source).id);
      const request = permissionRequest(
        { action, resources, saves, savedFor: 'in this project from now on', metadata, input },
        // It refuses a field that is undefined.
        (decision, message) =>
          ctx.permission.reply({ sessionID, requestID: id, decision, ...(message && { message }) }),
      );
      return session.ask(id, request);
    }
    case 'form.created':
      return session.ask(id, { ...formRequest(data), delayMs: TERMINAL_FIRST_MS });
    case 'permission.replied':
    case 'form.replied':
    case 'form.cancelled':
      // A refusal with no reason ends the turn. After one with a reason, the model's next step replaces this.
      if (type === 'form.cancelled' || data.reply === 'reject') session.expect(INTERRUPTED);
      return session.settle(id);
    case 'session.execution.started':
      return session.beginTurn();
    case 'session.step.started':
      beginMessage(tracked, data.assistantMessageID);
      return session.expect(finished());
    case 'session.tool.called':
      return inputs.set(data.id, data.input);
    case 'session.text.ended':
      return session.expect(finished(noteText(tracked, data.ordinal, data.text)));
    case 'session.execution.succeeded':
      return session.endTurn();
    case 'session.execution.failed':
      return session.endTurn(failed(fields(data.error).message));
    case 'session.execution.interrupted':
      return session.endTurn(INTERRUPTED);
    case 'session.renamed':
      return session.rename(titleOf(data));
    case 'session.moved':
      return session.detach();
    case 'session.deleted':
      return session.end();
    default:
      return undefined;
  }
}
