// The form holds a hook as a draft, which may not be valid yet.
import { z } from 'zod';
import { Argv, HOOK_LIMITS, HookEvent, type Hook } from '../../shared/hook';
import { joinCommand, splitCommand } from '../../shared/hook-command';

const HookDraft = z.object({
  event: HookEvent,
  line: z.string(),
  inShell: z.boolean(),
  /** The timeout is kept as typed, and is empty for the default. */
  seconds: z.string(),
  show: z.boolean().optional(),
  /** The line was made from these arguments, which are saved as they are until it changes. */
  original: z.array(z.string()),
});
export type HookDraft = z.infer<typeof HookDraft>;

export const SavedDraft = z.object({
  id: z.string(),
  scope: z.string(),
  /** A save replaces the hook with this `ref`. Without one, it adds. */
  replaces: z.string().optional(),
  draft: HookDraft,
});
export type SavedDraft = z.infer<typeof SavedDraft>;

interface Limits {
  commandParts: number;
  maxTimeoutMs: number;
}

interface CheckedDraft {
  /** The hook is absent while anything is wrong. */
  hook?: Hook;
  /** The command is empty while the line cannot be split. */
  command: string[];
  commandError?: string;
  /** Running it in a shell would fix the command. */
  needsShell?: boolean;
  timeoutError?: string;
}

/** Windows gets PowerShell, since cmd.exe would read a variable's value as part of the command. */
export function inShell(script: string, platform: string): string[] {
  return platform === 'win32' ? ['powershell', '-NoProfile', '-Command', script] : ['sh', '-c', script];
}

/** This reverses `inShell`, and gives undefined for any other command. */
export function scriptOf(command: string[], platform: string): string | undefined {
  const script = command.at(-1) ?? '';
  return JSON.stringify(inShell(script, platform)) === JSON.stringify(command) ? script : undefined;
}

export function draftOf({ event, command, timeoutMs, show }: Hook, platform: string): HookDraft {
  const script = scriptOf(command, platform);
  return {
    event,
    line: script ?? joinCommand(command),
    inShell: script !== undefined,
    seconds: timeoutMs === undefined ? '' : String(timeoutMs / 1000),
    show,
    original: command,
  };
}

function checkCommand(draft: HookDraft, limits: Limits, platform: string): CheckedDraft {
  const { line, original } = draft;
  if (!line.trim()) return { command: [], commandError: 'Enter a command.' };
  let command = draft.inShell ? inShell(line, platform) : original;
  if (!draft.inShell && line !== joinCommand(original)) {
    const split = splitCommand(line, platform);
    if (!split.ok) {
      const { syntax } = split;
      const commandError = syntax ? `Only a shell understands ${syntax}.` : 'A quote is not closed.';
      return { command: [], commandError, needsShell: syntax !== undefined };
    }
    command = split.argv;
  }
  if (command.length > limits.commandParts)
    return { command, commandError: `At most ${limits.commandParts - 1} arguments are allowed here.` };
  const issue = Argv.safeParse(command).error?.issues[0];
  return { command, commandError: issue && `The command ${issue.message}.` };
}

export function checkDraft(draft: HookDraft, limits: Limits, platform: string): CheckedDraft {
  const checked = checkCommand(draft, limits, platform);
  const typed = draft.seconds.trim().replace(',', '.');
  const timeoutMs = typed === '' ? undefined : Math.round(Number(typed) * 1000);
  if (
    timeoutMs !== undefined &&
    !(timeoutMs >= HOOK_LIMITS.minTimeoutMs && timeoutMs <= limits.maxTimeoutMs)
  ) {
    const range = `${HOOK_LIMITS.minTimeoutMs / 1000} to ${limits.maxTimeoutMs / 1000}`;
    return { ...checked, timeoutError: `Enter ${range} seconds.` };
  }
  if (checked.commandError) return checked;
  return { ...checked, hook: { event: draft.event, command: checked.command, show: draft.show, timeoutMs } };
}

/** The variable is quoted, unless `before` opened a quote, so that a value with spaces stays one argument. */
export function variableText(name: string, before: string, platform: string): string {
  const variable = platform === 'win32' ? `$env:${name}` : `$${name}`;
  const inQuotes = before.replace(/\\./g, '').split('"').length % 2 === 0;
  return inQuotes ? variable : `${/[^\s=]$/.test(before) ? ' ' : ''}"${variable}"`;
}
