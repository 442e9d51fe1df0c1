// OpenCode 1 runs the plugin in a worker of the process that has the terminal.
import { fields, list, text, type Fields } from '../fields';
import { harmless, spoolPending } from '../plugin-outbox';
import { optionsOf, questionnaire } from '../plugin-requests';
import { failed, finished, PluginSession, type PluginRequest } from '../plugin-session';
import { INTERRUPTED } from '../report';
import { permissionRequest } from './requests';
import { beginMessage, noteText, Sessions, titleOf, type Tracked } from './sessions';
import { agent } from './agent';

type Route = (request: { url: string; body?: Fields }) => Promise<{ data?: unknown; error?: unknown }>;

interface Host {
  directory?: string;
  /** Its public methods can answer no question and give no reason, and the server may have no port to fetch from. */
  client: { _client: { get: Route; post: Route } };
}

interface Hooks {
  event(input: Fields): Promise<void>;
  'tool.execute.before'(call: Fields, output: Fields): Promise<void>;
  dispose(): Promise<void>;
}

type Post = (url: string, body: Fields) => Promise<void>;

export function server({ client, directory }: Host): Promise<Hooks> {
  /** What the user last chose in each session. Without it, a reply would leave plan mode and change the model. */
  const choices = new Map<string, Fields>();
  const post: Post = async (url, body) => {
    const { error } = await client._client.post({ url, body });
    if (error) throw new Error(text(fields(fields(error).data).message) ?? 'OpenCode refused it');
  };
  const sessions = new Sessions({
    lookUp: async (id) => fields((await client._client.get({ url: `/session/${id}` })).data),
    open(id, info) {
      const session = new PluginSession({
        agent,
        session: id,
        folder: text(directory) ?? process.cwd(),
        title: titleOf(info),
        isSubagent: Boolean(info.parentID),
        scripted: process.argv[2] === 'run',
      });
      session.start((reply) =>
        post(`/session/${id}/prompt_async`, { ...choices.get(id), parts: [{ type: 'text', text: reply }] }),
      );
      return session;
    },
  });

  const onEvent = harmless(({ event }: Fields) => {
    const type = String(fields(event).type);
    const properties = fields(fields(event).properties);
    const info = fields(properties.info);
    const id = text(properties.sessionID ?? info.sessionID ?? fields(properties.part).sessionID ?? info.id);
    if (!id || !/^(session|message|permission|question)\./.test(type)) return;
    if (info.role === 'user') {
      const { providerID, modelID, variant = info.variant } = fields(info.model);
      choices.set(id, { agent: info.agent, model: { providerID, modelID }, variant });
    }
    sessions.handle(id, type.startsWith('session.') && info.id ? info : undefined, (tracked) => {
      follow(tracked, type, properties, post);
      if (type === 'session.deleted') sessions.forget(id);
    });
  });
  const onToolCall = harmless(({ sessionID, callID }: Fields, { args }: Fields) =>
    sessions.handle(String(sessionID), undefined, ({ inputs }) => inputs.set(callID, args)),
  );

  return Promise.resolve({
    event: (input) => Promise.resolve(onEvent(input)),
    'tool.execute.before': (call, output) => Promise.resolve(onToolCall(call, output)),
    dispose() {
      sessions.endAll();
      // The worker is ended with no exit event.
      return Promise.resolve(spoolPending());
    },
  });
}

function follow(tracked: Tracked, type: string, properties: Fields, post: Post): unknown {
  const { session } = tracked;
  const id = String(properties.requestID ?? properties.id);
  const info = fields(properties.info);
  const part = fields(properties.part);
  switch (type) {
    case 'permission.asked':
      return session.ask(id, permissionOf(properties, tracked, post));
    case 'question.asked':
      return session.ask(id, questionsOf(properties, post));
    case 'permission.replied':
    case 'question.replied':
    case 'question.rejected':
      // A refusal with no reason ends the turn. After one with a reason, the model's next message replaces this.
      if (type === 'question.rejected' || properties.reply === 'reject') session.expect(INTERRUPTED);
      return session.settle(id);
    case 'message.updated':
      if (info.role !== 'assistant' || info.id === tracked.messageId) return;
      beginMessage(tracked, info.id);
      return session.expect(finished());
    case 'message.part.updated':
      if (part.type !== 'text' || part.messageID !== tracked.messageId) return;
      return session.expect(finished(noteText(tracked, part.id, part.text)));
    case 'session.updated':
      return session.rename(titleOf(info));
    case 'session.status':
      return fields(properties.status).type === 'idle' ? session.endTurn() : session.beginTurn();
    case 'session.idle':
      return session.endTurn();
    case 'session.error':
      return fail(session, fields(properties.error));
    case 'session.deleted':
      return session.end();
    default:
      return undefined;
  }
}

function fail(session: PluginSession, { name, data }: Fields): void {
  const ending = name === 'MessageAbortedError' ? INTERRUPTED : failed(fields(data).message ?? name);
  // OpenCode compacts an overflowing context and goes on. Any other error ends the turn, whatever idle follows.
  if (name === 'ContextOverflowError') session.expect(ending);
  else session.endTurn(ending);
}

function permissionOf(asked: Fields, { inputs }: Tracked, post: Post): PluginRequest {
  const permission = {
    action: asked.permission,
    resources: asked.patterns,
    saves: asked.always,
    savedFor: 'until OpenCode is restarted',
    metadata: asked.metadata,
    input: inputs.get(fields(asked.tool).callID),
  };
  return permissionRequest(permission, (reply, message) =>
    post(`/permission/${String(asked.id)}/reply`, { reply, message }),
  );
}

function questionsOf(asked: Fields, post: Post): PluginRequest {
  const questions = list(asked.questions)
    .map(fields)
    .map(({ question, header, options, multiple, custom }, index) => ({
      id: String(index),
      question: text(question) ?? '',
      header: text(header),
      options: optionsOf(options),
      multiSelect: multiple === true,
      freeText: custom !== false,
    }));
  return questionnaire(questions, (answers) => post(`/question/${String(asked.id)}/reply`, { answers }));
}
