import { readFile } from 'node:fs/promises';
import { hasEnded, type ProcessInfo } from '../platform/process/stat';
import { outputOf } from '../platform/process/output';
import { parseVariables } from '../platform/process/variables';
import { LIST_PROCESSES, linuxAncestors, listedAncestors } from '../platform/process/ancestors';

/** The machine, as far as finding a terminal needs it. */
export interface Host {
  platform: NodeJS.Platform;
  /** A program's output, or undefined if it is missing, fails or hangs. */
  ask(argv: string[], variables?: NodeJS.ProcessEnv): Promise<string | undefined>;
  /** The process, its parent, and so on up. Empty if it has ended, and on Windows. */
  ancestors(pid: number): Promise<ProcessInfo[]>;
  /** The variables that a process of this user was started with. */
  environment(pid: number): Promise<NodeJS.ProcessEnv>;
}

export function thisHost(
  environment: (program: string) => Promise<NodeJS.ProcessEnv> | NodeJS.ProcessEnv,
): Host {
  return hostOf(process.platform, async (argv, variables) =>
    outputOf(argv, { ...(await environment(argv[0] ?? '')), ...variables }).catch(() => undefined),
  );
}

export function hostOf(platform: NodeJS.Platform, ask: Host['ask']): Host {
  // A waiting agent's terminal is asked about every second, and listing all processes is slow on macOS.
  const listed = new Map<number, ProcessInfo[]>();
  return {
    platform,
    ask,
    async ancestors(pid) {
      if (platform === 'linux') return [...linuxAncestors(pid)];
      if (platform === 'win32') return [];
      for (const [known, chain] of listed)
        if (chain.length === 0 || chain.some((ancestor) => hasEnded(ancestor.pid))) listed.delete(known);
      const chain = listed.get(pid) ?? listedAncestors(pid, (await ask([...LIST_PROCESSES])) ?? '');
      listed.set(pid, chain);
      return chain;
    },
    async environment(pid) {
      const entries =
        platform === 'linux'
          ? (await readFile(`/proc/${pid}/environ`, 'utf8').catch(() => '')).split('\0')
          : ((await ask(['/bin/ps', '-E', '-ww', '-o', 'command=', '-p', String(pid)])) ?? '').split(' ');
      return parseVariables(entries);
    },
  };
}
