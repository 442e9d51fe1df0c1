// Pi has no approvals of its own, and one extension cannot answer another's dialog. So it only takes replies.
import { newId } from '../../../shared/id';
import { fields, list, text, type Fields } from '../fields';
import { harmless } from '../plugin-outbox';
import { failed, finished, PluginSession } from '../plugin-session';
import { INTERRUPTED, type Signal } from '../report';
import { excerpt, textOfMessage } from '../wording';
import { agent } from './agent';

interface Context {
  cwd?: string;
  hasUI?: boolean;
  mode?: string;
  isIdle?(): boolean;
  sessionManager?: { getSessionId?(): string };
}

interface Pi {
  on(event: string, listener: (event?: Fields, context?: Context) => void): void;
  getSessionName?(): string | undefined;
  sendUserMessage(text: string, options: { deliverAs: 'followUp' }): void;
}

// Versions before agent_settled only say that a run ended, which a retry may follow after a pause.
const QUIET_MS = { finished: 3_000, failed: 20_000 };
const DIALOG = 'dialog';

export default function aideNotify(pi: Pi): void {
  const fallbackId = newId();
  let current: PluginSession | undefined;
  let saysSettled = false;
  let timer: NodeJS.Timeout | undefined;

  const sessionOf = (context: Context): PluginSession => {
    const id = text(context.sessionManager?.getSessionId?.()) ?? fallbackId;
    if (current?.facts.session === id) return current;
    current?.end();
    current = new PluginSession({
      agent,
      session: id,
      folder: text(context.cwd) ?? process.cwd(),
      title: pi.getSessionName?.(),
      scripted: context.hasUI === false,
    });
    current.start((reply) => pi.sendUserMessage(reply, { deliverAs: 'followUp' }));
    return current;
  };
  const on = (
    name: string,
    listener: (session: PluginSession, event: Fields, context: Context) => void,
  ): void =>
    pi.on(
      name,
      harmless((event?: Fields, context: Context = {}) => {
        if (!isSubagent(context)) listener(sessionOf(context), fields(event), context);
      }),
    );

  for (const name of ['session_start', 'session_info_changed'])
    on(name, (session) => session.rename(pi.getSessionName?.()));
  on('agent_start', (session) => {
    clearTimeout(timer);
    session.beginTurn();
  });
  on('agent_end', (session, event, context) => {
    const ending = endingOf(event.messages);
    session.expect(ending);
    if (saysSettled) return;
    const endIfIdle = harmless(() => context.isIdle?.() !== false && session.endTurn());
    clearTimeout(timer);
    timer = setTimeout(endIfIdle, QUIET_MS[ending.signal === 'failed' ? 'failed' : 'finished']).unref();
  });
  on('agent_settled', (session, { aborted }) => {
    saysSettled = true;
    clearTimeout(timer);
    if (aborted) session.expect(INTERRUPTED);
    session.endTurn();
  });
  on('ui_prompt_start', (session, { kind, title }) => {
    // A custom view that opens while the agent rests is one that the user asked for.
    if (kind === 'custom' && !session.isWorking) return;
    session.ask(DIALOG, { signal: kind === 'confirm' ? 'approval' : 'question', text: excerpt(title) });
  });
  on('ui_prompt_end', (session) => session.settle(DIALOG));
  on('session_shutdown', (session, { reason }) => {
    clearTimeout(timer);
    if (reason === 'reload') session.detach();
    else session.end();
    current = undefined;
  });
}

/** Pi has no mark for a subagent, but they run without a UI. So does the user's own `pi -p`, which is let through. */
function isSubagent({ hasUI, mode }: Context): boolean {
  const printsForUser = mode === 'print' && process.argv.some((word) => word === '-p' || word === '--print');
  return hasUI === false && !printsForUser;
}

function endingOf(messages: unknown): Signal {
  const last = fields(list(messages).findLast((message) => fields(message).role === 'assistant'));
  if (last.stopReason === 'aborted') return INTERRUPTED;
  return last.stopReason === 'error' ? failed(last.errorMessage) : finished(textOfMessage(last));
}
