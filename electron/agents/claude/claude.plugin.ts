// The mod that `setup claude` installs. A mod is the one way to hand Claude Code a message as its user's own.
// It runs without Node, so our command does the waiting.

interface Command {
  argv: string[];
  /** It is added to Claude Code's own. */
  env?: Record<string, string>;
}

interface Engine {
  session: { id(): Promise<string> };
  prompt: { submit(prompt: { text: string; asUser: true }): Promise<unknown> };
  process: {
    spawn(request: Command & { input: string }): AsyncIterable<{ stream: string; text: string }>;
  };
}
type Hook = ($: Engine, event: { isInteractive?: boolean }, next: (event: unknown) => unknown) => unknown;

/** `setup` defines it at the top of the copy that it installs. */
declare const aideNotifyCommand: Command;

let isInteractive = false;
const listening = new Set<string>();

/** The command prints each reply as a line of JSON, and ends with its session or after long without the app. */
async function listen($: Engine): Promise<void> {
  const session = await $.session.id();
  if (!isInteractive || listening.has(session)) return;
  listening.add(session);
  try {
    let unfinished = '';
    const input = JSON.stringify({ session_id: session });
    for await (const output of $.process.spawn({ ...aideNotifyCommand, input })) {
      if (output.stream !== 'stdout') continue;
      const lines = (unfinished + output.text).split('\n');
      unfinished = lines.pop() ?? '';
      // After /clear or /resume this process has another conversation, which the reply was not written for.
      if ((await $.session.id()) !== session) return;
      for (const line of lines) void $.prompt.submit({ text: JSON.parse(line) as string, asUser: true });
    }
  } finally {
    listening.delete(session);
  }
}

export function register(on: (event: string, hook: Hook) => void): void {
  on('session.start', ($, event, next) => {
    isInteractive = event.isInteractive === true;
    listen($).catch(() => undefined);
    return next(event);
  });
  on('turn.start', ($, event, next) => {
    listen($).catch(() => undefined);
    return next(event);
  });
}
