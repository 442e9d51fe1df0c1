// A snippet's record has these fields: the shell's pid, the exit code, the duration in ms, the programs,
// and then one NAME=value for each variable of its origin.
// A program is a line: "|" if it is piped to and ";" if not, "1" if it has arguments and "0" if not, its name,
// and after spaces any of its first arguments that the ignore list holds.
import { z } from 'zod';
import { describeIssues } from '../../shared/errors';
import { LIMITS } from '../../shared/limits';
import type { Settings } from '../../shared/settings';
import { truncate } from '../../shared/text';
import { stateDirectory } from '../platform/files/paths';
import { projectOf, projectRoot } from '../platform/files/project';
import { parseVariables } from '../platform/process/variables';
import { originOf } from '../terminals/origin';
import type { RecordReader } from '../transport/spool/read';
import type { Pipeline } from './ignore-list';
import { judgeCommand } from './judge';
import { noteRun, reportedMsWithin } from './reported-runs';

const Whole = z
  .string()
  .regex(/^-?\d{1,15}$/, 'expected a whole number')
  .transform(Number);
const Fields = z.tuple([Whole, Whole, Whole, z.string()], z.string());

/** The name for a command whose shell could not say what it ran. */
const UNNAMED = 'command';
/** Version 0.1 spooled a run's note as a record, with this in place of the programs. */
const SPOOLED_NOTE = 'announced';
const REMEMBERED_SHELLS = 1_000;

/** Reads the spool's records of kind `command`. It gathers the facts, and `judgeCommand` decides. */
export function shellRecordReader(currentSettings: () => Settings, home = stateDirectory()): RecordReader {
  const lastNews = new Map<number, { name: string; writtenAt: number }>();

  return (fields, file) => {
    const parsed = Fields.safeParse(fields);
    if (!parsed.success) throw new Error(describeIssues(parsed.error.issues));
    const [shell, exitCode, durationMs, programs, ...variables] = parsed.data;
    const settings = currentSettings();
    const span = { shell, endedAt: file.writtenAt, durationMs };
    if (!settings['notifications.commandCompletion'])
      return { skipped: 'a shell command: notifications.commandCompletion is off' };
    if (programs === SPOOLED_NOTE) {
      noteRun(home, span);
      return [];
    }

    // The same file is read again if its event could not be stored.
    const last = lastNews.get(shell);
    const sincePreviousMs =
      last && last.name !== file.name ? Math.abs(file.writtenAt - last.writtenAt) : undefined;
    const reportedMs = reportedMsWithin(home, span);
    const command = { pipelines: readPipelines(programs), exitCode, durationMs, reportedMs, sincePreviousMs };
    const judgement = judgeCommand(command, settings);
    const program = truncate(judgement.programs || UNNAMED, LIMITS.name);
    if (!judgement.isNews) return { skipped: `${program}: ${judgement.reason}` };
    if (lastNews.size >= REMEMBERED_SHELLS) lastNews.clear();
    lastNews.set(shell, file);

    const origin = originOf(parseVariables(variables), shell);
    const workspace = origin.PWD && projectRoot(origin.PWD);
    return [
      {
        kind: 'command.ended',
        key: `command:${file.name}`,
        at: Math.max(0, Math.round(file.writtenAt)),
        program,
        exitCode,
        durationMs,
        origin,
        ...(workspace && { workspace, ...projectOf(workspace) }),
      },
    ];
  };
}

function readPipelines(programs: string): Pipeline[] {
  const pipelines: Pipeline[] = [];
  for (const [, joint, hasArguments, text = ''] of programs.matchAll(/^([;|])([01])(\P{Cc}+)$/gmu)) {
    const [name = '', ...words] = text.split(' ');
    if (joint === ';' || pipelines.length === 0) pipelines.push([]);
    pipelines.at(-1)?.push({ name, hasArguments: hasArguments === '1', words });
  }
  return pipelines;
}
