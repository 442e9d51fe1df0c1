// Codex's shared server runs every session's hooks with the variables of whichever terminal started it.
// So a session's own terminal is looked for among the processes.
import { readFileSync } from 'node:fs';
import type { Origin } from '../../../shared/origin';
import { readStat } from '../../platform/process/stat';
import { originOf } from '../../terminals/origin';
import { linuxClients, mayShow } from './clients';

/** On Linux. Of several clients in one folder, a prompt was typed in the one whose terminal was read last. */
export function findTerminal(session: string, folder: string, isPrompt: boolean): Origin | undefined {
  if (process.platform !== 'linux') return undefined;
  // The package from npm runs as two processes in one terminal.
  const byLeader = new Map(
    mayShow(linuxClients(), session, folder).map((client) => [readStat(client.pid)?.terminalLeader, client]),
  );
  const [latest, next] = [...byLeader.values()].sort((a, b) => b.typedAt - a.typedAt);
  return latest && (!next || (isPrompt && latest.typedAt > next.typedAt))
    ? originOfProcess(latest.pid)
    : undefined;
}

function originOfProcess(pid: number): Origin | undefined {
  try {
    const entries = readFileSync(`/proc/${pid}/environ`, 'utf8').split('\0');
    const variables = Object.fromEntries(
      entries.map((entry) => entry.split(/=(.*)/s, 2)),
    ) as NodeJS.ProcessEnv;
    return originOf(variables, readStat(pid)?.terminalLeader);
  } catch {
    // It has just ended.
    return undefined;
  }
}
