import { outputOf } from './output';
import { linuxPids, readStat, type ProcessInfo } from './stat';

export type ProcessEntry = Pick<ProcessInfo, 'pid' | 'parent' | 'group' | 'session'>;

/** The live processes of a POSIX system. Zombies are left out: they are dead, whoever has yet to reap them. */
export async function processTable(platform: NodeJS.Platform = process.platform): Promise<ProcessEntry[]> {
  if (platform === 'linux') return linuxPids().flatMap(fromProc);
  const listing = await outputOf(['/bin/ps', '-A', '-o', 'pid=,ppid=,pgid=,stat=']);
  return listing.split('\n').flatMap((line) => {
    const [pid, parent, group, state] = line.trim().split(/\s+/);
    if (!state || state.startsWith('Z')) return [];
    return [{ pid: Number(pid), parent: Number(parent), group: Number(group) }];
  });
}

/** The given processes, the groups and sessions that they lead, and all that descends from any of those. */
export function treeOf(roots: Iterable<number>, table: ProcessEntry[]): ProcessEntry[] {
  const known = new Set(roots);
  const belongs = ({ pid, parent, group, session = group }: ProcessEntry): boolean =>
    known.has(pid) || known.has(parent) || known.has(group) || known.has(session);
  for (;;) {
    const members = table.filter(belongs);
    if (members.every(({ pid }) => known.has(pid))) return members;
    for (const { pid } of members) known.add(pid);
  }
}

/** Of a process or group that we may signal. On Linux a zombie counts as gone, since in a container nothing may ever reap it. */
export function isAlive(pid: number): boolean {
  return sendSignal(pid, 0) && (process.platform !== 'linux' || pid < 0 || fromProc(pid).length > 0);
}

/** Whether there was a process to receive it. */
export function sendSignal(target: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(target, signal);
  } catch {
    return false;
  }
}

function fromProc(pid: number): ProcessEntry[] {
  const info = readStat(pid);
  return info && !info.isZombie ? [info] : [];
}
