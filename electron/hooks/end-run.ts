import { readFile } from 'node:fs/promises';
import { HOOK_MARK } from '../transport/deliver';
import { killTree } from '../platform/process/kill';
import { linuxPids } from '../platform/process/stat';

const GRACE_MS = 500;

/** Ends all that a run started. Its leader is unknown if the hooks process died before it could say. */
export async function endRun(id: string, leader: number | undefined): Promise<void> {
  const end = (pid: number): Promise<void> => killTree(pid, { graceMs: GRACE_MS });
  if (leader !== undefined) await end(leader);
  if (process.platform === 'linux') await Promise.all((await marked(id)).map(end));
}

/** A process that left both its session and its parent still has the run's id in its environment. */
async function marked(id: string): Promise<number[]> {
  const found: number[] = [];
  for (const pid of linuxPids()) {
    const environment = await readFile(`/proc/${pid}/environ`, 'latin1').catch(() => '');
    if (environment.includes(`${HOOK_MARK}=${id}\0`)) found.push(pid);
  }
  return found;
}
