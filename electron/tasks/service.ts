import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { realpathSync } from 'node:fs';
import path from 'node:path';
import { AppError, messageOf } from '../../shared/errors';
import type { Event } from '../../shared/event';
import type { Job } from '../../shared/job';
import { interruptedJob, jobEvent } from '../../shared/job-event';
import type { Log } from '../../shared/log';
import type { RunRequest } from '../../shared/task';
import { isFolder } from '../platform/files/folder';
import { projectOf } from '../platform/files/project';
import { isSameProcess } from '../platform/process/identity';
import { killTree } from '../platform/process/kill';
import type { LoginEnvironment } from '../platform/process/login-environment';
import { userEnvironment } from '../platform/process/user-environment';
import { inheritedEnvironment } from './environment';
import { TaskGraph, withDependencies, type Step } from './graph';
import { answer, findInput } from './inputs';
import type { Stream } from '../jobs/recorder';
import { Execution, type Host } from './run/execution';
import { JobRecords } from './run/records';
import { runScope } from './scope';
import { writtenCommand } from './task';
import { WorkspaceTasks } from './workspace';

const MAX_JOBS = 500;

export interface TaskServiceOptions {
  /** No other service may use it at the same time. */
  jobsDirectory: string;
  maxLogBytes: () => number;
  log: Log;
  /** What the login shell is started with, for a task that no terminal asked for. */
  env?: NodeJS.ProcessEnv;
  /** Whether a request may bring its own environment and terminal.  */
  takesCaller?: boolean;
}

interface TaskServiceEvents {
  /** `job.started` comes before `run` returns. */
  event: [Event];
  lines: [job: Job, stream: Stream, lines: string[]];
}

/** Runs the tasks of any number of workspaces. */
export class TaskService extends EventEmitter<TaskServiceEvents> {
  /** Making `lines` is most of what a flood costs, so it is done only on request. */
  wantsLines = false;
  /** By workspace and label. */
  private readonly active = new Map<string, Execution>();
  /** Those that were asked for by name, and not only as a dependency. */
  private readonly requested = new WeakSet<Execution>();
  private readonly host: Host;
  /** Each resolves once a tree that an earlier process left running is gone. */
  private readonly orphans: Promise<void>[] = [];
  private readonly env: NodeJS.ProcessEnv;
  private lastEnded: Execution | undefined;

  constructor(private readonly options: TaskServiceOptions) {
    super();
    const { jobsDirectory, maxLogBytes, log } = options;
    this.env = options.env ?? userEnvironment();
    this.host = {
      records: new JobRecords(jobsDirectory, log),
      maxLogBytes,
      wantsLines: () => this.wantsLines,
      isPaused: false,
      emit: (event) => this.safely(() => this.emit('event', event)),
      onLines: (...output) => this.safely(() => this.emit('lines', ...output)),
      onEnded: (execution) => this.forget(execution),
    };
  }

  /** Ends as `interrupted` each job that an earlier process left open. Call it before the first `run`. */
  recover(): void {
    for (const open of this.host.records.leftOpen()) {
      const { pid, pidStart } = open;
      // Whatever killed that process may have killed its reaper too.
      if (pid && isSameProcess({ pid, pidStart })) this.orphans.push(killTree(pid));
      const job = interruptedJob(open);
      this.host.records.save(job);
      this.host.emit(jobEvent('ended', job));
    }
  }

  /** Starts a task and returns its job. Nothing in here is awaited, so of two calls only one can win. */
  run(request: RunRequest): Job {
    const { workspace, label, inputs = {}, caller } = request;
    // An environment can run any code, and a client of `serve` may only choose among the workspace's tasks.
    if (caller && !this.options.takesCaller)
      throw new AppError('FORBIDDEN', "This daemon takes no caller's environment");
    if (!path.isAbsolute(workspace) || !isFolder(workspace))
      throw new AppError('BAD_REQUEST', `The workspace ${workspace} is not a folder's absolute path`);
    const realPath = realpathSync.native(workspace);
    const keyOf = (name: string): string => `${realPath}\0${name}`;
    const running = this.active.get(keyOf(label));
    if (running) throw new AppError('CONFLICT', `"${label}" is already running`, { jobId: running.job.id });

    const tasks = new WorkspaceTasks(workspace, process.platform, caller?.env ?? this.env);
    const root = runnableStep(tasks, label);
    const defined = tasks.files.flatMap((file) => file.inputs);
    for (const id of Object.keys(inputs))
      if (!root.inputs.some((input) => input.id === id)) findInput(defined, id);
    for (const input of root.inputs) answer(input, inputs);
    if (this.active.size + withDependencies(root).size > MAX_JOBS)
      throw new AppError('UNAVAILABLE', `"${label}" would exceed the limit of ${MAX_JOBS} jobs at once`);

    let inherited: Promise<LoginEnvironment> | undefined;
    const rootId = randomUUID();
    const reached = new Map<Step, Execution>();
    const reach = (step: Step): Execution => {
      const key = keyOf(step.task.label);
      const known = reached.get(step) ?? this.active.get(key);
      const job = (): Job =>
        newJob(step, request, step === root ? { id: rootId } : { id: randomUUID(), parentId: rootId });
      const execution =
        known ??
        new Execution(
          job(),
          {
            task: step.task,
            dependencies: step.dependencies.map((dependency) => () => reach(dependency)),
            environment: () => (inherited ??= inheritedEnvironment(caller, this.env)),
            terminal: caller?.terminal,
            warnings: tasks.settingsWarnings,
            scope: (env, onAction) => runScope(tasks, step.task, { env, answers: inputs, onAction }),
            stopOthers: (actions) => {
              const own = new Set(reached.values());
              const named = [...this.active.values()].filter((one) => {
                const { label } = one.job;
                return this.active.get(keyOf(label)) === one && actions.some((action) => action.stops(label));
              });
              return Promise.all(named.filter((one) => !own.has(one)).map(({ job }) => this.stop(job.id)));
            },
          },
          this.host,
        );
      reached.set(step, execution);
      if (known) return known;
      this.active.set(key, execution);
      execution.start();
      return execution;
    };
    const execution = reach(root);
    this.requested.add(execution);
    return execution.job;
  }

  /** Ends a job and the dependencies that run for it alone. Resolves once their processes are gone. */
  async stop(jobId: string): Promise<void> {
    const execution = this.find(jobId);
    if (!execution) throw new AppError('BAD_REQUEST', `job "${jobId}" is not running`);
    this.halt(execution);
    await execution.ended;
  }

  async stopAll(): Promise<void> {
    const all = [...this.active.values()];
    for (const execution of all) this.halt(execution);
    await Promise.all([...all.map(({ ended }) => ended), ...this.orphans]);
  }

  /** Holds every task at its next write, for as long as a reader of `lines` is behind. */
  setPaused(isPaused: boolean): void {
    this.host.isPaused = isPaused;
    for (const execution of this.active.values()) execution.followPause();
  }

  /** Known while the job runs, and while its end is being told. */
  hasMatcher(jobId: string): boolean {
    const execution = this.lastEnded?.job.id === jobId ? this.lastEnded : this.find(jobId);
    return execution?.hasMatchers ?? false;
  }

  private find(jobId: string): Execution | undefined {
    return [...this.active.values()].find(({ job }) => job.id === jobId);
  }

  private halt(execution: Execution): void {
    if (execution.isStopping) return;
    execution.isStopping = true;
    const all = [...this.active.values()];
    const below = withJoined([execution]);
    const needed = withJoined(
      all.filter((one) => !one.isStopping && (this.requested.has(one) || !below.has(one))),
    );
    const unneeded = all.filter((one) => one !== execution && below.has(one) && !needed.has(one));
    for (const one of unneeded) one.stop([]);
    execution.stop(unneeded);
  }

  private forget(execution: Execution): void {
    this.lastEnded = execution;
    for (const [key, other] of this.active) {
      if (other === execution) this.active.delete(key);
      else if (other.job.parentId === execution.job.id) other.standAlone();
    }
  }

  /** A listener's failure must not leave a job without an end. */
  private safely(tell: () => void): void {
    try {
      tell();
    } catch (error) {
      this.options.log.error(`A task's event was not delivered: ${messageOf(error)}`);
    }
  }
}

/** These, and every dependency that they have started or joined so far. */
function withJoined(executions: Execution[]): Set<Execution> {
  const found = new Set(executions);
  for (const one of found) for (const dependency of one.dependencies) found.add(dependency);
  return found;
}

function runnableStep(tasks: WorkspaceTasks, label: string): Step {
  const task = tasks.find(label);
  // The label may be in a file that could not be read.
  const broken = tasks.files.find((file) => file.broken)?.broken;
  if (!task && broken) throw new AppError('BAD_REQUEST', broken);
  if (!task) throw new AppError('NOT_FOUND', `No task is labelled "${label}" in ${tasks.workspace}`);
  const step = new TaskGraph(tasks).step(task);
  if (step.reason) throw new AppError('BAD_REQUEST', `"${label}" cannot run. ${step.reason}`);
  return step;
}

function newJob({ task, dependencies }: Step, request: RunRequest, ids: Pick<Job, 'id' | 'parentId'>): Job {
  const { workspace, startedFrom, origin, terminalNotifies, fromHook } = request;
  const waitingFor = dependencies.slice(0, task.sequence ? 1 : undefined).map((step) => step.task.label);
  return {
    ...ids,
    kind: 'task',
    label: task.label,
    workspace,
    ...projectOf(workspace),
    ...writtenCommand(task),
    ...(waitingFor.length > 0 ? { status: 'waiting', waitingFor } : { status: 'running' }),
    startedFrom,
    startedAt: Date.now(),
    endedAt: null,
    exitCode: null,
    signal: null,
    problems: [],
    ...(task.background && { background: true }),
    ...(origin && { origin }),
    ...(terminalNotifies && !ids.parentId && { terminalNotifies }),
    ...(fromHook && { fromHook }),
  };
}
