import { z } from 'zod';
import { AppError, messageOf } from '../../../shared/errors';
import type { Event } from '../../../shared/event';
import { JobId, type Job } from '../../../shared/job';
import { endKey, jobEvent } from '../../../shared/job-event';
import {
  AideJob,
  AideNotification,
  AideTask,
  AideTaskEvent,
  type AideFrame,
} from '../../../shared/protocol/aide';
import { serialized } from '../../../shared/serialized';
import type { RunRequest, TaskList } from '../../../shared/task';
import { hasDependencies } from './abilities';
import type { FollowedJob } from './followed-job';
import type { FollowedJobs } from './followed-jobs';
import { onOurClock } from '../clock';
import { LinkError, unlessNotFound } from '../failures';
import { activeJobsOf, interrupted, plainJob } from '../known-jobs';
import { LINK_LIMITS } from '../limits';
import { exchangeReadMarks, fetchNotifications } from '../read-marks';
import type { DaemonClient, Connection } from '../connection';
import { parseTolerantly } from '../tolerant';
import {
  fromAideNotification,
  fromAideTask,
  isResult,
  newJob,
  notificationKey,
  outcomeOfExit,
  outcomeOfStatus,
  type Outcome,
} from './translate';

const OUTLIVES_STOP =
  'AIDE ended only the first process of the task. What that started is still running, and must be ended by hand';

const ListedJob = AideJob.extend({ job_id: JobId });
const Jobs = z.object({ jobs: z.array(z.unknown()) });
const Tasks = z.object({ tasks: z.array(z.unknown()) });

/** With AIDE itself, which replays nothing: its frames are merged with what its lists say. */
export class AideClient implements DaemonClient {
  static readonly channels = ['tasks', 'notifications'];
  readonly poll = serialized(() => this.reconcile());
  private isCaughtUp = false;
  private hasUnread = false;
  private knownTasks: AideTask[] = [];
  /** By label, our runs whose job has not shown itself or been answered for. */
  private readonly asked = new Map<string, RunRequest>();
  private readonly stopping = new Set<string>();
  /** What was under way before this connection, until the catch-up has accounted for it. */
  private readonly inherited: FollowedJob[];

  constructor(
    private readonly connection: Connection,
    private readonly jobs: FollowedJobs,
  ) {
    jobs.emit = (event) => this.emit(event);
    jobs.forgetEnded();
    for (const known of activeJobsOf(connection.host, connection.daemonId)) {
      if (!jobs.get(known.id)) jobs.follow(plainJob(known), true);
    }
    this.inherited = jobs.underWay();
    for (const followed of this.inherited) followed.markGap();
  }

  get unsettled(): boolean {
    return this.hasUnread || this.jobs.underWay().length > 0;
  }

  receive({ channel, ts, data }: AideFrame): void {
    if (channel === 'tasks')
      this.onTaskEvent(parseTolerantly(AideTaskEvent, data), ts + this.connection.clockOffset);
    else if (channel === 'notifications') this.onNotification(parseTolerantly(AideNotification, data));
    else throw new Error(`unknown channel ${channel}`);
  }

  catchUp(): Promise<void> {
    return this.poll();
  }

  async tasks(): Promise<TaskList> {
    const { tasks } = await this.connection.http.call('/api/tasks', Tasks).catch(blameAide);
    this.knownTasks = this.connection.skipLog.valid(AideTask, tasks);
    return { tasks: this.knownTasks.map(fromAideTask), warnings: [] };
  }

  async run(request: RunRequest): Promise<string> {
    const { label, inputs = {} } = request;
    if (Object.keys(inputs).length > 0) throw new AppError('BAD_REQUEST', 'AIDE takes no inputs for a task');
    // AIDE refuses a task that runs, but starts both of two requests that come together.
    if (this.asked.has(label)) throw new AppError('CONFLICT', `task "${label}" is already running`);
    this.asked.set(label, request);
    try {
      const { http, outbox } = this.connection;
      // AIDE reads its file at every run, so the list that we have may be out of date.
      const { tasks } = await this.tasks();
      const reason = tasks.find((task) => task.label === label)?.reason;
      if (reason) throw new AppError('BAD_REQUEST', `"${label}" cannot run. ${reason}`);
      const { job_id: id } = await http
        .call('/api/tasks/run', z.object({ job_id: JobId }), { body: { label } })
        .catch(blameAide);
      this.onStarted(id, label, Date.now());
      outbox.flush();
      return id;
    } finally {
      this.asked.delete(label);
    }
  }

  async stop(jobId: string): Promise<void> {
    const { http, timing } = this.connection;
    this.stopping.add(jobId);
    let refusal: Error | undefined;
    try {
      await http.call('/api/tasks/stop', z.unknown(), { body: { job_id: jobId }, timeoutMs: timing.stopMs });
    } catch (error) {
      // Neither silence nor "not running" means that it failed: the job's status decides.
      refusal = error as Error;
    }
    await this.poll().finally(() => this.stopping.delete(jobId));
    if (this.hasEnded(jobId)) return;
    if (this.jobs.get(jobId)?.outlivesStop) throw new AppError('CONFLICT', OUTLIVES_STOP);
    throw refusal ?? new LinkError('other', 'the server did not stop the task');
  }

  private onTaskEvent(event: AideTaskEvent, at: number): void {
    const { job_id: id, label } = event;
    if (event.event === 'started') return this.onStarted(id, label, at);
    const followed = this.jobs.get(id) ?? this.adopt(id, label, at);
    if (event.event === 'output') followed.addLine(event.stream, event.line);
    else if (event.event === 'problems') followed.problems = event.problems;
    else this.onExit(followed, outcomeOfExit(event.exitCode, event.signal, at));
  }

  private onStarted(id: string, label: string, at: number): void {
    if (this.jobs.get(id) || this.hasEnded(id)) return;
    const followed = this.follow(this.describe(id, label, at), true);
    followed.openLog();
    this.emit(jobEvent('started', followed.job));
  }

  /** For a job whose start we missed, or whose end we had from its status. */
  private adopt(id: string, label: string, at: number): FollowedJob {
    const known = this.connection.host.inbox.job(id);
    if (known && this.hasEnded(id)) return this.follow(plainJob(known), true);
    const followed = this.follow(this.describe(id, label, at), false);
    followed.markGap();
    this.poll().catch((error) => this.connection.skipLog.note(messageOf(error)));
    return followed;
  }

  private onExit(followed: FollowedJob, outcome: Outcome): void {
    const { id } = followed.job;
    const finish = async (): Promise<void> => {
      const job = followed.hasEnded ? undefined : await followed.end(outcome);
      // A later connection may have told of its end while its log was searched.
      if (job && !this.hasEnded(id)) this.emit(jobEvent('ended', job));
      this.jobs.forget(id);
      this.connection.outbox.flush();
    };
    // Only a job's status tells a stop by another client from a kill, or says when it began.
    const inDoubt = !followed.startIsKnown || (outcome.signal !== null && !this.stopping.has(id));
    followed.exit = outcome;
    if (followed.hasEnded || !inDoubt) return void finish();
    this.poll().then(finish, finish);
  }

  private onNotification(notification: AideNotification): void {
    this.hasUnread = true;
    const { job_id: id = '' } = notification;
    if (!isResult(notification)) return this.emit(this.asMessage(notification));
    if (this.hasEnded(id) || this.jobs.get(id)?.exit) return;
    // Its `exit` frame was lost. Should its status be missing too, AIDE's own words are all there is.
    this.poll().then(
      () => this.hasEnded(id) || this.emit(this.asMessage(notification)),
      (error) => this.connection.skipLog.note(messageOf(error)),
    );
  }

  private async reconcile(): Promise<void> {
    const { http, skipLog, channel, outbox } = this.connection;
    const notifications = await fetchNotifications(this.connection);
    const listed = skipLog.valid(ListedJob, (await http.call('/api/tasks/status', Jobs)).jobs);
    // The lists can be ahead of the frames, which say more.
    await channel.barrier();

    const results = new Map(notifications.filter(isResult).map((each) => [each.job_id, each]));
    const ids = new Set(listed.map(({ job_id }) => job_id));
    const hasJob = (each: AideNotification): boolean =>
      isResult(each) && (ids.has(each.job_id ?? '') || this.jobs.get(each.job_id ?? '') !== undefined);
    const merged = await Promise.all(listed.map((job) => this.merge(job, results.get(job.job_id))));
    const events = [
      ...merged.flat(),
      ...this.inherited
        .splice(0)
        .filter(({ job }) => !ids.has(job.id))
        .flatMap((followed) => this.lose(followed)),
      ...notifications
        .filter((each) => !hasJob(each))
        .map((each) => ({ ...this.asMessage(each), late: !this.isCaughtUp })),
    ];
    const news = events.filter(
      ({ kind, key }) => kind === 'job.changed' || !this.connection.host.inbox.hasSeen(key),
    );
    for (const event of news.sort((a, b) => a.at - b.at)) this.emit(event);
    outbox.flush();
    this.isCaughtUp = true;

    this.hasUnread = false;
    const keyed = notifications.map((each) => ({ ...each, key: notificationKey(each, this.workspace) }));
    const unread = await exchangeReadMarks(this.connection, keyed, (ids) => this.markRead(ids));
    this.hasUnread ||= unread;
  }

  /** One by one: "read all" would take with it whatever has just arrived. */
  private async markRead(ids: string[]): Promise<void> {
    for (const id of ids) {
      await this.connection.http
        .call('/api/notifications/read', z.unknown(), { body: { id } })
        .catch(unlessNotFound);
    }
  }

  /** What one entry of AIDE's list of jobs adds to what we know. */
  private async merge(listed: AideJob, result: AideNotification | undefined): Promise<Event[]> {
    const { job_id: id, label, command, args, status } = listed;
    if (this.hasEnded(id)) return [];
    const known = this.jobs.get(id);
    // AIDE says "stopped" once it has signalled one process. Only its `exit` and its result tell that all have ended.
    const hasExited = known?.exit !== undefined || result !== undefined;
    const outlivesStop =
      status === 'stopped' && !hasExited && !!known && (known.outlivesStop || !known.job.gap);
    if (known) known.outlivesStop = outlivesStop;
    const runs = status === 'running' || outlivesStop;
    if (runs && (known ? known.startIsKnown && this.isCaughtUp : this.jobs.isFull)) return [];

    const startedAt = listed.startedAt + this.connection.clockOffset;
    const followed = known ?? this.track({ ...this.describe(id, label, startedAt), gap: true }, false);
    const announced = followed.startIsKnown;
    followed.job = { ...followed.job, command, args, startedAt };
    followed.startIsKnown = true;
    const late = !this.isCaughtUp && !followed.exit;
    if (runs) {
      if (!known) followed.markGap();
      return [{ ...jobEvent(announced ? 'changed' : 'started', followed.job), late }];
    }

    const endedAt = listed.endedAt === null ? Date.now() : listed.endedAt + this.connection.clockOffset;
    const told = outcomeOfStatus(listed, result, endedAt);
    const job = await followed.end(followed.exit ? { ...followed.exit, status: told.status } : told);
    this.jobs.forget(id);
    return [{ ...jobEvent('ended', job), late, ...(result?.read && { read: true }) }];
  }

  /** A job from before this connection that AIDE no longer lists was cut off by its restart. */
  private lose(followed: FollowedJob): Event[] {
    if (followed.hasEnded || followed.exit) return [];
    const event = interrupted(followed.job);
    void followed.end({ status: 'interrupted', exitCode: null, signal: null, endedAt: event.at });
    this.jobs.forget(followed.job.id);
    return [event];
  }

  private describe(id: string, label: string, startedAt: number): Job {
    const task = this.knownTasks.find((each) => each.label === label);
    const { startedFrom = 'api', origin, terminalNotifies, fromHook } = this.asked.get(label) ?? {};
    return {
      ...newJob(parseTolerantly(JobId, id), label, this.workspace, startedAt),
      ...(task && { command: task.command, args: task.args ?? [], background: task.isBackground }),
      ...{ startedFrom, origin, terminalNotifies, fromHook },
    };
  }

  private follow(job: Job, startIsKnown: boolean): FollowedJob {
    if (this.jobs.isFull) this.jobs.forgetEnded();
    if (this.jobs.isFull) throw new Error(`more than ${LINK_LIMITS.openJobs} jobs at once`);
    return this.track(job, startIsKnown);
  }

  private track(job: Job, startIsKnown: boolean): FollowedJob {
    const followed = this.jobs.follow(job, startIsKnown);
    const task = this.knownTasks.find(({ label }) => label === job.label);
    followed.skipsDependencies = task !== undefined && hasDependencies(task);
    return followed;
  }

  private asMessage(notification: AideNotification): Event {
    const at = notification.created_at + this.connection.clockOffset;
    return fromAideNotification(notification, this.workspace, at);
  }

  private hasEnded(id: string): boolean {
    return this.connection.host.inbox.hasSeen(endKey(id));
  }

  private emit(event: Event): void {
    const { outbox, daemonId } = this.connection;
    outbox.add({
      ...onOurClock(event, 0, Date.now()),
      daemon: daemonId,
      machine: this.connection.memory().machine,
    });
  }

  private get workspace(): string {
    return this.connection.memory().workspace;
  }
}

/** AIDE refuses files that VS Code and we accept, so its refusal must not read as ours. */
function blameAide(error: unknown): never {
  if (!(error instanceof AppError) || error.code !== 'BAD_REQUEST') throw error;
  throw new AppError(error.code, `AIDE refuses the tasks file: ${error.message}`, error.detail);
}
