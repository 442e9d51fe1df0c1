import { AppError } from '../../shared/errors';
import { showInvisible, showInvisibleInBlock } from '../../shared/invisible';
import { LIMITS } from '../../shared/limits';
import { pathBelow } from '../../shared/path-below';
import type { Notification } from '../../shared/notification';
import type { Answer, RequestDetails } from '../../shared/request';
import { truncate } from '../../shared/text';

/** What the user chose, in words that may be kept. Throws unless the request offered it. */
export function labelOf(answer: Answer, { choices, questions }: RequestDetails): string {
  if ('choice' in answer) {
    const choice = choices.find(({ id }) => id === answer.choice);
    if (!choice) throw new AppError('BAD_REQUEST', `the request has no choice "${answer.choice}"`);
    return choice.label;
  }
  if (answer.answers.length !== questions.length || questions.length === 0)
    throw new AppError(
      'BAD_REQUEST',
      `the request has ${questions.length} questions, and each needs an answer`,
    );
  const words = questions.map(({ options, multiSelect, freeText, secret }, index) => {
    const given = answer.answers[index] ?? [];
    const isOffered = (text: string): boolean =>
      freeText === true || options.some(({ label }) => label === text);
    if (!given.every(isOffered) || (given.length > 1 && !multiSelect))
      throw new AppError('BAD_REQUEST', `question ${index + 1} does not offer that answer`);
    return secret ? '(hidden)' : given.join(', ');
  });
  return truncate(words.join('; '), LIMITS.name);
}

/** How much text a surface is sure to show. */
export interface Space {
  characters: number;
  lines: number;
  keepsLineBreaks: boolean;
}

/** Windows shows the least: four lines of some 45 characters, of which one may name the machine. GNOME joins lines. */
export const TOAST_SPACE: Space = { characters: 140, lines: 3, keepsLineBreaks: false };
/** Android's expanded notification shows about ten lines above its buttons. */
export const PHONE_SPACE: Space = { characters: 300, lines: 6, keepsLineBreaks: true };
/** GNOME and ntfy both draw three buttons. */
const MAX_OPTIONS = 3;
/** A longer label would be cut on its button. */
const MAX_LABEL = 40;

export interface QuickAnswers {
  /** The whole request. */
  text: string;
  options: { label: string; answer: Answer }[];
  takesText: boolean;
}

/** The answers that a small surface may offer. Nobody approves what they cannot see, so there are none unless all of it fits. */
export function quickAnswers(
  details: RequestDetails,
  { workspace }: Pick<Notification, 'workspace'>,
  space: Space,
): QuickAnswers | undefined {
  const quick = details.kind === 'question' ? ofQuestion(details) : ofApproval(details, space, workspace);
  const fits =
    quick && widthOf(quick.text) <= space.characters && quick.text.split('\n').length <= space.lines;
  return fits ? quick : undefined;
}

function ofApproval(
  { kind, tool, folder, parts, choices }: RequestDetails,
  { keepsLineBreaks }: Space,
  workspace = '',
): QuickAnswers | undefined {
  const texts = parts.map((part) => {
    if (part.type === 'text' && part.label) return `${part.label}: ${part.text}`;
    return part.type === 'command' || part.type === 'text' ? part.text : undefined;
  });
  const [allow, deny] = ['allow', 'deny'].map((effect) => choices.find((choice) => choice.effect === effect));
  if (kind !== 'approval' || !allow || texts.includes(undefined)) return undefined;
  // Joined to the line before it, a second command reads as mere arguments.
  if (!keepsLineBreaks && texts.some((text) => text?.trim().includes('\n'))) return undefined;
  const place =
    folder === undefined || folder === workspace ? '' : `\nin ${withinWorkspace(folder, workspace)}`;
  return {
    text: showInvisibleInBlock([tool, texts.join('\n')].filter(Boolean).join(': ') + place),
    options: [
      { label: 'Allow', answer: { choice: allow.id } },
      ...(deny ? [{ label: 'Deny', answer: { choice: deny.id } }] : []),
    ],
    takesText: false,
  };
}

function ofQuestion({ questions: [question, ...others], parts }: RequestDetails): QuickAnswers | undefined {
  if (!question || others.length + parts.length > 0 || question.multiSelect || question.secret)
    return undefined;
  const labels = question.options.map(({ label }) => label);
  if (labels.length > MAX_OPTIONS || labels.some((label) => label.length > MAX_LABEL)) return undefined;
  return {
    text: showInvisibleInBlock(question.question),
    options: labels.map((label) => ({ label: showInvisible(label), answer: { answers: [[label]] } })),
    takesText: question.freeText === true,
  };
}

function withinWorkspace(folder: string, workspace: string): string {
  const rest = pathBelow(workspace, folder);
  return rest === undefined ? folder : `.${rest}`;
}

/** A tab takes the room of eight letters, and a character of most Asian scripts that of two. */
function widthOf(text: string): number {
  return text.replaceAll('\t', ' '.repeat(8)).replace(/[\u1100-\uD7FF\uF900-\uFFFF]/g, '  ').length;
}
