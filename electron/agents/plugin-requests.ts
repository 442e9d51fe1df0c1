// The forms that the plugins' requests take, from the agents' terms to ours and back.
import type { Answer, RequestDetails } from '../../shared/request';
import type { Choice } from './choices';
import { fields, list, text } from './fields';
import type { PluginRequest } from './plugin-session';
import { describeQuestions, describeTool } from './wording';

type Question = RequestDetails['questions'][number];

export interface Approval extends Omit<RequestDetails, 'kind' | 'questions'> {
  kind?: 'plan';
  /** What it is about, for the line that announces it. */
  subject: unknown;
}

/** `decide` gets only a choice that was offered. */
export function approval(
  { subject, kind, ...shown }: Approval,
  decide: (choice: Choice, reason: string | undefined) => unknown,
): PluginRequest {
  const respond = (answer: Answer): unknown => {
    const given = 'choice' in answer ? answer : undefined;
    const choice = shown.choices.find(({ id }) => id === given?.choice);
    if (!choice) throw new Error('the answer is none of the choices');
    return decide(choice, text(given?.reason));
  };
  const details: RequestDetails = { ...shown, kind: kind ?? 'approval', questions: [] };
  return { signal: 'approval', text: describeTool(shown.tool, subject), answerable: { details, respond } };
}

export function optionsOf(options: unknown): Question['options'] {
  return list(options).flatMap((option) => {
    const label = text(fields(option).label ?? option);
    return label ? [{ label, description: text(fields(option).description) }] : [];
  });
}

/** `reply` gets, for each question, the labels that were chosen or what was typed. */
export function questionnaire(
  questions: Question[],
  reply: (answers: string[][]) => unknown,
  description?: string,
): PluginRequest {
  const respond = (answer: Answer): unknown => {
    if (!('answers' in answer)) throw new Error('a question takes answers');
    return reply(answer.answers);
  };
  const details: RequestDetails = { kind: 'question', description, parts: [], choices: [], questions };
  const answerable = questions.length > 0 ? { details, respond } : undefined;
  return { signal: 'question', text: describeQuestions(questions) ?? description, answerable };
}

/** One typed field of a form. The user sees an option's label, and the agent gets its value. */
export interface FormField extends Pick<Question, 'id' | 'question' | 'header' | 'freeText'> {
  type: 'string' | 'number' | 'boolean' | 'list';
  options: (Question['options'][number] & { value: string })[];
}
export type FormValues = Record<string, string | number | boolean | string[]>;

const YES = 'Yes';

export function form(
  formFields: FormField[],
  submit: (values: FormValues) => unknown,
  description?: string,
): PluginRequest {
  const questions = formFields.map(({ type, options, freeText, ...asked }) => ({
    ...asked,
    options: optionsOf(type === 'boolean' ? [YES, 'No'] : options),
    multiSelect: type === 'list',
    freeText: type !== 'boolean' && (freeText === true || options.length === 0),
  }));
  const valuesOf = (answers: string[][]): FormValues =>
    Object.fromEntries(formFields.map((field, index) => [field.id, valueOf(field, answers[index] ?? [])]));
  return questionnaire(questions, (answers) => submit(valuesOf(answers)), description);
}

function valueOf({ type, options }: FormField, given: string[]): FormValues[string] {
  const values = given.map((words) => options.find(({ label }) => label === words)?.value ?? words);
  const [first = ''] = values;
  if (type === 'list') return values;
  if (type === 'boolean') return first === YES;
  if (type === 'string') return first;
  if (!Number.isFinite(Number(first))) throw new Error(`${first} is not a number`);
  return Number(first);
}
