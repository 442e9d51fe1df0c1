import { z } from 'zod';
import type { Event } from '../../shared/event';
import { Job } from '../../shared/job';
import { endKey, jobEvent } from '../../shared/job-event';
import type { AideFrame } from '../../shared/protocol/aide';
import {
  EVENTS_CHANNEL,
  JournalEntry,
  LiveEvent,
  SUBSCRIBED_CHANNEL,
  type Extension,
} from '../../shared/protocol/extension';
import { Holders, HOLDERS_CHANNEL, MARKS_CHANNEL } from '../../shared/protocol/machine';
import { serialized } from '../../shared/serialized';
import { TaskList, type RunRequest } from '../../shared/task';
import { AgentRelay } from './agent-relay';
import { onOurClock } from './clock';
import { LinkError } from './failures';
import { fromAnotherMachine, isOfMachine, localKey, namesOthersJob } from './foreign';
import { activeJobsOf, interrupted } from './known-jobs';
import { LINK_LIMITS } from './limits';
import { exchangeReadMarks, fetchNotifications } from './read-marks';
import type { DaemonClient, Connection } from './connection';
import { parseTolerantly } from './tolerant';

const Page = z.object({ entries: z.array(z.unknown()), more: z.boolean() });
const Placed = z.object({ cursor: z.int() });
const Jobs = z.object({ jobs: z.array(z.unknown()) });

/** The client of our own daemon (embedded, `serve` or a connected machine's), whose journal holds every event until we come for it. */
export class JournalClient implements DaemonClient {
  static readonly channels = [EVENTS_CHANNEL, HOLDERS_CHANNEL, MARKS_CHANNEL];
  readonly poll = serialized(() => this.exchangeMarks());
  unsettled = false;
  private cursor: number;
  /** Only for a machine that `connect` joined. */
  private readonly relay?: AgentRelay;
  /** Live events wait here while the journal is read, and while the request that one of them opens is fetched. */
  private readonly waiting: LiveEvent[] = [];
  private fetches = 1;

  constructor(
    private readonly connection: Connection,
    private readonly extension: Extension,
  ) {
    const { journal, machine = '' } = connection.memory();
    if (connection.via) this.relay = new AgentRelay(connection, connection.daemonId ?? '', machine);
    // A journal that is behind our cursor has been restored from a backup.
    const resumable = journal?.id === extension.journalId && journal.cursor <= extension.cursor;
    this.cursor = resumable ? journal.cursor : 0;
  }

  receive({ channel, data }: AideFrame): void {
    // Until we knew what daemon this is, we may have asked for AIDE's channels.
    if ([SUBSCRIBED_CHANNEL, 'tasks', 'notifications'].includes(channel)) return;
    if (channel === HOLDERS_CHANNEL) return this.followHolders(parseTolerantly(Holders, data));
    if (channel === MARKS_CHANNEL)
      return void this.poll().catch((error) => this.connection.channel.end(error));
    if (channel !== EVENTS_CHANNEL) throw new Error(`unknown channel ${channel}`);
    const live = parseTolerantly(LiveEvent, data);
    if (this.fetches === 0) this.take(live);
    else if (this.waiting.push(live) > LINK_LIMITS.eventsPerBatch) {
      this.connection.channel.end(new LinkError('other', 'the server sends events faster than we catch up'));
    }
  }

  async catchUp(): Promise<void> {
    const { http, skipLog, outbox, host, daemonId } = this.connection;
    // Asked before the journal is read, so a job that is missing here has its end there, or nowhere.
    const active = skipLog.valid(Job, (await http.call('/api/ext/jobs', Jobs)).jobs);
    const gone = activeJobsOf(host, daemonId).filter((job) => !active.some(({ id }) => id === job.id));
    await this.relay?.catchUp();
    this.announceGap();
    await this.readJournal();

    for (const job of gone.filter(({ id }) => !host.inbox.hasSeen(endKey(id)))) outbox.add(interrupted(job));
    for (const job of active) this.take({ cursor: null, event: jobEvent('changed', job) });
    this.endFetch();
    outbox.flush();
    await this.poll();
  }

  private followHolders(holders: Holders): void {
    if (!this.relay) return;
    this.fetches++;
    this.relay.follow(holders).then(
      () => this.endFetch(),
      (error) => this.connection.channel.end(error),
    );
  }

  private endFetch(): void {
    if (--this.fetches === 0) for (const live of this.waiting.splice(0)) this.take(live);
  }

  /** A journal is limited, so a long absence can outlast it. On a first connection nothing is owed. */
  private announceGap(): void {
    const { journalId, droppedThrough = 0 } = this.extension;
    if (this.cursor === 0 || this.cursor >= droppedThrough) return;
    const { machine } = this.connection.memory();
    this.pass({
      kind: 'message',
      key: `gap:${journalId}:${this.cursor}`,
      at: this.extension.now,
      late: true,
      severity: 'warn',
      source: 'daemon',
      title: `Some notifications from ${machine ?? this.connection.daemonId ?? 'your tasks'} were lost`,
      body: 'More happened while the app was away than the server keeps. It gives up unread failures last.',
    });
  }

  private async exchangeMarks(): Promise<void> {
    // Nobody else reads the embedded daemon's notifications.
    if (this.connection.daemonId === undefined) return;
    this.unsettled = false;
    const { connection, extension } = this;
    let listed = await fetchNotifications(this.connection);
    // Another machine may mark only its own notifications as read.
    if (connection.memory().machine !== undefined)
      listed = listed
        .map((each) => ({ ...each, key: localKey(connection, extension.journalId, each.key ?? '') }))
        .filter(({ key }) => isOfMachine(connection, connection.host.inbox.byKey(key) ?? {}));
    const unread = await exchangeReadMarks(this.connection, listed, (ids) =>
      this.connection.http.call('/api/ext/read', z.unknown(), { body: { ids } }),
    );
    this.unsettled ||= unread;
  }

  tasks(): Promise<TaskList> {
    const workspace = encodeURIComponent(this.connection.memory().workspace);
    return this.connection.http.call(`/api/ext/tasks?workspace=${workspace}`, TaskList);
  }

  async run(request: RunRequest): Promise<string> {
    const { id } = await this.connection.http.call('/api/ext/run', Job.pick({ id: true }).loose(), {
      body: request,
    });
    await this.settle();
    return id;
  }

  async stop(jobId: string): Promise<void> {
    const { http, timing } = this.connection;
    const call = { body: { jobId }, timeoutMs: timing.requestMs + timing.stopMs };
    await http.call('/api/ext/stop', z.unknown(), call).finally(() => this.settle());
  }

  /** After this the inbox knows all that the daemon did before its last answer. */
  private async settle(): Promise<void> {
    await this.connection.channel.barrier();
    this.connection.outbox.flush();
  }

  private async readJournal(): Promise<void> {
    const { http, skipLog, outbox } = this.connection;
    let backlog: JournalEntry[] = [];
    for (let after = this.cursor, more = true; more;) {
      const page = await http.call(`/api/ext/events?after=${after}`, Page);
      backlog.push(...skipLog.valid(JournalEntry, page.entries));
      const last = Placed.safeParse(page.entries.at(-1)).data?.cursor ?? after;
      more = page.more && last > after;
      after = last;
      if (more && backlog.length < LINK_LIMITS.eventsPerBatch) continue;
      for (const { cursor, event, read } of backlog) {
        const late = cursor <= this.extension.cursor;
        this.take({ cursor, event: { ...event, ...(late && { late }), ...(read && { read }) } });
      }
      outbox.flush();
      backlog = [];
    }
  }

  private take({ cursor, event }: LiveEvent): void {
    if (cursor === null) {
      const stale = 'job' in event && this.connection.host.inbox.hasSeen(endKey(event.job.id));
      return stale ? undefined : this.pass(event);
    }
    if (cursor <= this.cursor) return;
    this.cursor = cursor;
    this.unsettled = this.connection.daemonId !== undefined;
    this.pass(event, () => this.connection.remember({ journal: { id: this.extension.journalId, cursor } }));
  }

  private pass(event: Event, onCommit?: () => void): void {
    const { connection, extension } = this;
    const { daemonId, outbox, skipLog, clockOffset, via } = connection;
    const { machine } = connection.memory();
    const timed = daemonId === undefined ? event : onOurClock(event, clockOffset, Date.now());
    // A `serve` on this machine takes from our own spool, so its events must keep the keys that they have there.
    if (machine === undefined) return outbox.add({ ...timed, daemon: daemonId, machine }, onCommit);
    if (namesOthersJob(event, connection))
      return skipLog.note('an event names a job that is not of its machine');
    const key = localKey(connection, extension.journalId, event.key);
    outbox.add(
      { ...fromAnotherMachine(timed, daemonId ?? '', via), key, daemon: daemonId, machine },
      onCommit,
    );
  }
}
