// The processes that are Codex's terminal clients. Its shared server does not say which of them shows a session.
import { readlinkSync, statSync } from 'node:fs';
import path from 'node:path';
import { linuxPids, readStat } from '../../platform/process/stat';
import { commandOf, programOf } from '../process';

export interface Client {
  pid: number;
  folder: string;
  words: string[];
  /** When its terminal was last read from. Linux notes that to within 8 s. */
  typedAt: number;
}

const NOT_CLIENTS = ['app-server', 'exec', 'mcp-server', '--no-daemon'];
const SYSTEM_PATH = '/bin:/usr/bin:/usr/sbin';
const LISTING_MS = 5_000;

/** Of all the clients, those that may show the session. */
export function mayShow(clients: Client[], session: string, folder: string): Client[] {
  const resumed = clients.filter(({ words }) => words.includes(session));
  return resumed.length > 0 ? resumed : clients.filter((client) => client.folder === folder);
}

export function linuxClients(): Client[] {
  return linuxPids().flatMap((pid) => {
    const words = commandOf(pid);
    if (!isClient(words) || !readStat(pid)?.terminalLeader) return [];
    return described(pid, words, () => readlinkSync(`/proc/${pid}/cwd`), `/proc/${pid}/fd/0`);
  });
}

export async function listClients(platform = process.platform): Promise<Client[]> {
  if (platform === 'linux') return linuxClients();
  const listing = await listingOf('ps', ['-A', '-ww', '-o', 'pid=,tty=,command=']);
  const rows = listing
    .split('\n')
    .map((line) => line.trim().split(/\s+/))
    .filter(([, terminal, ...words]) => !terminal?.startsWith('?') && isClient(words));
  if (rows.length === 0) return [];
  const files = await listingOf('lsof', ['-a', '-d', 'cwd', '-Fn', '-p', rows.map(([pid]) => pid).join()]);
  const folders = new Map(
    [...files.matchAll(/^p(\d+)\n(?:f.*\n)?n(.*)$/gm)].map(([, pid, name]) => [pid, name]),
  );
  return rows.flatMap(([pid, terminal, ...words]) =>
    described(Number(pid), words, () => folders.get(pid) ?? '/', `/dev/${terminal}`),
  );
}

function isClient(words: string[]): boolean {
  return programOf(words) === 'codex' && !words.some((word) => NOT_CLIENTS.includes(word));
}

function described(pid: number, words: string[], readFolder: () => string, terminal: string): Client[] {
  const given = words.find((_, index) => words[index - 1] === '-C' || words[index - 1] === '--cd');
  try {
    return [
      { pid, words, folder: path.resolve(readFolder(), given ?? '.'), typedAt: statSync(terminal).atimeMs },
    ];
  } catch {
    // It has ended, or is another user's.
    return [];
  }
}

async function listingOf(program: string, args: string[]): Promise<string> {
  // Without a locale, lsof escapes a name that is not ASCII.
  const env = { PATH: SYSTEM_PATH, LC_CTYPE: 'en_US.UTF-8' };
  // Every hook loads this file, and none of them needs to start a program.
  const { exactOutputOf } = await import('../../platform/process/output');
  try {
    return await exactOutputOf([program, ...args], { env, timeoutMs: LISTING_MS });
  } catch (error) {
    // lsof fails with 1 if any of the processes has ended or is another user's, and still lists the rest.
    const { code, stdout } = error as { code?: unknown; stdout: string };
    if (code === 1 && program === 'lsof') return stdout;
    throw error;
  }
}
