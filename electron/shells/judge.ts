// The one place that decides whether a typed command is news. A snippet's own threshold only saves it work.
import { constants } from 'node:os';
import { isWindowsControlC } from '../../shared/exit-code';
import { COMMAND_NAME } from '../../shared/identity';
import type { Settings } from '../../shared/settings';
import { FILTERS, isIgnored, type Pipeline } from './ignore-list';

export interface TypedCommand {
  pipelines: Pipeline[];
  exitCode: number | null;
  durationMs: number;
  /** The part of its time that `run` or `task run` has reported already. */
  reportedMs?: number;
  /** The time since its shell last notified. */
  sincePreviousMs?: number;
}

/** `programs` is what the notification names, and is empty if the shell could not say. */
export type Judgement = { programs: string } & ({ isNews: true } | { isNews: false; reason: string });

const words = (text: string): Set<string> => new Set(text.split(' '));

/** These are over in an instant, so they are never what the user waited for. */
const INSTANT = words(
  'cd pushd popd echo printf export set unset alias clear true false test [ [[ : mkdir touch for case select return Set-Location',
);
/** These start a pager, and die of SIGPIPE when it is left early. From any other program that signal is a failure. */
const STARTS_A_PAGER = words('git hg jj gh journalctl systemctl');
const BY_THE_USER = ['SIGINT', 'SIGTSTP', 'SIGSTOP'] as const;
/** What starting `run`, through npx perhaps, adds to the time of the command that it runs. */
const RUN_OVERHEAD_MS = 3_000;
const NAMED_PROGRAMS = 4;

export function judgeCommand(command: TypedCommand, settings: Settings): Judgement {
  const { exitCode, durationMs, reportedMs = 0, sincePreviousMs = Infinity } = command;
  const thresholdMs = settings['notifications.commandCompletionThresholdMs'];
  // `run` and `task run` report their own ends.
  const ignored = [...settings['notifications.commandIgnore'], COMMAND_NAME];
  const all = command.pipelines
    .map((pipeline) => pipeline.filter(({ name }) => !INSTANT.has(name)))
    .filter((pipeline) => pipeline.length > 0);
  const waitedFor = all.filter((pipeline) => !isIgnored(pipeline, ignored));
  const last = all.at(-1);
  const quiet = (reason: string): Judgement => ({ programs: namesOf(all), isNews: false, reason });

  if (durationMs <= thresholdMs) return quiet('it was shorter than the threshold');
  if (isWindowsControlC(exitCode) || BY_THE_USER.some((signal) => endedBy(signal, exitCode)))
    return quiet('you cancelled or suspended it');
  if (reportedMs > 0 && durationMs - reportedMs <= Math.max(thresholdMs, RUN_OVERHEAD_MS))
    return quiet(`"${COMMAND_NAME} run" has reported it`);
  if (endedBy('SIGPIPE', exitCode) && STARTS_A_PAGER.has(last?.at(-1)?.name ?? ''))
    return quiet('you left its pager');
  // The user has only just left the last program, unless an earlier one failed, as in `make && vim`.
  const hasFailed = exitCode !== 0 && exitCode !== null && !endedBy('SIGPIPE', exitCode);
  const mayNotHaveRun = hasFailed && waitedFor.length > 0;
  if (last && !waitedFor.includes(last) && !mayNotHaveRun) return quiet('it is in the ignore list');
  if (sincePreviousMs < settings['notifications.commandCooldownMs'])
    return quiet('its terminal had only just notified');
  return { programs: namesOf(waitedFor), isNews: true };
}

/** The name to report a command by, or undefined if its end is no news. */
export function programToAnnounce(
  command: TypedCommand,
  settings: Settings,
  unnamed: string,
): string | undefined {
  const { isNews, programs } = judgeCommand(command, settings);
  return isNews ? programs || unnamed : undefined;
}

function endedBy(signal: NodeJS.Signals, exitCode: number | null): boolean {
  return exitCode === 128 + constants.signals[signal];
}

/** A shell does not say which program of a line took the time or failed, so each is named. */
function namesOf(pipelines: Pipeline[]): string {
  const names = pipelines.flatMap((pipeline) => {
    const workers = pipeline.filter(({ name }) => !FILTERS.has(name));
    return (workers.length > 0 ? workers : pipeline.slice(0, 1)).map(({ name }) => name);
  });
  const distinct = [...new Set(names)];
  if (distinct.length <= NAMED_PROGRAMS) return distinct.join(', ');
  return [...distinct.slice(0, NAMED_PROGRAMS - 1), '…', distinct.at(-1)].join(', ');
}
