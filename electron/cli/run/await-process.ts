import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { AppError } from '../../../shared/errors';
import { LIMITS } from '../../../shared/limits';
import { SHOWN_BY_TERMINAL } from '../../../shared/notification';
import { oneLine, truncate } from '../../../shared/text';
import { wordCommand } from '../../../shared/wording';
import { newId } from '../../../shared/id';
import { deliver } from '../../transport/deliver';
import { statePaths } from '../../platform/files/paths';
import { projectOf, projectRoot } from '../../platform/files/project';
import { readSettings } from '../../settings/file';
import { noteReportedRun } from '../../shells/reported-runs';
import { announcerNow } from '../../terminals/announce';
import { thisHost } from '../../terminals/host';
import { captureOrigin } from '../../terminals/origin';
import { hasEnded } from '../../platform/process/stat';
import { printable, printNote } from '../print';

/** Only a process's parent is told of its end, or of its exit code. */
const CHECK_EVERY_MS = 200;

export async function awaitProcess(pid: number, label: string | undefined): Promise<void> {
  if (pid === process.pid || hasEnded(pid)) throw new AppError('NOT_FOUND', `no process has the id ${pid}`);
  const startedAt = Date.now();
  const workspace = projectRoot(process.cwd());
  const named = projectOf(workspace);
  const origin = captureOrigin();
  const name = truncate(oneLine(label ?? (await nameOf(pid))) || `process ${pid}`, LIMITS.name);
  printNote(`Waiting for ${printable(name)} to end.`);
  while (!hasEnded(pid)) await delay(CHECK_EVERY_MS);

  const id = newId();
  const common = { key: `process:${id}`, at: Date.now(), ...named, workspace, ...(origin && { origin }) };
  const durationMs = Math.max(0, common.at - startedAt);
  const wording = wordCommand({
    kind: 'command.ended',
    ...common,
    program: name,
    exitCode: null,
    durationMs,
  });
  const announcer = await announcerNow(readSettings(statePaths().settings));
  announcer.say({ id, project: named.project, label: name, ...wording, source: 'task' });
  await deliver([
    {
      kind: 'message',
      ...common,
      severity: wording.severity,
      title: wording.title,
      body: wording.body,
      // It was asked for, as a task is, whatever the settings say of shell commands.
      source: 'task',
      ...(announcer.terminalNotifies && { quiet: SHOWN_BY_TERMINAL }),
    },
  ]);
  noteReportedRun();
}

async function nameOf(pid: number): Promise<string> {
  if (process.platform === 'linux') return readFile(`/proc/${pid}/comm`, 'utf8').catch(() => '');
  const host = thisHost(() => process.env);
  return path.basename((await host.ask(['/bin/ps', '-o', 'comm=', '-p', String(pid)])) ?? '');
}
