import { existsSync } from 'node:fs';
import { stateDirectory } from '../../platform/files/paths';
import type { Adapter, Agent } from '../definition';
import { list, text, type Fields } from '../fields';
import { agentProcess, commandOf } from '../process';
import { fingerprint, INTERRUPTED, type Signal } from '../report';
import { alwaysWaits, toolEnded, toolWaits } from '../tool-call';
import { excerpt, lastMessage } from '../wording';
import { codexHome, hasRunningServer, HomeNotes, serverSocket } from './homes';
import { findTerminal } from './terminal';

/** Codex has threads of its own write titles and recaps, and only their prompts tell `notify` so. */
const CHORE = /^(Generate a concise, single-line task title|Write a brief catch-up for a user returning)/;

export const agent: Agent = { name: 'codex', title: 'Codex', adapter };

/** Takes both the hooks' payloads and that of the older `notify`, whose keys are kebab-case. */
function adapter(payload: Fields): ReturnType<Adapter> {
  const session = text(payload.session_id) ?? text(payload['thread-id']);
  const folder = text(payload.cwd) ?? process.cwd();
  const found = agentProcess(['codex']);
  const words = found && !found.guessed ? commandOf(found.pid) : [];
  // An editor runs a server of its own, on stdio, with the right variables.
  const isShared =
    process.platform !== 'win32'
      ? words.includes('app-server') && words.some((word) => word.includes('unix://'))
      : hasRunningServer(codexHome());
  // The app hears from the server only of approvals that a person must give, and not of those that are reviewed.
  const isLeftToApp = isAttachedOrInvite() && isShared && payload.hook_event_name === 'PermissionRequest';
  const isPrompt = payload.hook_event_name === 'UserPromptSubmit';
  const signals = isLeftToApp ? [] : signalsOf(payload);
  return {
    session,
    folder,
    process: found,
    scripted: payload.client === 'codex_exec' || words.includes('exec'),
    signals,
    terminalUnknown: isShared,
    origin: isShared && session && signals.length > 0 ? findTerminal(session, folder, isPrompt) : undefined,
  };
}

/** Whether the app is attached to this home's server. If there is one and it is not, it is told where to look. */
function isAttachedOrInvite(): boolean {
  const home = codexHome();
  const notes = new HomeNotes(stateDirectory(), home);
  if (notes.isAttached()) return true;
  if (existsSync(serverSocket(home))) notes.remember();
  return false;
}

function signalsOf(payload: Fields): Signal[] {
  if (payload.type === 'agent-turn-complete') {
    const isChore = CHORE.test(text(list(payload['input-messages'])[0]) ?? '');
    return isChore ? [] : [finished(payload['turn-id'], payload['last-assistant-message'])];
  }
  // The automatic reviewer has turns of its own, and is not the user.
  if (payload.model === 'codex-auto-review') return [];
  switch (payload.hook_event_name) {
    case 'PreToolUse':
      return alwaysWaits(payload) ? [toolWaits(payload)] : [];
    case 'PermissionRequest':
      return [toolWaits(payload)];
    case 'PostToolUse':
      return toolEnded(payload);
  }
  if (text(payload.agent_id)) return [];
  switch (payload.hook_event_name) {
    case 'SessionStart':
      return payload.source === 'compact' ? [] : [{ signal: 'started' }];
    case 'UserPromptSubmit':
      return [{ signal: 'back' }];
    case 'Interrupt':
      return [INTERRUPTED];
    case 'Stop':
      return [finished(payload.turn_id, payload.last_assistant_message)];
    case 'StopFailure':
      return [{ signal: 'failed', text: excerpt(payload.error) ?? excerpt(payload.last_assistant_message) }];
    case 'SessionEnd':
      return [{ signal: 'ended' }];
    default:
      return [];
  }
}

/** `Stop`, `notify` and the server report the same end. A turn that another hook prolonged ends again, with other words. */
export function finished(turn: unknown, message: unknown): Signal {
  const said = lastMessage(message);
  return { signal: 'finished', ...said, occurrence: text(turn) && fingerprint(text(turn), said.text) };
}
