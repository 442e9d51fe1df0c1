// The app does not have the agent's variables, so `setup` and the hooks leave a note of each CODEX_HOME.
// Beside it the app notes that it is attached to that home's server, and the hooks then leave approvals to it.
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { AgentProcess } from '../../../shared/session';
import { ensurePrivateDirectory, PRIVATE_FILE } from '../../platform/files/private';
import { shortHash } from '../../platform/files/short-hash';
import { inHome, ownHome } from '../definition';
import { identify, isRunning } from '../process';

export const codexHome = (home = ownHome()): string => inHome(home, 'CODEX_HOME', '.codex');

export const notesFolder = (stateHome: string): string => path.join(stateHome, 'codex');

export function serverSocket(home: string): string {
  return path.join(home, 'app-server-control', 'app-server-control.sock');
}

/** The server's record of its id outlasts a crash, so the process is checked too. */
export function hasRunningServer(home: string): boolean {
  try {
    const record = readFileSync(path.join(home, 'app-server-daemon', 'daemon.pid'), 'utf8');
    const { pid } = JSON.parse(record) as { pid?: unknown };
    return typeof pid === 'number' && isRunning({ pid }) === true;
  } catch {
    return false;
  }
}

export function notedHomes(stateHome: string): string[] {
  const folder = notesFolder(stateHome);
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith('.home')) : [];
  return names.map((name) => readFileSync(path.join(folder, name), 'utf8')).filter(Boolean);
}

export class HomeNotes {
  private readonly stem: string;

  constructor(
    stateHome: string,
    private readonly home: string,
  ) {
    this.stem = path.join(notesFolder(stateHome), shortHash(home));
  }

  /** Each call also makes a running app look for the server again. */
  remember(): void {
    this.write('home', this.home);
  }

  forget(): void {
    rmSync(`${this.stem}.home`, { force: true });
  }

  setAttached(isAttached: boolean): void {
    if (isAttached) this.write('client', JSON.stringify(identify(process.pid)));
    else if (this.client()?.pid === process.pid) rmSync(`${this.stem}.client`, { force: true });
  }

  isAttached(): boolean {
    const client = this.client();
    return client !== undefined && isRunning(client) === true;
  }

  private client(): AgentProcess | undefined {
    try {
      return JSON.parse(readFileSync(`${this.stem}.client`, 'utf8')) as AgentProcess;
    } catch {
      return undefined;
    }
  }

  private write(kind: string, content: string): void {
    ensurePrivateDirectory(path.dirname(this.stem));
    writeFileSync(`${this.stem}.${kind}`, content, { mode: PRIVATE_FILE });
  }
}
