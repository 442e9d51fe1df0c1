import { EventEmitter } from 'node:events';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { AppError } from '../../shared/errors';
import type { Event } from '../../shared/event';
import { isActive, type Job } from '../../shared/job';
import { interruptedJob, jobEvent } from '../../shared/job-event';
import type { Log } from '../../shared/log';
import { EVENTS_CHANNEL } from '../../shared/protocol/extension';
import { maxLogBytes, type Settings } from '../../shared/settings';
import type { RunRequest } from '../../shared/task';
import type { HookService } from '../hooks/service';
import { jobDirectory, readJob } from '../jobs/job-store';
import { TaskService } from '../tasks/service';
import { toAideNotification } from './aide-shapes';
import { Clients } from './clients';
import { Service } from '../service/service';
import { History, publicId, type Recorded } from '../store/journal/history';
import { Journal, type JournalLimits } from '../store/journal/journal';
import { TasksChannel } from './tasks-channel';

export interface DaemonOptions {
  /** Holds the journal. No other process may use it. */
  directory: string;
  journalLimits: JournalLimits;
  /** Where our tasks' logs go. */
  jobsDirectory: string;
  /** Where `run` puts its own. */
  runsDirectory: string;
  settings: () => Settings;
  log: Log;
  /** With no desktop to ask, it cannot know by default that the user is away. */
  isPresent?: () => boolean;
  /** Whether a run may bring its own environment and terminal. */
  takesCaller?: boolean;
  /** Under `serve`. Any other daemon serves every workspace. */
  served?: { workspace: string; hooks: HookService };
}

/** The task service with its history and its clients. `recorded` tells of each event that was new. */
export class Daemon extends EventEmitter<{ recorded: [Recorded] }> {
  readonly log: Log;
  readonly history: History;
  readonly clients: Clients;
  readonly service: Service<Recorded>;
  private readonly tasks: TaskService;
  private readonly tasksChannel: TasksChannel;
  private closing = false;

  constructor(private readonly options: DaemonOptions) {
    super();
    const {
      directory,
      journalLimits,
      jobsDirectory,
      settings,
      log,
      takesCaller,
      isPresent = () => true,
    } = options;
    this.log = log;
    this.history = new History(new Journal(path.join(directory, 'journal.jsonl'), journalLimits, log));
    this.clients = new Clients(log);
    this.service = new Service({ store: this.history, settings, log, isPresent });
    this.service.on('committed', (all) => all.forEach((recorded) => this.tell(recorded)));
    this.tasks = new TaskService({
      jobsDirectory,
      maxLogBytes: () => maxLogBytes(settings()),
      log,
      takesCaller,
    });
    this.tasksChannel = new TasksChannel(this.tasks, this.clients);
    this.tasks.on('event', (event) => this.publish([event]));
  }

  get workspace(): string | undefined {
    return this.options.served?.workspace;
  }

  served(): NonNullable<DaemonOptions['served']> {
    if (this.options.served) return this.options.served;
    throw new AppError(
      'BAD_REQUEST',
      'this daemon has no workspace of its own: name one on the /api/ext routes',
    );
  }

  /** Returns the workspace, unless we serve another. */
  allowed(workspace: string): string {
    if (this.workspace === undefined || this.workspace === workspace) return workspace;
    throw new AppError('FORBIDDEN', `this daemon serves only ${this.workspace}`);
  }

  /** Ends, in the journal too, each task that the last process left open. */
  recover(): void {
    this.tasks.recover();
    for (const job of this.history.jobs().filter((job) => job.kind === 'task' && isActive(job))) {
      // It was killed between writing a job's record and its event.
      const stored = readJob(this.options.jobsDirectory, job.id);
      const ended = stored && !isActive(stored) ? stored : interruptedJob(job);
      this.publish([jobEvent('ended', ended)]);
    }
  }

  run(request: RunRequest): Job {
    if (this.closing) throw new AppError('UNAVAILABLE', 'the daemon is shutting down');
    this.allowed(request.workspace);
    return this.tasks.run(request);
  }

  async stop(jobId: string): Promise<void> {
    const job = this.history.job(jobId);
    if (!job) throw new AppError('NOT_FOUND', `unknown job "${jobId}"`);
    if (!isActive(job)) throw new AppError('BAD_REQUEST', `job "${jobId}" is not running`);
    if (job.kind === 'run')
      throw new AppError('BAD_REQUEST', `"${job.label}" runs in a terminal: stop it there`);
    await this.tasks.stop(jobId);
  }

  logDirectory(jobId: string): string {
    const { jobsDirectory, runsDirectory } = this.options;
    // Beside the app, the folder of runs holds the app's jobs too, which are not ours to show.
    const directory = jobDirectory(
      this.history.job(jobId)?.kind === 'run' ? runsDirectory : jobsDirectory,
      jobId,
    );
    if (existsSync(directory)) return directory;
    throw new AppError('NOT_FOUND', `no log of job "${jobId}" is kept`);
  }

  /** Journals the events, and only then tells of them. */
  publish(events: Event[]): void {
    this.service.submit(events);
  }

  /** Stops every job, and lets the clients hear of it. `windDown` may still publish. */
  async close(windDown?: () => Promise<void>): Promise<void> {
    this.closing = true;
    await this.tasks.stopAll();
    this.service.stop();
    await windDown?.();
    await this.clients.close();
    this.history.journal.close();
  }

  private tell(recorded: Recorded): void {
    const { event, entry } = recorded;
    this.clients.send(EVENTS_CHANNEL, entry ?? { cursor: null, event });
    if (!entry) return;
    this.tasksChannel.announce(event);
    const raised = this.history.byPublicId(publicId(entry));
    if (raised) this.clients.send('notifications', toAideNotification(raised));
    this.emit('recorded', recorded);
  }
}
