// What each request of Codex's app-server shows the user, and how their answer is put to it.
import { z } from 'zod';
import type { Answer, RequestDetails } from '../../../shared/request';
import { ALLOW, always, DENY, type Choice } from '../choices';
import { labelled, type Part } from '../parts';
import type { Signal } from '../report';
import { toolWaits } from '../tool-call';
import { excerpt } from '../wording';

type Offer = [choice: Choice, result: object];

export interface Asked {
  /** It is named as the hooks name it, so that one request reported by both is one item. */
  signal: Signal;
  /** Absent if it can be answered only in Codex. */
  hold?: { details: RequestDetails; result: (answer: Answer) => object | undefined };
}

const Text = z.string().nullish();
const Amendment = z.object({
  acceptWithExecpolicyAmendment: z.object({ execpolicy_amendment: z.array(z.string()).min(1) }),
});
const CommandRequest = z.object({
  kind: Text,
  command: Text,
  cwd: Text,
  reason: Text,
  networkApprovalContext: z.object({ host: z.string() }).nullish(),
  additionalPermissions: z.unknown().optional(),
  availableDecisions: z.array(z.unknown()).nullish(),
});
const FileRequest = z.object({ itemId: z.string(), reason: Text, grantRoot: Text });
const PermissionsRequest = z.object({
  cwd: Text,
  reason: Text,
  permissions: z.record(z.string(), z.unknown()),
});
const InputRequest = z.object({
  questions: z.array(
    z.object({
      id: z.string(),
      question: z.string(),
      header: Text,
      isOther: z.boolean().optional(),
      isSecret: z.boolean().optional(),
      options: z.array(z.object({ label: z.string(), description: Text })).nullish(),
    }),
  ),
});
const Elicitation = z.object({ message: Text });

export const FileChanges = z.array(
  z.object({ path: z.string(), diff: z.string(), kind: z.object({ type: z.string(), move_path: Text }) }),
);
export type FileChanges = z.infer<typeof FileChanges>;

export const AsyncQuestions = z.array(
  z.object({ title: z.string(), options: z.array(z.string()).nullish() }),
);

/** Undefined for a request that is not meant for a person. A file's change comes earlier, with its item. */
export function askedBy(
  method: string,
  params: unknown,
  changesOf: (item: string) => FileChanges | undefined,
): Asked | undefined {
  switch (method) {
    case 'item/commandExecution/requestApproval':
      return ofCommand(CommandRequest.parse(params));
    case 'item/fileChange/requestApproval': {
      const request = FileRequest.parse(params);
      return ofFileChange(request, changesOf(request.itemId) ?? []);
    }
    case 'item/permissions/requestApproval':
      return ofPermissions(PermissionsRequest.parse(params));
    case 'item/tool/requestUserInput':
      return ofQuestions(InputRequest.parse(params));
    case 'mcpServer/elicitation/request':
      return { signal: { signal: 'question', text: excerpt(Elicitation.parse(params).message) } };
    default:
      return undefined;
  }
}

function approval(
  signal: Signal,
  shown: Omit<RequestDetails, 'kind' | 'questions' | 'choices'>,
  offers: Offer[],
): Asked {
  const details: RequestDetails = {
    kind: 'approval',
    ...shown,
    questions: [],
    choices: offers.map(([choice]) => choice),
  };
  const result = (answer: Answer): object | undefined =>
    offers.find(([{ id }]) => 'choice' in answer && answer.choice === id)?.[1];
  return { signal, hold: { details, result } };
}

function ofCommand(request: z.infer<typeof CommandRequest>): Asked {
  const command = request.command ? scriptOf(request.command) : undefined;
  const host = request.networkApprovalContext?.host;
  const signal = toolWaits({
    tool_name: 'Bash',
    tool_input: { command, description: request.reason ?? host },
  });
  // The other kinds are input to a running program, or need a client that Codex has vetted.
  if ((request.kind ?? 'command') !== 'command' || !(command ?? host)) return { signal };
  const parts: Part[] = [
    ...(command ? [{ type: 'command' as const, text: command }] : []),
    ...labelled('Network access to', host),
    ...labelled('With the permissions', request.additionalPermissions),
  ];
  const lasting = (request.availableDecisions ?? []).flatMap((decision): Offer[] => {
    const start = Amendment.safeParse(decision).data?.acceptWithExecpolicyAmendment.execpolicy_amendment;
    if (start)
      return [
        [always(`Allows every command that starts with "${start.join(' ')}", from now on.`), { decision }],
      ];
    if (decision !== 'acceptForSession') return [];
    return [[always(`Allows this ${host ? 'host' : 'command'} for the rest of this session.`), { decision }]];
  });
  const shown = {
    tool: 'Bash',
    folder: request.cwd ?? undefined,
    description: request.reason ?? undefined,
    parts,
  };
  return approval(signal, shown, [
    [ALLOW, { decision: 'accept' }],
    ...lasting.slice(0, 1),
    [DENY, { decision: 'decline' }],
  ]);
}

/** Codex wraps a script in `SHELL -lc` and quotes it. Anything but that, with the system's own shell, stays as it is. */
function scriptOf(command: string): string {
  const quoted = /^(?:\/usr(?:\/local)?|\/opt\/homebrew)?\/bin\/(?:ba|z)?sh -l?c (.+)$/s.exec(command)?.[1];
  const pieces = [...(quoted ?? '').matchAll(/'([^']*)'|"((?:[^"\\]|\\["\\$`])*)"|([^\s'"\\]+)/gy)];
  if (pieces.map(([piece]) => piece).join('') !== quoted) return command;
  return pieces.map(([, strong, weak, bare]) => strong ?? bare ?? weak?.replace(/\\(.)/g, '$1')).join('');
}

function ofFileChange({ reason, grantRoot }: z.infer<typeof FileRequest>, changes: FileChanges): Asked {
  const files = changes.map(({ path }) => path).join(', ');
  const signal = toolWaits({ tool_name: 'Edit', tool_input: { path: files, description: reason } });
  if (changes.length === 0) return { signal };
  const parts = changes.flatMap(({ path: file, kind, diff }): Part[] => {
    // For a whole file, `diff` is its content.
    if (kind.type === 'add') return [{ type: 'edit', file, before: '', after: diff }];
    if (kind.type === 'delete')
      return [...labelled('Deletes', file), { type: 'edit', file, before: diff, after: '' }];
    return [{ type: 'diff', file, text: diff }, ...labelled('Moves it to', kind.move_path)];
  });
  parts.push(...labelled('For the rest of this session, writes anywhere in', grantRoot));
  return approval(signal, { tool: 'Edit', description: reason ?? undefined, parts }, [
    [ALLOW, { decision: 'accept' }],
    [
      always('Allows further changes to these files for the rest of this session.'),
      { decision: 'acceptForSession' },
    ],
    [DENY, { decision: 'decline' }],
  ]);
}

function ofPermissions({ cwd, reason, permissions }: z.infer<typeof PermissionsRequest>): Asked {
  const wanted = Object.entries(permissions).filter(([, value]) => value !== null);
  const signal = toolWaits({ tool_name: 'Permissions', tool_input: { description: reason } });
  const parts = wanted.flatMap(([name, value]) => labelled(name, value));
  const granted = Object.fromEntries(wanted);
  const shown = { tool: 'Permissions', folder: cwd ?? undefined, description: reason ?? undefined, parts };
  return approval(signal, shown, [
    [ALLOW, { permissions: granted, scope: 'turn' }],
    [
      always('Grants these permissions for the rest of this session.'),
      { permissions: granted, scope: 'session' },
    ],
    [DENY, { permissions: {}, scope: 'turn' }],
  ]);
}

function ofQuestions(input: z.infer<typeof InputRequest>): Asked {
  const questions = input.questions.map(({ id, question, header, options, isOther, isSecret }) => ({
    id,
    question,
    header: header || undefined,
    options: (options ?? []).map(({ label, description }) => ({
      label,
      description: description ?? undefined,
    })),
    freeText: isOther === true || !options?.length,
    secret: isSecret,
  }));
  const result = (answer: Answer): object | undefined =>
    'answers' in answer
      ? {
          answers: Object.fromEntries(
            questions.map(({ id }, index) => [id, { answers: answer.answers[index] }]),
          ),
        }
      : undefined;
  return {
    signal: toolWaits({ tool_name: 'request_user_input', tool_input: input }),
    hold: { details: { kind: 'question', parts: [], questions, choices: [] }, result },
  };
}

/** These ride on a message of the agent, and a message of the user answers them. */
export function ofAsyncQuestions(asked: z.infer<typeof AsyncQuestions>): {
  signal: Signal;
  details: RequestDetails;
} {
  const questions = asked.map(({ title, options }) => ({
    id: title,
    question: title,
    options: (options ?? []).map((label) => ({ label })),
    freeText: true,
  }));
  return {
    signal: toolWaits({ tool_name: 'request_user_input_async', tool_input: { questions: asked } }),
    details: { kind: 'question', parts: [], questions, choices: [] },
  };
}
