import { ALLOW, always, DENY_WITH_REASON } from '../choices';
import { fields, list, text, type Fields } from '../fields';
import { argumentsOf, labelled, type Part } from '../parts';
import { approval, form, optionsOf, questionnaire, type Approval, type FormField } from '../plugin-requests';
import type { PluginRequest } from '../plugin-session';
import { describeTool, excerpt } from '../wording';

type Handle = (answer: Fields) => Promise<{ success: boolean }>;

export interface Rpc {
  permissions: { handlePendingPermissionRequest: Handle };
  ui: Record<'handlePendingUserInput' | 'handlePendingElicitation' | 'handlePendingExitPlanMode', Handle>;
}

/** For the event `SUBJECT.requested`. Undefined if it does not wait for the user. */
export function requestOf(subject: string, data: Fields, rpc: Rpc): PluginRequest | undefined {
  const answering = (handle: Handle, key: string) => async (answer: Fields) => {
    const { success } = await handle({ requestId: data.requestId, [key]: answer });
    if (!success) throw new Error('Copilot did not take the answer');
  };
  switch (subject) {
    case 'permission':
      if (data.resolvedByHook) return undefined;
      return permissionOf(data, answering(rpc.permissions.handlePendingPermissionRequest, 'result'));
    case 'user_input':
      return questionOf(data, answering(rpc.ui.handlePendingUserInput, 'response'));
    case 'elicitation':
      return formOf(data, answering(rpc.ui.handlePendingElicitation, 'result'));
    case 'exit_plan_mode':
      return planOf(data, answering(rpc.ui.handlePendingExitPlanMode, 'response'));
    default:
      return undefined;
  }
}

type Send = (answer: Fields) => Promise<void>;

/** A prompt as we show it. `session` is what "always" would approve, with that in words. */
interface Shown extends Pick<Approval, 'tool' | 'subject' | 'parts'> {
  session?: [approval: Fields, grants: string];
}

function permissionOf(data: Fields, send: Send): PluginRequest {
  const call = fields(data.permissionRequest);
  const prompt = fields(data.promptRequest ?? call);
  const shown = show(prompt, call);
  if (!shown)
    return {
      signal: 'approval',
      text: describeTool(prompt.kind, prompt.extensionName ?? prompt.fileName ?? prompt.intention),
    };

  const { session, parts, ...named } = shown;
  const leavesSandbox = call.requestSandboxBypass
    ? labelled('Runs outside the sandbox', call.requestSandboxBypassReason ?? 'No reason was given.')
    : [];
  const offer = session && !call.requestSandboxBypass && !call.managedApprovalRequired ? session : undefined;
  return approval(
    {
      ...named,
      description: text(prompt.intention ?? prompt.hookMessage),
      folder: text(call.resolvedWorkingDirectory),
      parts: [...parts, ...leavesSandbox, ...labelled('Warning', prompt.warning)],
      choices: [
        ALLOW,
        ...(offer ? [always(`${offer[1]} for the rest of this session`)] : []),
        DENY_WITH_REASON,
      ],
    },
    ({ effect }, feedback) => {
      if (effect === 'deny') return send({ kind: 'reject', feedback });
      if (effect === 'always') return send({ kind: 'approve-for-session', approval: offer?.[0] });
      return send({ kind: 'approve-once', approvedInteractively: true });
    },
  );
}

/** Undefined for what cannot be shown, and for what only Copilot's own prompt should grant, such as more rights for an extension. */
function show(prompt: Fields, call: Fields): Shown | undefined {
  const { kind, serverName, toolName, commandIdentifiers, canOfferSessionApproval } = prompt;
  const tool = text(toolName);
  if ((kind === 'commands' || kind === 'write') && actionOf(prompt).length === 0) return undefined;
  switch (kind) {
    case 'commands': {
      const grants = `Allows ${list(commandIdentifiers).join(', ')} with any arguments`;
      const session: Shown['session'] = canOfferSessionApproval
        ? [{ kind, commandIdentifiers }, grants]
        : undefined;
      return { tool: 'shell', subject: prompt.fullCommandText, parts: actionOf(prompt), session };
    }
    case 'write': {
      const session: Shown['session'] = canOfferSessionApproval
        ? [{ kind }, 'Allows all edits of files']
        : undefined;
      return { tool: 'edit', subject: prompt.fileName, parts: actionOf(prompt), session };
    }
    case 'read':
    case 'path':
    case 'url': {
      const places = [prompt.url, prompt.path, ...list(prompt.paths)].filter(text).join('\n');
      const parts = [...actionOf(call), ...labelled('Access to', places)];
      return { tool: kind === 'url' ? 'fetch' : text(prompt.accessKind ?? kind), subject: places, parts };
    }
    case 'mcp': {
      const name = `${text(serverName)}: ${tool}`;
      const session: Shown['session'] = [{ kind, serverName, toolName }, `Allows ${name} with any arguments`];
      return { tool: name, subject: JSON.stringify(prompt.args), parts: argumentsOf(prompt.args), session };
    }
    case 'custom-tool':
    case 'hook': {
      const input = prompt.args ?? prompt.toolArgs;
      return { tool, subject: JSON.stringify(input), parts: argumentsOf(input) };
    }
    default:
      return undefined;
  }
}

function actionOf({ fullCommandText, diff, fileName }: Fields): Part[] {
  if (typeof fullCommandText === 'string') return [{ type: 'command', text: fullCommandText }];
  return typeof diff === 'string' ? [{ type: 'diff', file: text(fileName), text: diff }] : [];
}

function questionOf({ question, choices, allowFreeform }: Fields, send: Send): PluginRequest {
  const options = optionsOf(choices);
  const asked = { id: '0', question: text(question) ?? '', options, freeText: allowFreeform !== false };
  return questionnaire([asked], (answers) => {
    const answer = answers[0]?.[0];
    return send({ answer, wasFreeform: !options.some(({ label }) => label === answer) });
  });
}

const FIELD_TYPES: Record<string, FormField['type'] | undefined> = {
  string: 'string',
  number: 'number',
  integer: 'number',
  boolean: 'boolean',
  array: 'list',
};

/** The model's `ask_user`, or a form from an MCP server. Its fields are a flat JSON Schema. */
function formOf({ message, requestedSchema, elicitationSource }: Fields, send: Send): PluginRequest {
  const properties = Object.entries(fields(fields(requestedSchema).properties));
  const isSingle = properties.length === 1;
  const formFields = properties.flatMap(([id, property]): FormField[] => {
    const { type: given, title, description, items } = fields(property);
    const type = FIELD_TYPES[String(given)];
    const question = text(isSingle ? message : (description ?? title)) ?? id;
    // The model's options are only suggestions, but a server's are all that it takes.
    const freeText = !elicitationSource;
    return type
      ? [{ id, type, question, header: text(title), options: choicesOf(fields(items ?? property)), freeText }]
      : [];
  });
  if (formFields.length === 0 || formFields.length < properties.length)
    return { signal: 'question', text: excerpt(message) };
  const request = form(
    formFields,
    (content) => send({ action: 'accept', content }),
    isSingle ? undefined : text(message),
  );
  return { ...request, text: excerpt(message) ?? request.text };
}

function choicesOf(schema: Fields): FormField['options'] {
  const named = list(schema.oneOf ?? schema.anyOf).map(fields);
  const bare = list(schema.enum).map((value, index) => ({
    const: value,
    title: list(schema.enumNames)[index],
  }));
  return [...named, ...bare].map(({ const: value, title }) => ({
    value: String(value),
    label: text(title) ?? String(value),
  }));
}

function planOf({ summary, planContent, actions }: Fields, send: Send): PluginRequest {
  const plan = [summary, planContent].filter(text).join('\n\n');
  if (plan === '') return { signal: 'approval', text: 'Plan' };
  // Of the ways to go on, this one leaves each later step to the user's usual approvals.
  const selectedAction = list(actions).includes('interactive') ? 'interactive' : 'exit_only';
  const parts: Part[] = [{ type: 'markdown', text: plan }];
  return approval(
    { kind: 'plan', tool: 'Plan', subject: summary, parts, choices: [ALLOW, DENY_WITH_REASON] },
    (choice, feedback) =>
      send(
        choice === ALLOW
          ? { approved: true, selectedAction, autoApproveEdits: false }
          : { approved: false, feedback },
      ),
  );
}
