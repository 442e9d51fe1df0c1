import type { z } from 'zod';
import { describeIssues } from '../../shared/errors';
import type { Log } from '../../shared/log';
import { LinkError } from './failures';
import { LINK_LIMITS } from './limits';

/** Our own shapes are strict, but a newer daemon may have added to them: its extra fields are dropped. */
export function parseTolerantly<Value>(schema: z.ZodType<Value>, value: unknown): Value {
  let parsed = schema.safeParse(value);
  if (!parsed.success && dropUnknownFields(value, parsed.error.issues)) parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  throw new LinkError('other', `the server's message is not valid (${describeIssues(parsed.error.issues)})`);
}

function dropUnknownFields(value: unknown, issues: z.core.$ZodIssue[]): boolean {
  const extras = issues.filter((issue) => issue.code === 'unrecognized_keys');
  for (const { path, keys } of extras) {
    const owner = path.reduce((found, part) => Reflect.get(found, part) as object, value as object);
    for (const key of keys) Reflect.deleteProperty(owner, key);
  }
  return extras.length > 0;
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    // The parser's own message quotes the text, which must stay out of the log.
    throw new LinkError('other', "the server's message is not JSON");
  }
}

/** Logs what was skipped, up to a limit, so that a daemon's nonsense cannot fill the disk. */
export class SkipLog {
  private count = 0;

  constructor(
    private readonly log: Log,
    private readonly daemon: string,
  ) {}

  note(why: string): void {
    if (++this.count > LINK_LIMITS.loggedFaults) return;
    const last = this.count === LINK_LIMITS.loggedFaults ? '; no more will be logged' : '';
    this.log.warn(`${this.daemon}: skipped: ${why.slice(0, 300)}${last}`);
  }

  /** One bad item of a list does not hide the others. */
  valid<Item>(schema: z.ZodType<Item>, items: unknown[]): Item[] {
    return items.flatMap((item) => {
      try {
        return [parseTolerantly(schema, item)];
      } catch (error) {
        this.note((error as LinkError).message);
        return [];
      }
    });
  }
}
