import path from 'node:path';
import { isatty } from 'node:tty';
import { messageOf } from '../../../shared/errors';
import type { Event } from '../../../shared/event';
import { COMMAND_NAME } from '../../../shared/identity';
import type { Job } from '../../../shared/job';
import { jobEvent } from '../../../shared/job-event';
import { LIMITS } from '../../../shared/limits';
import { SHOWN_BY_TERMINAL } from '../../../shared/notification';
import { maxLogBytes } from '../../../shared/settings';
import { oneLine, truncate } from '../../../shared/text';
import { callApp } from '../../transport/socket/client';
import { newId } from '../../../shared/id';
import { deliver, HOOK_MARK } from '../../transport/deliver';
import { statePaths } from '../../platform/files/paths';
import { projectOf, projectRoot } from '../../platform/files/project';
import { identityOf } from '../../platform/process/identity';
import { jobDirectory, writeJob } from '../../jobs/job-store';
import { OscScanner } from '../../jobs/log/osc-scanner';
import { readSettings } from '../../settings/file';
import { programToAnnounce } from '../../shells/judge';
import { pipelinesOf } from '../../shells/wrappers';
import { JobRecorder, type Stream } from '../../jobs/recorder';
import { SignalEvents } from '../../jobs/signal-events';
import { announcerNow } from '../../terminals/announce';
import { isInBackground } from '../../platform/process/stat';
import { captureOrigin } from '../../terminals/origin';
import { showsUnasked } from '../../terminals/sequences';
import { printable, printNote } from '../print';
import type { CommandEnd } from './launch';

const PROGRESS_TIMEOUT_MS = 200;

/** The program and the plain words that follow it, as in `npm run build`. Other arguments may be secrets. */
function defaultLabel([program = '', ...args]: string[]): string {
  const firstOther = args.findIndex((word, index) => index === 2 || !/^[a-z][a-z:-]{0,23}$/.test(word));
  return [path.basename(program) || program, ...(firstOther < 0 ? args : args.slice(0, firstOther))].join(
    ' ',
  );
}

/** Keeps one run's job and log, and tells the app of it. Nothing that goes wrong here reaches the command. */
export class RunRecord {
  private readonly paths = statePaths();
  private readonly settings = readSettings(this.paths.settings);
  private readonly job: Job;
  private readonly recorder: JobRecorder;
  private readonly signals: SignalEvents;
  private readonly sequences: OscScanner;
  private terminalShowedIt = false;
  private delivered: Promise<unknown> = Promise.resolve();
  /** It is printed at the end, since the command has the terminal while it runs. */
  private problem: string | undefined;

  constructor(argv: string[], label: string | undefined) {
    const [command = '', ...args] = argv;
    const cwd = currentFolder();
    const origin = captureOrigin();
    this.job = {
      id: newId(),
      kind: 'run',
      label: truncate(oneLine(label ?? '') || oneLine(defaultLabel(argv)) || 'command', LIMITS.name),
      workspace: cwd,
      ...projectOf(projectRoot(cwd)),
      command,
      args,
      status: 'running',
      startedFrom: 'terminal',
      startedAt: Date.now(),
      endedAt: null,
      exitCode: null,
      signal: null,
      problems: [],
      ...identityOf(process.pid),
      ...(origin && { origin }),
      ...(process.env[HOOK_MARK] && { fromHook: true }),
    };
    this.signals = new SignalEvents({
      job: () => this.job,
      emit: (event) => this.emit(event),
      judgeCommand: ({ commandLine = '', ...end }) =>
        programToAnnounce({ ...end, pipelines: pipelinesOf(commandLine) }, this.settings, this.job.label),
    });
    this.recorder = new JobRecorder({
      job: this.job,
      directory: jobDirectory(this.paths.jobs, this.job.id),
      cwd,
      matchers: [],
      commandLine: argv.join(' '),
      maxBytes: maxLogBytes(this.settings),
      onSignal: this.signals.handle,
    });
    this.sequences = new OscScanner((payload) => {
      this.terminalShowedIt ||= showsUnasked(process.env, payload);
    });
    this.store('started', this.job);
  }

  write(stream: Stream, bytes: Buffer): void {
    if (isatty(stream === 'stdout' ? 1 : 2)) this.sequences.push(bytes);
    this.recorder.write(stream, bytes);
    this.terminalShowedIt = false;
  }

  async end({ exitCode, signal, failure }: CommandEnd, status: Job['status']): Promise<void> {
    const endedAt = Date.now();
    if (failure) this.recorder.note(failure);
    const ending = await this.recorder.end({ ...this.job, status, exitCode, signal });
    this.signals.stop();
    // Read again, since the user may have paused or muted while it ran.
    const announcer = await announcerNow(readSettings(this.paths.settings));
    const { pid: _pid, pidStart: _pidStart, ...started } = this.job;
    const job: Job = {
      ...started,
      ...ending,
      ...(failure && { cause: truncate(failure, LIMITS.line) }),
      ...(announcer.terminalNotifies && { terminalNotifies: true }),
      ...(isInBackground() && { inBackground: true }),
      endedAt,
      exitCode,
      signal,
    };
    announcer.announce(job);
    this.store('ended', job);
    await this.delivered;
    if (this.problem)
      printNote(`${COMMAND_NAME}: this run was not fully recorded: ${printable(this.problem)}`);
  }

  private store(phase: 'started' | 'ended', job: Job): void {
    try {
      writeJob(this.paths.jobs, job);
    } catch (error) {
      this.problem ??= messageOf(error);
    }
    this.emit(jobEvent(phase, job));
  }

  private emit(event: Event): void {
    const isShown = event.kind === 'message' && this.terminalShowedIt;
    const sent = isShown ? { ...event, quiet: SHOWN_BY_TERMINAL } : event;
    this.delivered = this.delivered
      .then((): Promise<unknown> => (event.kind === 'job.changed' ? showProgress(sent) : deliver([sent])))
      .catch((error: unknown) => (this.problem ??= messageOf(error)));
  }
}

/** Progress is worth nothing later, so it is never spooled. */
function showProgress(event: Event): Promise<unknown> {
  return callApp('submit', { events: [event] }, { timeoutMs: PROGRESS_TIMEOUT_MS }).catch(() => undefined);
}

/** A command can run in a folder that has been removed. */
function currentFolder(): string {
  try {
    return process.cwd();
  } catch {
    return process.env.PWD ?? path.sep;
  }
}
