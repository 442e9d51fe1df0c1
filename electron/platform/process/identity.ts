// A process id alone is no identity: ids are reused, and each PID namespace counts its own.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { environmentFor } from './output';
import { hasEnded, linuxPids, readStat } from './stat';
import { powerShellCommand } from './windows';

/** `ps` tells a start in whole seconds, and we note ours just after it. */
const START_SLACK_MS = 3_000;

export interface ProcessIdentity {
  /** As the process itself knows it. */
  pid: number;
  /** When it started: in clock ticks since boot on Linux, and elsewhere in milliseconds since the epoch. */
  pidStart?: number;
}

/** The identity of this process, or of a child that it has just started. */
export function identityOf(pid: number): ProcessIdentity {
  const isSelf = pid === process.pid;
  if (process.platform === 'linux') return { pid, pidStart: readStat(isSelf ? 'self' : pid)?.start };
  return { pid, pidStart: Math.round(isSelf ? performance.timeOrigin : Date.now()) };
}

/** The id by which we can reach that process, or undefined if it has ended. */
export function findProcess({ pid, pidStart }: ProcessIdentity): number | undefined {
  if (pidStart === undefined || process.platform !== 'linux') return hasEnded(pid) ? undefined : pid;
  const isIt = (candidate: number): boolean => {
    const info = readStat(candidate);
    return (
      info?.start === pidStart && !info.isZombie && (candidate === pid || innermostId(candidate) === pid)
    );
  };
  return isIt(pid) ? pid : linuxPids().find(isIt);
}

/** Whether the id is proved to name that process still, so that ending it can hit no stranger. */
export function isSameProcess({ pid, pidStart }: ProcessIdentity, platform = process.platform): boolean {
  if (pidStart === undefined) return false;
  if (platform === 'linux') return readStat(pid)?.start === pidStart;
  if (hasEnded(pid)) return false;
  return Math.abs((platform === 'win32' ? startOnWindows(pid) : startByPs(pid)) - pidStart) < START_SLACK_MS;
}

function startByPs(pid: number): number {
  const listed = spawnSync('/bin/ps', ['-o', 'lstart=', '-p', String(pid)], { env: { TZ: 'UTC' } });
  return Date.parse(`${String(listed.stdout).trim()} UTC`);
}

function startOnWindows(pid: number): number {
  const [program = '', ...args] = powerShellCommand(
    `(Get-Process -Id ${pid}).StartTime.ToUniversalTime().ToString('o')`,
  );
  const env = environmentFor(program, process.env);
  return Date.parse(
    String(spawnSync(program, args, { env, windowsHide: true, timeout: 10_000 }).stdout).trim(),
  );
}

function innermostId(pid: number): number | undefined {
  try {
    return Number(/^NSpid:.*\b(\d+)$/m.exec(readFileSync(`/proc/${pid}/status`, 'latin1'))?.[1]);
  } catch {
    // It has just ended.
    return undefined;
  }
}
