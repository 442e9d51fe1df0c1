import path from 'node:path';
import { each, TIMEOUT_SECONDS, type Adapter, type Agent } from '../definition';
import { list, text, type Fields } from '../fields';
import { recallReply, rememberReply } from './last-reply';
import { agentProcess } from '../process';
import { fingerprint, INTERRUPTED, type Signal } from '../report';
import { lastMessage } from '../wording';

export const agent: Agent = {
  name: 'cursor',
  title: 'Cursor',
  adapter,
  hooks: {
    folder: ({ userHome }) => path.join(userHome, '.cursor'),
    file: 'hooks.json',
    required: { version: 1 },
    finishEvent: 'stop',
    // None of the permission hooks: Cursor blocks the action unless they answer.
    entries: (linesFor) =>
      each(['beforeSubmitPrompt', 'afterAgentResponse', 'stop', 'sessionEnd'], {
        command: linesFor('any').report,
        timeout: TIMEOUT_SECONDS,
      }),
    next: 'Cursor tells when a turn ends, but not when it waits for approval.',
    upgrade: 'Connect it again for hooks that do not time out on a busy machine.',
  },
};

export function adapter(payload: Fields): ReturnType<Adapter> {
  const session = text(payload.conversation_id) ?? text(payload.session_id);
  return {
    session,
    // On Windows a root comes as /c:/src/shop. The hook's own folder is Cursor's, so it is no fallback.
    folder: (text(list(payload.workspace_roots)[0]) ?? text(payload.cwd))?.replace(/^\/(?=[a-z]:)/i, ''),
    process: agentProcess(['cursor-agent', 'cursor']),
    signals: signalsOf(payload, fingerprint(session, text(payload.generation_id))),
  };
}

function signalsOf(payload: Fields, turn: string): Signal[] {
  // Through Claude Code's hooks, events may keep that agent's names.
  switch (payload.hook_event_name) {
    case 'afterAgentResponse':
      rememberReply(turn, lastMessage(payload.text).message);
      return [];
    case 'sessionStart':
    case 'SessionStart':
      return [{ signal: 'started' }];
    case 'beforeSubmitPrompt':
    case 'UserPromptSubmit':
      return [{ signal: 'back' }];
    case 'stop':
    case 'Stop': {
      if (payload.status === 'aborted') return [INTERRUPTED];
      const occurrence = text(payload.generation_id) && `${turn}:${text(payload.loop_count) ?? 0}`;
      if (payload.status === 'error') return [{ signal: 'failed', occurrence }];
      return [{ signal: 'finished', ...lastMessage(recallReply(turn)), occurrence }];
    }
    case 'sessionEnd':
    case 'SessionEnd':
      return [{ signal: 'ended' }];
    default:
      return [];
  }
}
