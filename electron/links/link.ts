import { EventEmitter, once } from 'node:events';
import { z } from 'zod';
import { AppError, messageOf } from '../../shared/errors';
import type { Origin } from '../../shared/origin';
import { OutputMatches, OutputPage } from '../../shared/output';
import { AideHooks, type AideHook } from '../../shared/protocol/aide';
import { Folders, Located, type Folder, type FolderChange } from '../../shared/protocol/machine';
import { serialized } from '../../shared/serialized';
import type { RunRequest, TaskList } from '../../shared/task';
import { backoffMs, countFailure } from '../platform/backoff';
import { FollowedJobs } from './aide/followed-jobs';
import type { Channel } from './channel';
import { handshake, listen, type Peer } from './handshake';
import { asLinkError, LinkError, unlessNotFound } from './failures';
import { showPane } from './far-terminal';
import { DaemonHttp } from './http';
import { LINK_LIMITS, LOGIN_BACKOFF, TIMING, type Timing } from './limits';
import type { LinkMemory } from './memory';
import type { LinkHost } from './connection';
import type { Endpoint, Transport } from './transport';

/** An app with no daemon never loads ws. */
export const loadChannel = (): Promise<typeof import('./channel')> => import('./channel');

export interface LinkOptions {
  /** Absent for the embedded daemon. */
  id?: string;
  transport: Transport;
  memory: LinkMemory;
  host: LinkHost;
  timing?: Partial<Timing>;
}

/** The link to one daemon. It connects, catches up, and tries again when the connection is lost. */
export class DaemonLink extends EventEmitter<{
  /** Of `connected`, `failure` or `tasks`. */
  change: [];
  memory: [];
  /** A try is over, one way or the other. */
  tried: [];
  /** A try failed, as opposed to a working connection being lost. */
  unreachable: [failure: LinkError];
}> {
  memory: LinkMemory;
  /** Why it is not connected. */
  failure?: LinkError;
  tasks: TaskList = { tasks: [], warnings: [] };
  hooks: AideHook[] = [];
  /** Those of a connected machine, which has no one workspace. */
  folders: Folder[] = [];

  private readonly timing: Timing;
  private readonly jobs: FollowedJobs;
  private channel?: Channel;
  /** Aborted when the present try ends, which closes its transport. */
  private attempting?: AbortController;
  private peer?: Peer;
  private isCaughtUp = false;
  private retryTimer?: NodeJS.Timeout;
  private failures = 0;
  private isClosed = false;
  private retries = true;

  constructor(private readonly options: LinkOptions) {
    super();
    this.setMaxListeners(0);
    this.memory = options.memory;
    this.timing = { ...TIMING, ...options.timing };
    this.jobs = new FollowedJobs(options.host);
  }

  get connected(): boolean {
    return this.isCaughtUp;
  }

  /** Tries now, unless it is connected or trying. Resolves, either way, when that try is over. */
  async connect(): Promise<void> {
    if (this.connected || this.isClosed) return;
    const tried = once(this, 'tried');
    if (!this.attempting) void this.attempt();
    await tried;
  }

  close(): void {
    this.isClosed = true;
    clearTimeout(this.retryTimer);
    this.peer?.connection.outbox.flush();
    this.channel?.end(closed());
    this.attempting?.abort(closed());
    this.jobs.close();
  }

  tasksOf(workspace: string): TaskList['tasks'] {
    return (this.folders.find(({ path }) => path === workspace) ?? this.tasks).tasks;
  }

  /** Connects afresh, with no wait. */
  restart(): void {
    this.failures = 0;
    if (this.channel) this.channel.end(new LinkError('other', 'the connection is being renewed'));
    else void this.connect();
  }

  /** The present connection is the last. */
  stopRetrying(): void {
    this.retries = false;
    clearTimeout(this.retryTimer);
    if (!this.connected) this.close();
  }

  async run(request: RunRequest): Promise<string> {
    return (await this.reach()).client.run(request);
  }

  async stop(jobId: string): Promise<void> {
    return (await this.reach()).client.stop(jobId);
  }

  async page(jobId: string, from: number, count: number): Promise<OutputPage | null> {
    const { http } = (await this.reach()).connection;
    const route = `/api/ext/jobs/${jobId}/output?from=${from}&count=${count}`;
    return http.call(route, OutputPage).catch(unlessNotFound);
  }

  async search(jobId: string, text: string): Promise<OutputMatches> {
    const route = `/api/ext/jobs/${jobId}/search?${new URLSearchParams({ text })}`;
    return (await this.reach()).connection.http.call(route, OutputMatches, {
      timeoutMs: 6 * this.timing.requestMs,
    });
  }

  /** The path there of a file that a job printed. Null if there is none. */
  async locate(jobId: string, file: string): Promise<string | null> {
    const route = `/api/ext/jobs/${jobId}/file?${new URLSearchParams({ file })}`;
    return (await (await this.reach()).connection.http.call(route, Located)).path;
  }

  /** For an origin that names a tmux pane there. A click does not wait for a link that is down. */
  async showPane(origin: Origin): Promise<Origin | undefined> {
    return this.peer && this.connected ? showPane(this.peer.connection, origin) : undefined;
  }

  async changeFolders(change: FolderChange): Promise<void> {
    await (await this.reach()).connection.http.call('/api/ext/folders', z.unknown(), { body: change });
    await this.refresh();
  }

  /** With hooks, it replaces the daemon's. */
  async callHooks(hooks?: AideHook[]): Promise<AideHook[]> {
    const call = hooks && ({ method: 'PUT', body: { hooks } } as const);
    return (this.hooks = (
      await (await this.reach()).connection.http.call('/api/hooks', AideHooks, call)
    ).hooks);
  }

  /** Asks for its tasks and hooks again. */
  readonly refresh = serialized(async () => {
    if (this.peer?.connection.via) await this.listFolders(this.peer);
    else if (this.peer && this.options.id !== undefined) await this.describe(this.peer);
  });

  /** Exchanges read marks, and looks for ends that no frame told. */
  poll(): void {
    const peer = this.connected ? this.peer : undefined;
    peer?.client.poll().catch((error) => peer.connection.skipLog.note(messageOf(error)));
  }

  private async reach(): Promise<Peer> {
    await this.connect();
    if (this.peer && this.connected) return this.peer;
    const name = this.options.id ?? 'the process that runs tasks';
    throw new AppError('UNAVAILABLE', `${name} is out of reach: ${this.failure?.message}`);
  }

  private async attempt(): Promise<void> {
    clearTimeout(this.retryTimer);
    const { signal } = (this.attempting = new AbortController());
    const { Channel } = await loadChannel();
    let endpoint: Endpoint;
    try {
      signal.throwIfAborted();
      endpoint = await this.options.transport(signal);
      signal.throwIfAborted();
    } catch (error) {
      return this.onEnded(asLinkError(error), undefined);
    }
    const { id, host } = this.options;
    const channel = (this.channel = new Channel(endpoint.address, this.timing));
    const ended = once(channel.signal, 'abort');
    let poller: NodeJS.Timeout | undefined;
    let connectedAt: number | undefined;
    try {
      const parts = {
        daemonId: id,
        via: endpoint.via,
        host,
        channel,
        timing: this.timing,
        http: new DaemonHttp(endpoint.address, this.timing.requestMs, channel.signal),
        memory: () => this.memory,
        remember: (facts: Partial<LinkMemory>) => this.remember(facts),
      };
      const peer = (this.peer = await handshake(parts, endpoint, this.jobs));
      // The hooks are fetched before any event, since which of them the daemon runs decides which we run.
      await this.refresh();
      await listen(peer);
      channel.signal.throwIfAborted();
      connectedAt = performance.now();
      // A connected machine says when something is read there, so it is never polled.
      if (!endpoint.via) poller = setInterval(() => peer.client.unsettled && this.poll(), this.timing.beatMs);
      this.setState(undefined);
    } catch (error) {
      channel.end(error);
    }
    await ended;
    clearInterval(poller);
    this.onEnded(asLinkError(channel.signal.reason), connectedAt);
  }

  private onEnded(failure: LinkError, connectedAt: number | undefined): void {
    if (!this.isClosed) this.peer?.connection.outbox.flush();
    this.attempting?.abort(failure);
    this.channel = this.peer = this.attempting = undefined;
    this.failures = countFailure(
      this.failures,
      connectedAt === undefined ? 0 : performance.now() - connectedAt,
    );
    // Links that were lost together, as when the laptop slept, do not all come back in the same moment.
    const backoff = failure.kind === 'login' ? LOGIN_BACKOFF : this.timing.retry;
    const delay = backoffMs(this.failures, backoff) * (1 - Math.random() / 4);
    if (!this.isClosed && this.retries) this.retryTimer = setTimeout(() => void this.attempt(), delay);
    this.setState(failure);
    if (connectedAt === undefined && !this.isClosed) this.emit('unreachable', failure);
  }

  private setState(failure: LinkError | undefined): void {
    const changed = this.isCaughtUp !== !failure || this.failure?.message !== failure?.message;
    this.isCaughtUp = !failure;
    this.failure = failure;
    if (changed && !this.isClosed) this.emit('change');
    this.emit('tried');
  }

  private async describe({ client, connection }: Peer): Promise<void> {
    const [tasks, hooks] = await Promise.all([
      // AIDE answers 400 for most VS Code task files, and its message says which key it dislikes.
      client
        .tasks()
        .catch((error) => ({ tasks: [], warnings: [`The server lists no tasks: ${messageOf(error)}`] })),
      connection.http.call('/api/hooks', AideHooks).catch(() => undefined),
    ]);
    if (connection.channel.signal.aborted) return;
    const listed = { tasks: tasks.tasks.slice(0, LINK_LIMITS.tasks), warnings: tasks.warnings };
    const before = JSON.stringify([this.tasks, this.hooks]);
    this.tasks = listed;
    this.hooks = hooks?.hooks ?? this.hooks;
    if (JSON.stringify([this.tasks, this.hooks]) !== before) this.emit('change');
  }

  private async listFolders({ connection: { http, skipLog } }: Peer): Promise<void> {
    try {
      const { folders } = await http.call('/api/ext/folders', Folders);
      if (JSON.stringify(folders) === JSON.stringify(this.folders)) return;
      this.folders = folders;
      this.emit('change');
    } catch (error) {
      skipLog.note(messageOf(error));
    }
  }

  private remember(facts: Partial<LinkMemory>): void {
    const before = JSON.stringify(this.memory);
    this.memory = { ...this.memory, ...facts };
    if (JSON.stringify(this.memory) !== before) this.emit('memory');
  }
}

function closed(): LinkError {
  return new LinkError('other', 'the link was closed');
}
