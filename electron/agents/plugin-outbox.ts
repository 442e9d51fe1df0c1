// A plugin lives in its agent's process, so nothing here throws, prints or makes the agent wait.
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import type { AgentEvent } from '../../shared/event';
import { stateDirectory } from '../platform/files/paths';
import { noteReport } from '../setup/last-report';
import { deliver, leaveInSpool } from '../transport/deliver';
import { PROBE_MARK } from '../transport/spool/format';
import { eventsOf, type Report } from './report';

/** A path within the home folder is relative to it, so that a copy among dotfiles suits another home. */
export interface Installation {
  /** The state directory. */
  home: string;
  /** A file that exists for as long as the app does. */
  app: string;
}

/** `setup` defines it at the top of the copy that it installs. */
declare const aideNotifyInstallation: Installation | undefined;
const installation =
  typeof aideNotifyInstallation === 'undefined'
    ? undefined
    : {
        home: path.resolve(homedir(), aideNotifyInstallation.home),
        app: path.resolve(homedir(), aideNotifyInstallation.app),
      };

/** Not yet acknowledged, oldest first. */
const pending: AgentEvent[] = [];
let draining = Promise.resolve();

export const home = (): string => installation?.home ?? stateDirectory();

/** A copy outlives an app that is deleted without `uninstall`, and must then do nothing. */
export const isInstalled = (): boolean => !installation || existsSync(installation.app);

/** The listener, made unable to throw into the agent or to hand it a result. */
export function harmless<Args extends unknown[]>(listener: (...args: Args) => void): (...args: Args) => void {
  return (...args) => {
    try {
      listener(...args);
    } catch {
      // There is nowhere to say it: stdout and stderr belong to the agent.
    }
  };
}

/** Sends in the background, one batch at a time, so that an answer never overtakes its question. */
export const post = harmless((report: Report) => {
  if (!isInstalled()) return;
  const idle = pending.length === 0;
  pending.push(...eventsOf(report));
  if (idle && pending.length > 0) draining = drain(report.agent.name);
});

/** Settles once all that was posted has reached the app or the spool. */
export const flushed = (): Promise<void> => draining;

/** For an agent that is about to exit, as one that was given a single prompt does straight after its last event. */
export const spoolPending = harmless(() => {
  if (pending.length > 0) leaveInSpool(pending, home());
});

async function drain(agent: string): Promise<void> {
  process.once('exit', spoolPending);
  while (pending.length > 0) {
    const batch = pending.slice(0, 100);
    await deliver(batch, { home: home(), scope: 'agent' }).catch(() => undefined);
    pending.splice(0, batch.length);
  }
  process.off('exit', spoolPending);
  noteReport(agent, home());
}

// `setup` and `doctor` load the installed copy with no agent around it, to see whether it reaches the app.
if (process.env[PROBE_MARK] && isInstalled()) leaveInSpool([], home());
