// The parts that show what an approval would allow, for input that has no better form.
import { LIMITS } from '../../shared/limits';
import type { RequestDetails } from '../../shared/request';
import { fields } from './fields';

export type Part = RequestDetails['parts'][number];

function shown(label: string, value: unknown): Part {
  return { type: 'text', label, text: typeof value === 'string' ? value : JSON.stringify(value, null, 2) };
}

/** None for a value that is missing or empty. */
export function labelled(label: string, value: unknown): Part[] {
  return value === undefined || value === null || value === '' ? [] : [shown(label, value)];
}

/** All that a tool was given, each field by its name. */
export function argumentsOf(input: unknown): Part[] {
  if (input === undefined) return [];
  const named = Object.entries(fields(input));
  if (input !== fields(input) || named.some(([name]) => name.length > LIMITS.name))
    return [shown('Arguments', input)];
  return named.flatMap(([name, value]) => (value === undefined ? [] : shown(name, value)));
}
