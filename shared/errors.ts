import type { core, output, ZodType } from 'zod';
import { formatCount } from './text';

export type ErrorCode = 'BAD_REQUEST' | 'FORBIDDEN' | 'NOT_FOUND' | 'CONFLICT' | 'UNAVAILABLE' | 'INTERNAL';

/** A failure whose message is written for the user. The codes are AIDE's, plus UNAVAILABLE. */
export class AppError extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly detail?: unknown,
  ) {
    super(message);
  }
}

export type Envelope<Data = unknown> =
  { ok: true; data: Data } | { ok: false; error: { code: ErrorCode; message: string; detail?: unknown } };

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a system error, such as ENOENT. */
export function systemCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error ? String(error.code) : undefined;
}

/** Nothing is at the path, or a part of it is no folder. */
export function isNotFound(error: unknown): boolean {
  return systemCode(error) === 'ENOENT' || systemCode(error) === 'ENOTDIR';
}

export function failure(error: unknown): Envelope<never> {
  if (!(error instanceof AppError))
    return { ok: false, error: { code: 'INTERNAL', message: messageOf(error) } };
  return { ok: false, error: { code: error.code, message: error.message, detail: error.detail } };
}

export function unwrap<Data>(envelope: Envelope<Data>): Data {
  if (envelope.ok) return envelope.data;
  throw new AppError(envelope.error.code, envelope.error.message, envelope.error.detail);
}

/** A schema's complaints as one line, each with its place: `tasks[0].label: expected string`. */
export function describeIssues(issues: readonly { path: PropertyKey[]; message: string }[]): string {
  return issues
    .slice(0, 3)
    .map(({ path, message }) => {
      const place = path
        .map((part) => (typeof part === 'number' ? `[${part}]` : `.${String(part)}`))
        .join('');
      return place ? `${place.replace(/^\./, '')}: ${message}` : message;
    })
    .join('; ');
}

const COUNTED: Record<string, string> = { string: ' characters', array: ' entries' };

/** Words a broken limit for the user. A schema's own message comes before this, and zod's after it. */
export function plainWords(issue: core.$ZodRawIssue): string | undefined {
  if (issue.code === 'too_big' && issue.inclusive)
    return `the limit is ${formatCount(Number(issue.maximum))}${COUNTED[issue.origin] ?? ''}`;
  if (issue.code !== 'too_small' || !issue.inclusive) return undefined;
  const counted = COUNTED[issue.origin] ?? '';
  if (counted && issue.minimum === 1) return 'it cannot be empty';
  return `the least is ${formatCount(Number(issue.minimum))}${counted}`;
}

/** The value as the schema parses it. What it refuses is a BAD_REQUEST that names the place, which starts at `place`. */
export function checked<Schema extends ZodType>(
  schema: Schema,
  value: unknown,
  ...place: PropertyKey[]
): output<Schema> {
  const parsed = schema.safeParse(value, { error: plainWords });
  if (parsed.success) return parsed.data;
  const issues = parsed.error.issues.map(({ path, message }) => ({ path: [...place, ...path], message }));
  throw new AppError('BAD_REQUEST', describeIssues(issues));
}

export function writtenByNewer(file: string, format: number): string {
  return `${file} was written by a newer AIDE Notify (format ${format}); update the app`;
}
