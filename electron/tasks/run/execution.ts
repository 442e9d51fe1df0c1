import { messageOf } from '../../../shared/errors';
import type { Event } from '../../../shared/event';
import type { Job } from '../../../shared/job';
import { jobEvent, withoutLiveFields } from '../../../shared/job-event';
import { HOOK_MARK } from '../../transport/deliver';
import { jobDirectory } from '../../jobs/job-store';
import type { LoginEnvironment } from '../../platform/process/login-environment';
import { canStart } from '../../platform/process/start-failure';
import { isFolder } from '../../platform/files/folder';
import { identityOf } from '../../platform/process/identity';
import { launchOf, namesOf, type Launch } from '../launch';
import { resolveMatchers } from '../../jobs/matchers/matchers';
import { JobRecorder, type RecorderOptions, type Stream } from '../../jobs/recorder';
import { SignalEvents } from '../../jobs/signal-events';
import type { Command, EditorAction, Scope, Task } from '../task';
import { expand } from '../variables';
import { Child } from './child';
import { mergeProblems, ofDependency, ofExit, STOPPED, type Outcome } from './outcome';
import type { Exit } from './process';
import type { JobRecords } from './records';
import { TerminalLink } from './terminal';

/** Many watchers and dev servers quit when stdin ends. Any other task gets that end, so that no prompt can hang it. */
const LONG_LIVED = /\b(watch|dev|serve|start)\b/i;

export interface Host {
  records: JobRecords;
  isPaused: boolean;
  maxLogBytes(): number;
  wantsLines(): boolean;
  emit(event: Event): void;
  onLines(job: Job, stream: Stream, lines: string[]): void;
  /** Just before its end is told. */
  onEnded(execution: Execution): void;
}

export interface Plan {
  task: Task;
  /** Each starts a dependency, or finds it started. */
  dependencies: (() => Execution)[];
  environment(): Promise<LoginEnvironment>;
  /** The socket of the terminal in which it was asked for. */
  terminal?: string;
  /** For the top of its log. */
  warnings: string[];
  scope(env: NodeJS.ProcessEnv, onAction: (action: EditorAction) => void): Scope;
  /** Stops those of the workspace's other tasks that an action names. */
  stopOthers(actions: EditorAction[]): Promise<unknown>;
}

/** One job, from waiting for its dependencies to its end. */
export class Execution {
  /** Those that have been started or joined so far. */
  readonly dependencies: Execution[] = [];
  /** What depends on it may go on: it has ended, or it is a background task that is ready. */
  readonly released: Promise<void>;
  readonly ended: Promise<void>;
  hasMatchers = false;
  isStopping = false;
  private readonly stopRequested: Promise<void>;
  private requestStop = (): void => {};
  private release = (): void => {};
  private markEnded = (): void => {};
  private wake = (): void => {};
  private child: Child | undefined;
  private terminal: TerminalLink | undefined;
  private recorder: JobRecorder | undefined;
  private stopping: Promise<unknown> | undefined;

  constructor(
    public job: Job,
    private readonly plan: Plan,
    private readonly host: Host,
  ) {
    this.released = new Promise((resolve) => (this.release = resolve));
    this.stopRequested = new Promise((resolve) => (this.requestStop = resolve));
    this.ended = new Promise((resolve) => (this.markEnded = resolve));
  }

  /** It is not expected to end by itself. */
  get lingers(): boolean {
    const { task, dependencies } = this.plan;
    if (task.command) return task.background ?? false;
    return this.dependencies.length === dependencies.length && this.dependencies.every((one) => one.lingers);
  }

  start(): void {
    this.tell('started');
    void this.perform()
      .catch((error: unknown) =>
        this.conclude({ exitCode: null, signal: null, startFailure: messageOf(error) }),
      )
      .then((outcome) => this.end(outcome));
  }

  /** Its end is told only after `others`, the dependencies that are stopped with it. */
  stop(others: Execution[]): void {
    this.isStopping = true;
    this.stopping ??= Promise.all(others.map(({ ended }) => ended));
    this.child?.stop();
    this.requestStop();
    this.wake();
  }

  followPause(): void {
    this.child?.setPaused(this.host.isPaused);
  }

  /** From now on it notifies for itself, as the job that it ran for is over. */
  standAlone(): void {
    const { parentId: _parentId, ...job } = this.job;
    this.job = job;
    this.host.records.save(job);
  }

  private async perform(): Promise<Outcome> {
    const { task, dependencies } = this.plan;
    for (const batch of task.sequence ? dependencies.map((one) => [one]) : [dependencies]) {
      if (this.isStopping) return STOPPED;
      const started = batch.map((start) => start());
      this.dependencies.push(...started);
      // It only gathers background tasks, so it runs for as long as they do, whether or not they say they are ready.
      if (!task.command && this.lingers) this.change({ status: 'running', background: true });
      const failed = await this.waitFor(started, 'released');
      if (failed) return ofDependency(failed.job);
    }
    if (this.isStopping) return STOPPED;
    if (task.command) return this.runCommand(task.command);
    if (!this.lingers) return { status: 'passed', exitCode: 0 };

    if (this.job.status === 'waiting') this.change({ status: 'running', background: true });
    this.release();
    const failed = await this.waitFor(this.dependencies, 'ended');
    return failed ? ofDependency(failed.job) : { status: 'passed', exitCode: 0 };
  }

  /** Returns the first dependency that went wrong. The others may finish, unless they never would. */
  private async waitFor(awaited: Execution[], moment: 'released' | 'ended'): Promise<Execution | undefined> {
    const pending = new Set(awaited);
    for (const one of pending) {
      void one[moment].then(() => {
        pending.delete(one);
        this.wake();
      });
    }
    // Also after its release, a background task may fail.
    for (const one of awaited) void one.ended.then(() => this.wake());
    for (;;) {
      const having = (status: Job['status']): Execution | undefined =>
        this.dependencies.find(({ job }) => job.status === status);
      const failed = having('failed') ?? having('stopped');
      if (this.isStopping || [...pending].every((one) => failed && one.lingers)) return failed;
      const waitingFor = [...pending].map(({ job }) => job.label);
      if (this.job.status === 'waiting' && String(waitingFor) !== String(this.job.waitingFor))
        this.change({ waitingFor });
      await new Promise<void>((resolve) => (this.wake = resolve));
    }
  }

  private async runCommand(command: Command): Promise<Outcome> {
    const { task } = this.plan;
    const { env, problem } = (await Promise.race([this.plan.environment(), this.stopRequested])) ?? {};
    if (!env || this.isStopping) return STOPPED;
    const actions: EditorAction[] = [];
    const scope = this.plan.scope(env, (action) => actions.push(action));
    const launch = launchOf(command, scope);
    if (actions.length > 0) await this.plan.stopOthers(actions);
    // An editor's action was all that it had to do. PowerShell would refuse an `echo` of nothing.
    const isEmpty = launch.argv[0] === '' || launch.argv.at(-1)?.trim() === 'echo';
    if (actions.length > 0 && isEmpty) return { status: 'passed', exitCode: 0 };
    await this.joinTerminal(launch, env);
    if (this.isStopping) return STOPPED;
    const { matchers, warnings } = resolveMatchers(task.problemMatcher, scope.place.workspace, (text) =>
      expand(text, scope),
    );
    this.hasMatchers = matchers.length > 0;

    const signals = new SignalEvents({
      // A watcher's cycles are news even while it serves another job.
      job: () => ({ ...this.job, parentId: undefined }),
      emit: (event) => this.host.emit(event),
      onProgress: (progress) => this.change({ progress }),
    });
    const recorder = this.record({
      cwd: launch.cwd,
      matchers,
      commandLine: [this.job.command, ...this.job.args].join(' '),
      onSignal: (signal) => {
        signals.handle(signal);
        if (signal.kind === 'cycle.ended' && task.background) this.release();
      },
    });
    for (const warning of [...(problem ? [problem] : []), ...this.plan.warnings, ...warnings]) {
      recorder.note(warning);
      this.terminal?.note(warning);
    }

    this.child = new Child(launch, {
      env: this.job.fromHook ? { ...env, [HOOK_MARK]: this.job.id } : env,
      holdStdin: task.background ?? LONG_LIVED.test(task.label),
      names: namesOf(command, launch),
      terminal: this.terminal,
      onData: (stream, bytes) => recorder.write(stream, bytes),
    });
    this.followPause();
    if (this.child.pid) this.change({ status: 'running', ...identityOf(this.child.pid) });
    const outcome = this.conclude(await this.child.exit);
    signals.stop();
    return outcome;
  }

  /** What cannot start gets no terminal, so that the system says why in its log. */
  private async joinTerminal({ argv, cwd, env }: Launch, inherited: NodeJS.ProcessEnv): Promise<void> {
    const { terminal } = this.plan;
    if (terminal && isFolder(cwd) && canStart(argv[0] ?? '', cwd, env.PATH ?? inherited.PATH))
      this.terminal = await TerminalLink.open(terminal, this.job.id);
  }

  private async conclude(exit: Exit): Promise<Outcome> {
    const recorder = this.recorder ?? this.record();
    if (exit.startFailure) recorder.write('stderr', Buffer.from(`spawn failed: ${exit.startFailure}\n`));
    const { exitCode, signal } = exit;
    const status = this.isStopping || exit.cancelled ? 'stopped' : exitCode === 0 ? 'passed' : 'failed';
    return ofExit(exit, await recorder.end({ ...this.job, status, exitCode, signal }));
  }

  private record(
    options?: Pick<RecorderOptions, 'cwd' | 'matchers' | 'commandLine' | 'onSignal'>,
  ): JobRecorder {
    const { host } = this;
    const { id, workspace } = this.job;
    this.recorder = new JobRecorder({
      job: this.job,
      directory: jobDirectory(host.records.directory, id),
      cwd: workspace,
      matchers: [],
      maxBytes: host.maxLogBytes(),
      wantsLines: () => host.wantsLines(),
      onLines: (stream, lines) => host.onLines(this.job, stream, lines),
      ...options,
    });
    return this.recorder;
  }

  private async end(reached: Outcome): Promise<void> {
    if (this.terminal) await this.terminal.close();
    if (this.stopping) await this.stopping;
    const outcome = this.isStopping ? STOPPED : reached;
    if (!this.recorder) this.logDependencies();
    const problems = mergeProblems([
      reached.problems ?? [],
      ...this.dependencies.map(({ job }) => job.problems),
    ]);
    this.job = { ...withoutLiveFields(this.job), ...outcome, problems, endedAt: Date.now() };
    this.host.onEnded(this);
    this.tell('ended');
    this.release();
    this.markEnded();
  }

  /** A job that ran nothing itself still has a log, which says what became of its steps. */
  private logDependencies(): void {
    const recorder = this.record();
    for (const { job } of this.dependencies)
      recorder.note(`${job.label}: ${job.status}${job.cause ? `: ${job.cause}` : ''}`);
    recorder.close();
  }

  private change(changes: Partial<Job>): void {
    const { waitingFor: _waitingFor, ...job } = this.job;
    this.job = { ...job, ...changes };
    this.tell('changed');
  }

  private tell(phase: 'started' | 'changed' | 'ended'): void {
    this.host.records.save(this.job);
    this.host.emit(jobEvent(phase, this.job));
  }
}
