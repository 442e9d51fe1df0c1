// An extension of GitHub Copilot CLI, which runs it as a child process for the session in the foreground.
import { fields, text, type Fields } from '../fields';
import { harmless, isInstalled, spoolPending } from '../plugin-outbox';
import { failed, finished, PluginSession } from '../plugin-session';
import { INTERRUPTED } from '../report';
import { commandOf, identify } from '../process';
import { requestOf, type Rpc } from './requests';
import { agent } from './agent';

interface CopilotSession {
  sessionId: string;
  rpc: Rpc;
  on(listener: (event: Fields) => void): unknown;
  send(message: { prompt: string }): Promise<unknown>;
}

interface Sdk {
  joinSession(config: Fields): Promise<CopilotSession>;
}

/** The CLI provides it, so it is not bundled. */
const SDK = '@github/copilot-sdk/extension';

async function join(): Promise<void> {
  const sdk = (await import(/* @vite-ignore */ SDK)) as Sdk;
  // Only an extension with this handler hears of permissions, and the CLI asks its user before it allows one.
  const handlers = isInstalled() ? { onPermissionRequest: () => ({ kind: 'no-result' }) } : {};
  const copilot = await sdk.joinSession(handlers);
  const session = new PluginSession({
    agent,
    session: copilot.sessionId,
    folder: process.cwd(),
    process: identify(process.ppid),
    scripted: commandOf(process.ppid).some((word) => word === '-p' || word === '--prompt'),
  });
  session.start((prompt) => copilot.send({ prompt }));
  copilot.on(harmless(follower(session, copilot.rpc)));
  process.once('SIGTERM', () => {
    session.end();
    spoolPending();
    process.exit();
  });
}

function follower(session: PluginSession, rpc: Rpc): (event: Fields) => unknown {
  const subagents = new Set<unknown>();
  return ({ type, agentId, data: given }) => {
    const data = fields(given);
    const requestId = text(data.requestId);
    const [, subject, step] = /^(\w+)\.(requested|completed)$/.exec(String(type)) ?? [];
    if (requestId && step === 'completed') return session.settle(requestId);
    const request = requestId && subject && requestOf(subject, data, rpc);
    if (request) return session.ask(requestId, request);
    if (type === 'subagent.started') subagents.add(data.toolCallId);
    if (type === 'subagent.completed' || type === 'subagent.failed') subagents.delete(data.toolCallId);
    if (agentId) return undefined;

    switch (type) {
      case 'user.message':
      case 'assistant.turn_start':
        return session.beginTurn();
      case 'assistant.message':
      case 'session.task_complete': {
        const message = text(data.content ?? data.summary);
        return message && session.expect(finished(message));
      }
      case 'session.error':
        return session.expect(failed(data.message));
      case 'assistant.idle':
      case 'session.idle':
        if (data.aborted) session.expect(INTERRUPTED);
        // The session is not idle while a shell runs in the background, and that may be a server that never ends.
        if (type === 'assistant.idle' && subagents.size > 0) return undefined;
        subagents.clear();
        return session.endTurn();
      case 'session.title_changed':
        return session.rename(text(data.title));
      default:
        return undefined;
    }
  };
}

// The user may refuse the extension, which then has nothing to do.
join().catch(() => process.exit());
