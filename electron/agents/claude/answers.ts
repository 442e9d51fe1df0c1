// What a held PermissionRequest hook shows the user, and how their answer is put to Claude Code.
import { readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import type { Answer, RequestDetails } from '../../../shared/request';
import { ALLOW, DENY_WITH_REASON } from '../choices';
import { fields, list, text, type Fields } from '../fields';
import { argumentsOf, type Part } from '../parts';
import type { Hold } from '../report';
import { excerpt } from '../wording';
import { alwaysChoices, type AlwaysChoice } from './grants';

const MAX_FILE_BYTES = 2 * 1024 * 1024;
const ACCEPT_EDITS = { type: 'setMode', mode: 'acceptEdits', destination: 'session' };

/** Undefined where waiting would stall a script, or where the request cannot be shown. */
export function holdOf(payload: Fields): Hold | undefined {
  const input = fields(payload.tool_input);
  if (!hasLivePrompt() || input !== payload.tool_input) return undefined;
  const isPlan = payload.tool_name === 'ExitPlanMode';
  const always = alwaysChoices(isPlan ? [ACCEPT_EDITS] : list(payload.permission_suggestions));
  const details = detailsOf(payload, input, always);
  return (
    details && {
      details,
      // A background subagent shows no dialog while the hook waits.
      onlyWhileAway: text(payload.agent_id) !== undefined,
      output(answer) {
        const decision = decisionOf(answer, details, input, always);
        return decision && { hookSpecificOutput: { hookEventName: 'PermissionRequest', decision } };
      },
    }
  );
}

/** Under `claude -p` and the SDKs nothing races the hook. */
function hasLivePrompt(): boolean {
  const { CLAUDE_CODE_ENTRYPOINT: entrypoint = '', CLAUDE_CODE_SESSION_ATTENDED: attended } = process.env;
  return attended !== '0' && !/^sdk-|github-action/.test(entrypoint);
}

function detailsOf(payload: Fields, input: Fields, always: AlwaysChoice[]): RequestDetails | undefined {
  const tool = excerpt(payload.tool_name);
  const folder = text(payload.cwd);
  const choices = [ALLOW, ...always.map(({ choice }) => choice), DENY_WITH_REASON];
  const common = { tool, folder, parts: [], questions: [], choices };
  if (tool === undefined) return undefined;
  if (tool === 'AskUserQuestion') {
    const questions = list(input.questions).map(fields).map(questionOf);
    const isWhole = questions.length > 0 && questions.every(({ question }) => question !== '');
    return isWhole ? { ...common, kind: 'question', questions, choices: [] } : undefined;
  }
  if (tool === 'ExitPlanMode') {
    const { plan, planFilePath, ...others } = input;
    const written = text(plan) ?? contentOf(planFilePath, folder);
    if (!written) return undefined;
    return { ...common, kind: 'plan', parts: [{ type: 'markdown', text: written }, ...fieldsOf(others)] };
  }
  if ((tool === 'Bash' || tool === 'PowerShell') && typeof input.command === 'string') {
    // Neither the agent's account of a command nor its time limit changes what it may do.
    const { command, description, timeout, ...others } = input;
    const parts: Part[] = [{ type: 'command', text: command }, ...fieldsOf(others)];
    return { ...common, kind: 'approval', description: text(description), parts };
  }
  return { ...common, kind: 'approval', parts: editParts(tool, input, folder) ?? fieldsOf(input) };
}

function questionOf(asked: Fields): RequestDetails['questions'][number] {
  const question = text(asked.question) ?? '';
  return {
    id: question,
    question,
    header: text(asked.header),
    options: list(asked.options)
      .map(fields)
      .map(({ label, description }) => ({ label: text(label) ?? '', description: text(description) })),
    multiSelect: asked.multiSelect === true,
    freeText: true,
  };
}

function editParts(tool: string, input: Fields, folder: string | undefined): Part[] | undefined {
  const { file_path: file, ...change } = input;
  if (typeof file !== 'string') return undefined;
  const edit = ({ old_string: before, new_string: after, ...others }: Fields): Part[] =>
    typeof before === 'string' && typeof after === 'string'
      ? [{ type: 'edit', file, before, after }, ...fieldsOf(others)]
      : fieldsOf({ file_path: file, old_string: before, new_string: after, ...others });
  const { content, edits, ...others } = change;
  if (tool === 'Edit') return edit(change);
  if (tool === 'MultiEdit' && list(edits).length > 0)
    return [...list(edits).map(fields).flatMap(edit), ...fieldsOf({ content, ...others })];
  if (tool !== 'Write') return undefined;
  // What a write would destroy is part of what the user approves.
  const before = contentOf(file, folder);
  return before === undefined
    ? undefined
    : edit({ old_string: before, new_string: content, edits, ...others });
}

/** Empty if there is no such file, and undefined if it cannot be shown. */
function contentOf(file: unknown, folder = ''): string | undefined {
  if (typeof file !== 'string') return undefined;
  try {
    const found = statSync(path.resolve(folder, file), { throwIfNoEntry: false });
    if (!found) return '';
    return found.isFile() && found.size <= MAX_FILE_BYTES
      ? readFileSync(path.resolve(folder, file), 'utf8')
      : undefined;
  } catch {
    return undefined;
  }
}

/** Each field by its name. Claude Code's own tools send the switches that are off too. */
function fieldsOf(input: Fields): Part[] {
  const isOff = (name: string): boolean =>
    input[name] === false && /^(replace_all|run_in_background)$/.test(name);
  return argumentsOf(Object.fromEntries(Object.entries(input).filter(([name]) => !isOff(name))));
}

function decisionOf(
  answer: Answer,
  { kind, questions }: RequestDetails,
  input: Fields,
  always: AlwaysChoice[],
): Fields | undefined {
  if ('answers' in answer) {
    if (kind !== 'question' || answer.answers.length !== questions.length) return undefined;
    const answers = questions.map(
      ({ question }, index) => [question, answer.answers[index]?.join(', ')] as const,
    );
    return { behavior: 'allow', updatedInput: { ...input, answers: Object.fromEntries(answers) } };
  }
  if (answer.choice === DENY_WITH_REASON.id)
    return { behavior: 'deny', message: text(answer.reason) ?? 'The user denied this.' };
  const updatedPermissions = always.find(({ choice }) => choice.id === answer.choice)?.updates;
  if (answer.choice !== ALLOW.id && !updatedPermissions) return undefined;
  // Claude Code drops the approval of a plan that does not come with the plan.
  return { behavior: 'allow', updatedInput: kind === 'plan' ? input : undefined, updatedPermissions };
}
