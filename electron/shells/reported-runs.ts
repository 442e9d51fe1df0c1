// `run` and `task run` report their own ends, but the shell may know them only as `npx` or by a script's name.
// So each leaves a note, which is in place before its shell can write a record of the line.
import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { namesIn } from '../platform/files/folder';
import { stateDirectory } from '../platform/files/paths';
import { ensurePrivateDirectory, PRIVATE_FILE } from '../platform/files/private';
import { shellDirectory } from './shell-settings';

/** A snippet exports its shell's pid under this name. */
export const SHELL_MARK = 'AIDE_NOTIFY_SHELL';
const KEPT_NOTES = 500;

/** A stretch of time in one shell. */
export interface Span {
  shell: number;
  endedAt: number;
  durationMs: number;
}

/** A note is an empty file, named `ENDED_AT-DURATION-SHELL`. */
const notesIn = (home: string): string => path.join(shellDirectory(home), 'runs');

/** Notes that this process has reported its own end, so that its shell does not notify as well. */
export function noteReportedRun(env: NodeJS.ProcessEnv = process.env): void {
  const shell = env[SHELL_MARK] ?? '';
  if (!/^\d{1,10}$/.test(shell)) return;
  try {
    noteRun(stateDirectory(), {
      shell: Number(shell),
      endedAt: Date.now(),
      durationMs: process.uptime() * 1000,
    });
  } catch {
    // At worst there is a second notification.
  }
}

export function noteRun(home: string, { shell, endedAt, durationMs }: Span): void {
  const folder = ensurePrivateDirectory(notesIn(home));
  const name = [endedAt, durationMs, shell].map(Math.round).join('-');
  writeFileSync(path.join(folder, name), '', { mode: PRIVATE_FILE });
  for (const old of readdirSync(folder).sort().slice(0, -KEPT_NOTES))
    rmSync(path.join(folder, old), { force: true });
}

/** How much of a shell's command was spent in runs that have reported for themselves. */
export function reportedMsWithin(home: string, command: Span): number {
  return namesIn(notesIn(home)).reduce((sum, name) => {
    const [endedAt = 0, durationMs = 0, shell] = name.split('-').map(Number);
    // A run counts by its middle, since a file's time is coarser than the clock.
    const age = command.endedAt - (endedAt - durationMs / 2);
    return shell === command.shell && age >= 0 && age < command.durationMs ? sum + durationMs : sum;
  }, 0);
}
