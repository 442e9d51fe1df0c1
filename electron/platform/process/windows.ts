import type { ChildProcess } from 'node:child_process';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { CONSOLE_MEMBERS } from './console-members';
import { outputOf } from './output';
import { isAlive, sendSignal } from './table';

/** By absolute path: Windows looks in the current folder first, and that may be a repository. */
export function systemProgram(name: string, env: NodeJS.ProcessEnv = process.env): string {
  return path.win32.join(env.SystemRoot ?? env.SYSTEMROOT ?? 'C:\\Windows', 'System32', name);
}

export const WINDOWS_POWERSHELL = 'WindowsPowerShell\\v1.0\\powershell.exe';

export function taskkillCommand(pid: number, force: boolean): string[] {
  return [systemProgram('taskkill.exe'), '/PID', String(pid), '/T', ...(force ? ['/F'] : [])];
}

/** When each leader was started, by its id. */
export const startTimes = new Map<number, number>();
/** Windows soon gives the id of a leader that has exited to another process. */
const exited = new Set<number>();

export function trackLeader(child: ChildProcess, startedAt: number): void {
  const { pid } = child;
  if (!pid) return;
  startTimes.set(pid, startedAt);
  exited.delete(pid);
  child.once('exit', () => exited.add(pid));
}

/**
 * Prints the ids of a process's children, which Windows remembers after the parent is dead. Ids are
 * reused, so one that is older than `since` is the child of a stranger.
 */
export function childrenCommand(pid: number, since: number): string[] {
  const start = `[DateTimeOffset]::FromUnixTimeMilliseconds(${since}).UtcDateTime`;
  const query = [
    `Get-CimInstance Win32_Process -Filter 'ParentProcessId=${pid}'`,
    `Where-Object { $_.CreationDate.ToUniversalTime() -ge ${start} }`,
    'ForEach-Object { $_.ProcessId }',
  ].join(' | ');
  return powerShellCommand(query);
}

export function powerShellCommand(script: string): string[] {
  return [systemProgram(WINDOWS_POWERSHELL), '-NoProfile', '-NonInteractive', '-Command', script];
}

/** The ids that a command prints, and none if it fails. */
async function idsFrom(command: string[], variables?: NodeJS.ProcessEnv): Promise<number[]> {
  const printed = await outputOf(command, { ...process.env, ...variables }).catch(() => '');
  return (printed.match(/\d+/g) ?? []).map(Number);
}

const GONE_MS = 2_000;

export async function killWindowsTree(pid: number, graceMs: number): Promise<void> {
  const isRunning = (): boolean => !exited.has(pid) && isAlive(pid);
  const taskkill = async (force: boolean): Promise<boolean> =>
    isRunning() &&
    outputOf(taskkillCommand(pid, force)).then(
      () => true,
      () => false,
    );

  // Without /F only a program with a window can be asked. For any other this fails, and waiting is pointless.
  const asked = graceMs > 0 && (await taskkill(false));
  const forceAt = performance.now() + graceMs;
  while (asked && isRunning() && performance.now() < forceAt) await delay(50);
  // What `start /b` left has lost its place in the tree, but not on the console. That is found through a live leader.
  const onConsole = isRunning()
    ? await idsFrom(powerShellCommand(CONSOLE_MEMBERS), { AIDE_NOTIFY_PID: String(pid) })
    : [];
  const isKilled = await taskkill(true);
  for (const member of onConsole) sendSignal(member, 'SIGKILL');
  const giveUpAt = performance.now() + GONE_MS;
  while (onConsole.some(isAlive) && performance.now() < giveUpAt) await delay(20);
  if (isKilled) return;
  if (isRunning()) sendSignal(pid, 'SIGKILL');
  // The children of a process that has taken over the id are not ours.
  else if (isAlive(pid)) return;

  // taskkill finds no tree under a leader that is already gone.
  const since = startTimes.get(pid);
  const children = since ? await idsFrom(childrenCommand(pid, since)) : [];
  await Promise.all(children.map((child) => killWindowsTree(child, 0)));
}
