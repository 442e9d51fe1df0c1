// The program that draws a terminal, as Linux's /proc shows it.
import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { lastingAncestor } from '../platform/process/ancestors';
import type { ProcessInfo } from '../platform/process/stat';

export interface Emulator {
  pid: number;
  /** Linux cuts it at 15 characters. */
  name: string;
  /** The process that it started for this pane, whose environment names the pane. */
  shellPid: number;
}

export function emulatorAbove(ancestors: ProcessInfo[]): Emulator | undefined {
  const shellPid = lastingAncestor(ancestors);
  const shell = ancestors.find(({ pid }) => pid === shellPid);
  if (!shell?.terminalLeader) return undefined;
  const nameOf = (pid = 0): string | undefined =>
    orUndefined(() => readFileSync(`/proc/${pid}/comm`, 'utf8').trimEnd());
  // Ptyxis has a helper start its shells.
  const isHelper = nameOf(shell.parent) === 'ptyxis-agent';
  const pid = isHelper ? ancestors.find((ancestor) => ancestor.pid === shell.parent)?.parent : shell.parent;
  const name = nameOf(pid);
  return pid === undefined || name === undefined ? undefined : { pid, name, shellPid: shell.pid };
}

/** How many tabs and splits it has, in all of its windows: each is one pseudoterminal. */
export function countPanes({ pid }: Emulator): number {
  const numbers = (orUndefined(() => readdirSync(`/proc/${pid}/fd`)) ?? [])
    .filter((fd) => orUndefined(() => readlinkSync(`/proc/${pid}/fd/${fd}`))?.endsWith('/ptmx'))
    .map(
      (fd) =>
        /^tty-index:.*/m.exec(
          orUndefined(() => readFileSync(`/proc/${pid}/fdinfo/${fd}`, 'utf8')) ?? '',
        )?.[0] ?? fd,
    );
  return new Set(numbers).size;
}

/** A process may end at any moment, or be another user's. */
function orUndefined<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
