import { readdirSync, readFileSync } from 'node:fs';
import { systemCode } from '../../../shared/errors';

export interface ProcessInfo {
  pid: number;
  /** Ended, but not yet collected by its parent. Known on Linux only. */
  isZombie?: boolean;
  parent: number;
  group: number;
  /** Known on Linux only. */
  session?: number;
  /** The group that its terminal gives the keyboard to. */
  foregroundGroup: number;
  /** The leader of its session, if that session has a terminal. Known on Linux only. */
  terminalLeader?: number;
  /** In clock ticks since boot. Known on Linux only. */
  start?: number;
}

/** Of any user's process. */
export function hasEnded(pid: number): boolean {
  try {
    process.kill(pid, 0);
  } catch (error) {
    if (systemCode(error) !== 'EPERM') return true;
  }
  return readStat(pid)?.isZombie ?? false;
}

/** Whether this process has a terminal that gives the keyboard to another job. Known on Linux only. */
export function isInBackground(): boolean {
  const own = readStat('self');
  return own?.terminalLeader !== undefined && own.group !== own.foregroundGroup;
}

export function linuxPids(): number[] {
  return readdirSync('/proc').map(Number).filter(Boolean);
}

/** On Linux. Undefined if there is no such process. */
export function readStat(pid: number | 'self'): ProcessInfo | undefined {
  try {
    return parseStat(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return undefined;
  }
}

export function parseStat(stat: string): ProcessInfo {
  // The program's name comes second, in brackets, and may hold spaces and brackets itself.
  const [state, ...numbers] = stat.slice(stat.lastIndexOf(')') + 2).split(' ', 20);
  const [parent = 0, group = 0, session = 0, terminal, foregroundGroup = 0] = numbers.map(Number);
  return {
    pid: parseInt(stat),
    isZombie: state === 'Z' || state === 'X',
    parent,
    group,
    session,
    foregroundGroup,
    terminalLeader: terminal ? session : undefined,
    start: Number(numbers[18]),
  };
}
