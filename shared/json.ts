import type { ZodType } from 'zod';

/** Undefined if there is no text, or it is not JSON, or the schema refuses it. */
export function parseJsonAs<Value>(schema: ZodType<Value>, text = ''): Value | undefined {
  try {
    return schema.safeParse(JSON.parse(text)).data;
  } catch {
    return undefined;
  }
}
