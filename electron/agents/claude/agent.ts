import { agent as cursor, adapter as cursorAdapter } from '../cursor/agent';
import type { Adapter, Agent } from '../definition';
import { fields, list, text, type Fields } from '../fields';
import type { Signal } from '../report';
import { agentProcess, commandOf } from '../process';
import { alwaysWaits, promptOf, toolEnded, toolWaits } from '../tool-call';
import { excerpt, lastMessage } from '../wording';
import { readStatus, statusFileOf } from './status';

const ELICITATION = 'elicitation';
/** Background work that wakes the agent again. A shell or a monitor may never end. */
const RESUMING_TASKS = ['subagent', 'workflow', 'teammate', 'cloud session', 'MCP task'];
const WAKEUPS = ['loop_wakeup', 'schedule_wakeup', 'poll_event'];
const ENDED_STATES = ['completed', 'failed', 'killed', 'stopped'];

/** Values of CLAUDE_CODE_ENTRYPOINT. Editors are built on the SDK for TypeScript, so that one is no script. */
const SCRIPTS = ['sdk-cli', 'sdk-py', 'claude-code-github-action'];

export const agent: Agent = { name: 'claude', title: 'Claude Code', adapter };

function adapter(payload: Fields): ReturnType<Adapter> {
  // Cursor runs Claude Code's hooks too.
  if (payload.cursor_version !== undefined) return { agent: cursor, ...cursorAdapter(payload) };
  const declaredPid = Number(process.env.CLAUDE_PID);
  const found = agentProcess(['claude'], declaredPid);
  const statusFile = found && statusFileOf(found.pid);
  // Run from another session's shell, `claude -p` inherits that session's variables.
  const prints = (): boolean =>
    found?.pid === declaredPid && commandOf(declaredPid).some((word) => word === '-p' || word === '--print');
  // Only Linux tells an option from a word of the prompt. Elsewhere the doubt costs the hold, but never the notification.
  const isScript =
    SCRIPTS.includes(process.env.CLAUDE_CODE_ENTRYPOINT ?? '') || (process.platform === 'linux' && prints());
  const asksNobody =
    isScript && !(found && commandOf(found.pid).some((word) => word.startsWith('--permission-prompt-tool')));
  return {
    session: text(payload.session_id),
    folder: text(payload.cwd) ?? process.cwd(),
    title: text(payload.session_title) ?? readStatus(statusFile)?.title,
    process: found && { ...found, statusFile },
    // A session with a schedule runs round after round by itself, as a script does.
    scripted: isScript || list(payload.session_crons).length > 0,
    signals: asksNobody ? signalsOf(payload).flatMap(refusedAtOnce) : signalsOf(payload),
    hold: async () =>
      payload.hook_event_name === 'PermissionRequest' && !prints()
        ? (await import('./answers')).holdOf(payload)
        : undefined,
  };
}

/** With no prompt to show, Claude Code refuses the call by itself. That is listed, but nothing waits. */
function refusedAtOnce(signal: Signal): Signal[] {
  if (signal.signal !== 'approval' && signal.signal !== 'question') return [signal];
  return [signal, { signal: 'answered', prompt: signal.prompt, outcome: { state: 'withdrawn' } }];
}

function signalsOf(payload: Fields): Signal[] {
  const { agent_id } = payload;
  // The wait that a Notification raises names no tool, so any tool of the same agent ends it, or takes its place.
  const unnamed = promptOf({ agent_id });
  const unnamedEnds: Signal = { signal: 'answered', prompt: unnamed };
  switch (payload.hook_event_name) {
    case 'PreToolUse':
      return alwaysWaits(payload) ? [unnamedEnds, toolWaits(payload)] : [];
    case 'PermissionRequest':
      return [unnamedEnds, toolWaits(payload)];
    case 'Notification':
      return notified(payload, unnamed);
    case 'PostToolUse':
    case 'PostToolUseFailure':
    case 'PermissionDenied':
      return [...toolEnded(payload), unnamedEnds];
    // The only word of a call that the user refused with a comment.
    case 'PostToolBatch':
      return list(payload.tool_calls)
        .slice(0, 100)
        .flatMap((call) => toolEnded({ ...fields(call), agent_id }));
  }
  if (text(agent_id)) return [];
  switch (payload.hook_event_name) {
    case 'SessionStart':
      // Compaction happens in the middle of a turn.
      return payload.source === 'compact' ? [] : [{ signal: 'started' }];
    case 'UserPromptSubmit':
      // A session that wakes by itself is working again, but the user has seen nothing.
      return [isFromUser(payload) ? { signal: 'back' } : unnamedEnds];
    case 'Stop':
      return stopped(payload);
    case 'StopFailure':
      return [{ signal: 'failed', text: describeFailure(payload) }];
    case 'SessionEnd':
      return [{ signal: 'ended' }];
    default:
      return [];
  }
}

function isFromUser({ source, prompt }: Fields): boolean {
  if (text(prompt)?.trimStart().startsWith('<task-notification>')) return false;
  return !WAKEUPS.includes(text(source) ?? '');
}

function notified({ notification_type, message }: Fields, unnamed: string): Signal[] {
  switch (notification_type) {
    case 'permission_prompt':
      return [{ signal: 'approval', prompt: unnamed, reminder: true, text: excerpt(message) }];
    case 'agent_needs_input':
      return [{ signal: 'question', prompt: unnamed, reminder: true, text: excerpt(message) }];
    case 'elicitation_dialog':
    case 'elicitation_url_dialog':
      return [{ signal: 'question', prompt: ELICITATION, text: excerpt(message) }];
    case 'elicitation_complete':
    case 'elicitation_response':
      return [{ signal: 'answered', prompt: ELICITATION }];
    // idle_prompt only repeats a Stop, and fires while subagents still work.
    default:
      return [];
  }
}

function stopped(payload: Fields): Signal[] {
  const running = list(payload.background_tasks)
    .map(fields)
    .filter((task) => !ENDED_STATES.includes(text(task.status) ?? ''));
  if (running.some((task) => RESUMING_TASKS.includes(text(task.type) ?? ''))) return [];
  const said = lastMessage(payload.last_assistant_message);
  if (running.length === 0) return [{ signal: 'finished', ...said }];
  const jobs = `${running.length} background ${running.length === 1 ? 'job still runs' : 'jobs still run'}`;
  return [{ signal: 'finished', ...lastMessage(said.message ? `(${jobs})\n\n${said.message}` : jobs) }];
}

function describeFailure({ error, error_details, last_assistant_message }: Fields): string | undefined {
  const details = text(last_assistant_message) ?? text(error_details);
  const kind = error === 'unknown' ? undefined : text(error);
  return excerpt(kind && details ? `${details.slice(0, 250)} (${kind})` : (details ?? kind));
}
