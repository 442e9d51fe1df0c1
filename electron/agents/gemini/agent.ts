import { projectName } from '../../platform/files/project';
import type { Agent } from '../definition';
import { fields, list, text, type Fields } from '../fields';
import { agentProcess } from '../process';
import { fingerprint, type Signal } from '../report';
import { describeQuestions, describeTool, excerpt, lastMessage } from '../wording';

// A confirmation and the end of its tool share no id, so both are named after what the tool acts on.
const QUESTION = 'ask_user';
const PLAN = 'exit_plan_mode';
const OTHER = 'other';
const fileName = (file: unknown): string => projectName(text(file) ?? '');
/** Gemini CLI has no event for a failure: the turn ends with this in place of a reply. */
const NO_REPLY = '[no response text]';
/** They never ask, and run side by side with tools that do. */
const READING_TOOLS = /^(read_|list_|glob$|grep_|search_file)/;

export const agent: Agent = {
  name: 'gemini',
  title: 'Gemini CLI',
  adapter: (payload) => ({
    session: text(payload.session_id),
    folder: text(payload.cwd) ?? process.cwd(),
    process: agentProcess(['gemini']),
    signals: signalsOf(payload),
  }),
};

function signalsOf(payload: Fields): Signal[] {
  switch (payload.hook_event_name) {
    case 'Notification':
      return payload.notification_type === 'ToolPermission' ? [confirmation(payload)] : [];
    // The confirmation that follows does not hold the questions.
    case 'BeforeTool':
      return payload.tool_name === QUESTION ? [question(payload.tool_input)] : [];
    case 'AfterTool':
      return [{ signal: 'answered', prompt: promptEndedBy(payload) }];
    case 'SessionStart':
      return [{ signal: 'started' }];
    case 'BeforeAgent':
      return [{ signal: 'back' }];
    case 'AfterAgent':
      if (payload.prompt_response === NO_REPLY)
        return [{ signal: 'failed', text: 'The model gave no reply' }];
      return [{ signal: 'finished', ...lastMessage(payload.prompt_response) }];
    case 'SessionEnd':
      return [{ signal: 'ended' }];
    default:
      return [];
  }
}

function question(input: unknown): Signal {
  return { signal: 'question', prompt: QUESTION, text: describeQuestions(fields(input).questions) };
}

function confirmation(payload: Fields): Signal {
  const details = fields(payload.details);
  const approval = (prompt: string, tool: unknown, wants: unknown): Signal => ({
    signal: 'approval',
    prompt,
    text: describeTool(tool, wants) ?? excerpt(payload.message),
  });
  const file = details.filePath ?? details.fileName;
  switch (details.type) {
    case 'exec':
      return approval(fingerprint('exec', text(details.command)?.trim()), 'Shell', details.command);
    case 'edit':
      return approval(fingerprint('edit', fileName(file)), 'Edit', file);
    case 'mcp':
      return approval(fingerprint('mcp', text(details.toolName)), details.serverName, details.toolName);
    case QUESTION:
      return question(details);
    case PLAN:
      return approval(PLAN, details.title, undefined);
    default:
      return approval(OTHER, details.title, list(details.urls)[0] ?? details.prompt);
  }
}

/** Undefined, which ends every wait, when the payload does not say which call it was. */
function promptEndedBy({ tool_name, tool_input, mcp_context }: Fields): string | undefined {
  const { command, file_path } = fields(tool_input);
  const name = text(tool_name) ?? '';
  if (name === QUESTION || name === PLAN) return name;
  if (READING_TOOLS.test(name)) return 'reading';
  if (mcp_context) return fingerprint('mcp', text(fields(mcp_context).tool_name));
  if (text(command)) return fingerprint('exec', text(command)?.trim());
  if (text(file_path)) return fingerprint('edit', fileName(file_path));
  return name && tool_input ? OTHER : undefined;
}
