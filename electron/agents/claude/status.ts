// Claude Code keeps a small file for each of its processes. It is undocumented, so it only ever adds to what hooks say.
import { readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { inHome, ownHome } from '../definition';
import { fields, text } from '../fields';

export interface Status {
  session: string | undefined;
  /** `waiting`, `busy` or `idle`. */
  state: string | undefined;
  since: number;
  title: string | undefined;
}

export const claudeFolder = (home = ownHome()): string => inHome(home, 'CLAUDE_CONFIG_DIR', '.claude');

/** Only a hook knows the folder, since the app does not have the agent's variables. */
export function statusFileOf(pid: number): string {
  return path.join(claudeFolder(), 'sessions', `${pid}.json`);
}

export function readStatus(file: string | undefined): Status | undefined {
  try {
    if (!file) return undefined;
    const found = statSync(file, { throwIfNoEntry: false });
    // The path comes with an event, and reading a pipe would block the app.
    if (!found?.isFile()) return undefined;
    const { sessionId, status, statusUpdatedAt, name, nameSource } = fields(
      JSON.parse(readFileSync(file, 'utf8')),
    );
    return {
      session: text(sessionId),
      state: text(status),
      since: typeof statusUpdatedAt === 'number' ? statusUpdatedAt : found.mtimeMs,
      // A derived name is only the folder's, with a random suffix.
      title: nameSource === 'derived' ? undefined : text(name),
    };
  } catch {
    // It is being rewritten.
    return undefined;
  }
}
