import { isatty } from 'node:tty';
import { thisHost } from '../terminals/host';
import type { ProcessInfo } from '../platform/process/stat';

/** This process, unless it runs after `&` or with no terminal. Undefined on Windows. */
export async function selfInForeground(): Promise<ProcessInfo | undefined> {
  const [self] = await thisHost(() => process.env).ancestors(process.pid);
  return self?.group === self?.foregroundGroup ? self : undefined;
}

/** Whether a command of ours can be given the terminal: it is on all three streams, and the keyboard is ours. */
export async function ownsTerminal(): Promise<boolean> {
  if (![0, 1, 2].every((descriptor) => isatty(descriptor))) return false;
  return (await selfInForeground()) !== undefined;
}

/**
 * Whether the user typed this command, so that a question will be seen. A script has the terminal too, but
 * its commands stay in its own process group. Windows has no such groups.
 */
export async function wasTyped(): Promise<boolean> {
  return (await ownsTerminal()) && (await selfInForeground())?.group === process.pid;
}

/**
 * Has this process leave by SIGINT, which a shell reports as 130 too. Only that ends the loop or script
 * around it: an exit code says that Ctrl-C was dealt with. `job` is for a Ctrl-C that the rest of our job missed.
 */
export async function leaveByInterrupt(who: 'self' | 'job'): Promise<void> {
  const self = await selfInForeground();
  // Without a shell at a terminal, whoever started us reads the exit code.
  if (!self || self.terminalLeader === self.pid || ![0, 1, 2].some((descriptor) => isatty(descriptor)))
    return;
  process.once('exit', () => {
    process.removeAllListeners('SIGINT');
    process.kill(who === 'job' ? 0 : process.pid, 'SIGINT');
  });
}
