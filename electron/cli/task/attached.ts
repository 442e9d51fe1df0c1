import type { TaskRequest } from '../../../shared/api/workspaces';
import { isActive, type Job } from '../../../shared/job';
import { callApp } from '../../transport/socket/client';
import { statePaths } from '../../platform/files/paths';
import { startFailureCode } from '../../platform/process/start-failure';
import { readSettings } from '../../settings/file';
import { noteReportedRun } from '../../shells/reported-runs';
import { terminalAnnouncer } from '../../terminals/announce';
import { captureOrigin } from '../../terminals/origin';
import { EXIT, reportFailure, signalCode } from '../exit';
import { leaveByInterrupt } from '../interrupt';
import { printable, printNote } from '../print';
import { LentTerminal } from './terminal';
import { Transcript } from './transcript';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Shows the task's output in this terminal, and exits as it did. */
export async function runAttached(
  request: TaskRequest & Required<Pick<TaskRequest, 'caller'>>,
): Promise<void> {
  const announcer = await terminalAnnouncer(readSettings(statePaths().settings), true);
  const { terminalNotifies } = announcer;
  const terminal = await LentTerminal.offer();
  const started = callApp('runTask', {
    ...request,
    startedFrom: 'terminal',
    caller: { ...request.caller, terminal: terminal?.path },
    origin: captureOrigin(),
    terminalNotifies,
  });
  const interruption = stopOnSignal(started);
  const job = await follow((await started).jobId, terminal);
  announcer.announce(job);
  noteReportedRun();
  const note = endNote(job);
  if (note) printNote(printable(note));
  const isCancelled = job.status === 'stopped' && terminal?.tookControlC;
  const signal = interruption.signal ?? (isCancelled ? 'SIGINT' : undefined);
  process.exitCode = signal ? signalCode(signal) : exitCodeOf(job);
  if (signal === 'SIGINT') await leaveByInterrupt(interruption.signal ? 'self' : 'job');
}

/** The first signal stops the task. A second one leaves without waiting for that. */
function stopOnSignal(started: Promise<{ jobId: string }>): { signal?: string } {
  const interruption: { signal?: string } = {};
  for (const signal of STOP_SIGNALS) {
    process.on(signal, () => {
      if (interruption.signal) process.exit(signalCode(signal));
      interruption.signal = signal;
      started.then(
        ({ jobId }) => callApp('stopJob', { jobId }).catch(reportFailure),
        () => undefined,
      );
    });
  }
  return interruption;
}

async function follow(jobId: string, terminal: LentTerminal | undefined): Promise<Job> {
  const transcript = new Transcript();

  try {
    for (let seen: string | undefined; ;) {
      const { job, steps, remote, mark } = await callApp('awaitJob', { jobId, seen }, { timeoutMs: 0 });
      if (seen === undefined && job.daemon)
        printNote(
          printable(
            `The daemon at ${job.daemon} runs ${job.label}, without this terminal or its environment.`,
          ),
        );
      const jobs = [...steps, job];
      if (!isActive(job)) await terminal?.close(jobs);
      await transcript.show(
        jobs.filter((each) => !terminal?.shows(each)),
        remote,
      );
      if (!isActive(job)) return job;
      seen = mark;
    }
  } finally {
    await terminal?.close([]);
    await transcript.close();
  }
}

/** What its output would not tell. */
function endNote({ label, status, signal, failedStep }: Job): string | undefined {
  if (status === 'passed') return undefined;
  if (status === 'stopped') return `${label} was stopped`;
  if (failedStep) return `${label} failed, because ${failedStep.label} did`;
  if (status === 'interrupted') return `${label} was interrupted: its daemon stopped`;
  return signal ? `${label} was ended by ${signal}` : undefined;
}

function exitCodeOf({ status, exitCode, signal, cause }: Job): number {
  if (status === 'passed') return 0;
  if (exitCode) return exitCode;
  if (signal || status === 'stopped') return signalCode(signal ?? 'SIGTERM');
  if (status === 'interrupted') return EXIT.failed;
  return startFailureCode(cause ?? '');
}
