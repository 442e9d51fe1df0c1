import { ALLOW, DENY } from '../choices';
import { fields, list, text, type Fields } from '../fields';
import { argumentsOf, type Part } from '../parts';
import { approval, optionsOf, questionnaire } from '../plugin-requests';
import type { PluginRequest } from '../plugin-session';
import { describeTool } from '../wording';

type Resolve = (result: unknown) => void;

/** The two tools that wait for the user. */
export function requestOfTool(call: Fields, resolve: Resolve): PluginRequest | undefined {
  // The tool itself leaves plan mode, so a result of ours would not.
  if (call.name === 'exit_plan_mode')
    return { signal: 'approval', text: describeTool('Plan', fields(call.arguments).plan) };
  if (call.name !== 'ask_user_question') return undefined;

  const questions = list(fields(call.arguments).questions)
    .map(fields)
    .map(({ id, question, header, options, multi_select }) => ({
      id: text(id) ?? '',
      question: text(question) ?? '',
      header: text(header),
      options: optionsOf(options),
      multiSelect: multi_select === true,
      freeText: true,
    }));
  return questionnaire(questions, (given) => {
    const answers = questions.map(({ id, options }, index) => {
      const all = given[index] ?? [];
      const selected = all.filter((words) => options.some(({ label }) => label === words));
      const custom = all.filter((words) => !selected.includes(words)).join('\n');
      return { id, selected, ...(custom && { custom }) };
    });
    resolve({ isError: false, value: { answers }, content: [] });
  });
}

/** The harness has no "always", and no reason for a refusal. */
export function approvalOf(request: Fields, input: unknown, resolve: Resolve): PluginRequest {
  const tool = text(request.toolName);
  const reason = text(request.reason);
  // A call whose arguments we have not seen cannot be shown whole.
  if (input === undefined) return { signal: 'approval', text: describeTool(tool, reason) };

  // The reason repeats the justification, and the description is only the model's name for the command.
  const { command, description: _, justification: __, ...others } = fields(input);
  const parts: Part[] =
    typeof command === 'string' && (tool === 'bash' || tool === 'pwsh')
      ? [{ type: 'command', text: command }, ...argumentsOf(others)]
      : argumentsOf(input);
  const subject = parts[0]?.type === 'command' ? command : reason;
  return approval({ tool, subject, description: reason, parts, choices: [ALLOW, DENY] }, (choice) =>
    resolve(choice === ALLOW ? 'allowed-once' : 'rejected'),
  );
}
