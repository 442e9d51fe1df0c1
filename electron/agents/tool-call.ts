// Claude Code and Codex describe a tool call alike. Neither gives its id when asking for approval, nor
// says that the user answered: so a wait is named after what the call does, and ends when that call ends.
import { SUBAGENT_MARK } from '../core/subagents';
import { shortHash } from '../platform/files/short-hash';
import { fields, list, text, type Fields } from './fields';
import type { Signal } from './report';
import { describeQuestions, describeTool } from './wording';

/** It returns at once, and the user's next message is the answer. */
const ASYNC_QUESTION_TOOL = 'request_user_input_async';
const QUESTION_TOOLS = ['AskUserQuestion', 'request_user_input', ASYNC_QUESTION_TOOL];
const PLAN_TOOL = 'ExitPlanMode';
const SUBJECT_FIELDS = ['command', 'file_path', 'notebook_path', 'url', 'query', 'pattern', 'path', 'skill'];
/** So much of a string survives the payload's reader, even if every character is escaped. */
const NAMING_CHARACTERS = 40_000;

const asksQuestion = (call: Fields): boolean => QUESTION_TOOLS.includes(text(call.tool_name) ?? '');

/** The part of the input that says best what the call does. */
function subjectOf(input: Fields): string | undefined {
  return SUBJECT_FIELDS.map((name) => text(input[name]) ?? text(list(input[name]).join(' '))).find(Boolean);
}

/** The input, less what differs between the request and the end of the same call. */
function stableInput(call: Fields): unknown {
  const { description, ...input } = fields(call.tool_input);
  if (asksQuestion(call))
    return list(input.questions).map((asked) => fields(asked).question ?? fields(asked).title);
  return call.tool_name === PLAN_TOOL ? undefined : input;
}

/** Names a call by its whole input, whatever the order of its keys. */
export function promptOf(call: Fields): string {
  const canonical = JSON.stringify(
    [call.agent_id, call.tool_name, stableInput(call)],
    (_, value: unknown) => {
      if (typeof value === 'string') return value.slice(0, NAMING_CHARACTERS);
      const entries = Object.entries(fields(value));
      return entries.length > 0 ? Object.fromEntries(entries.sort(([a], [b]) => (a < b ? -1 : 1))) : value;
    },
  );
  return (text(call.agent_id) ? SUBAGENT_MARK : '') + shortHash(canonical.slice(0, 4 * NAMING_CHARACTERS));
}

/** Tools that exist to stop for the user, so that their start is already a wait. */
export function alwaysWaits(call: Fields): boolean {
  return asksQuestion(call) || call.tool_name === PLAN_TOOL;
}

export function toolWaits(call: Fields): Signal {
  const input = fields(call.tool_input);
  const prompt = promptOf(call);
  if (asksQuestion(call)) return { signal: 'question', prompt, text: describeQuestions(input.questions) };
  const wants =
    call.tool_name === PLAN_TOOL
      ? text(input.plan)?.replace(/^#+ /gm, '')
      : (subjectOf(input) ?? input.description);
  return { signal: 'approval', prompt, text: describeTool(call.tool_name, wants) };
}

export function toolEnded(call: Fields): Signal[] {
  if (call.tool_name === ASYNC_QUESTION_TOOL) return [];
  const named = asksQuestion(call) ? fields(call.tool_input).questions : call.tool_input;
  // Claude Code reports an end once for the call and once for its batch. Counted twice, it would end a twin too.
  const occurrence = text(call.tool_use_id) && `end:${text(call.tool_use_id)}`;
  if (named !== undefined) return [{ signal: 'answered', prompt: promptOf(call), occurrence }];
  // Nothing says which call it was, but the root agent has moved on.
  return text(call.agent_id) ? [] : [{ signal: 'answered' }];
}
