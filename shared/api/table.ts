import { z } from 'zod';

/**
 * Who asks. `window` stands for all of the user's own surfaces, and is the one scope that a caller on
 * the control socket cannot claim. `agent` is a hook, a plugin or MCP.
 */
export type CallScope = 'window' | 'cli' | 'agent';

export const WINDOW: CallScope[] = ['window'];
export const USER: CallScope[] = ['window', 'cli'];
export const LOCAL: CallScope[] = ['window', 'cli', 'agent'];

export interface Call<Input extends z.ZodType = z.ZodType, Reply extends z.ZodType = z.ZodType> {
  input: Input;
  reply: Reply;
  scopes: CallScope[];
  /** It waits for the user or for a job, so it does not count towards the limit of calls at once. */
  lasting?: boolean;
}

export function call<Input extends z.ZodType, Reply extends z.ZodType>(
  scopes: CallScope[],
  input: Input,
  reply: Reply,
  options: Pick<Call, 'lasting'> = {},
): Call<Input, Reply> {
  return { scopes, input, reply, ...options };
}

export const Nothing = z.strictObject({});
/** The reply of a call that only has an effect. */
export const Done = z.unknown().transform((): void => undefined);

export interface Caller {
  scope: CallScope;
  /** Aborted when the caller has gone or no longer wants the reply. */
  signal: AbortSignal;
}

/** The handlers for a table of calls: one for each name, from its parsed input to its reply. */
export type Handlers<Calls extends Record<string, Call>> = {
  [Name in keyof Calls]: (
    input: z.output<Calls[Name]['input']>,
    caller: Caller,
  ) => z.input<Calls[Name]['reply']> | Promise<z.input<Calls[Name]['reply']>>;
};
