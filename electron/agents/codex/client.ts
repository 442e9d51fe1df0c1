// A second client of Codex's shared app-server. The terminal's prompt stays live, and the first answer wins.
import { z } from 'zod';
import { version } from '../../../package.json';
import { messageOf } from '../../../shared/errors';
import { COMMAND_NAME } from '../../../shared/identity';
import { fields, text } from '../fields';
import type { AgentHost } from '../host';
import { Connection, type RpcId } from './connection';
import { Thread, WithThread, type ThreadInfo } from './thread';

/** These come many times a second, and tell us nothing. */
const STREAMS = [
  'item/agentMessage/delta',
  'item/plan/delta',
  'item/reasoning/textDelta',
  'item/reasoning/summaryTextDelta',
  'item/commandExecution/outputDelta',
  'item/fileChange/outputDelta',
  'thread/tokenUsage/updated',
  'turn/diff/updated',
];

const LoadedThreads = z.object({ data: z.array(z.string()) });

export class CodexClient {
  readonly closed: Promise<unknown>;
  private readonly connection: Connection;
  /** A thread's messages wait for its description, in their order. */
  private readonly threads = new Map<string, Promise<Thread>>();

  constructor(
    socket: string,
    private readonly host: AgentHost,
  ) {
    this.connection = new Connection(socket, (...message) => this.receive(...message), this.warn);
    this.closed = this.connection.closed.then(() => this.eachThread((thread) => thread.stop()));
  }

  /** Rejects if no server is there. */
  async attach(): Promise<void> {
    await this.connection.opened();
    await this.connection.request('initialize', {
      clientInfo: { name: COMMAND_NAME, version },
      // Without the experimental fields, an approval would not name the extra permissions that it grants.
      capabilities: { experimentalApi: true, optOutNotificationMethods: STREAMS },
    });
    this.connection.send({ method: 'initialized' });
    const loaded = LoadedThreads.parse(await this.connection.request('thread/loaded/list', {}));
    for (const id of loaded.data) this.threadOf(id).catch(this.warn);
  }

  close(): void {
    this.connection.close();
  }

  /** For a server that has gone. */
  endSessions(): void {
    this.eachThread((thread) => thread.end());
  }

  private receive(method: string, params: unknown, id: RpcId | undefined): void {
    const started = method === 'thread/started' ? WithThread.parse(params).thread : undefined;
    const threadId = started?.id ?? text(fields(params).threadId);
    if (threadId === undefined) return;
    if (method === 'thread/closed' || fields(fields(params).status).type === 'notLoaded') {
      this.threads
        .get(threadId)
        ?.then((thread) => thread.end())
        .catch(this.warn);
      this.threads.delete(threadId);
      return;
    }
    // The server also tells of threads that are only stored, as when one is archived.
    const isLoaded = started ?? id ?? (this.threads.has(threadId) || method === 'thread/status/changed');
    if (isLoaded === false) return;
    this.threadOf(threadId, started)
      .then((thread) => thread.receive(method, params, id))
      .catch(this.warn);
  }

  private threadOf(threadId: string, known?: ThreadInfo): Promise<Thread> {
    const describe = async (): Promise<Thread> => {
      const thread = new Thread(known ?? (await this.read(threadId)), this.connection, this.host);
      await thread.start(known !== undefined);
      return thread;
    };
    const thread = this.threads.get(threadId) ?? describe();
    this.threads.set(threadId, thread);
    return thread;
  }

  private read(threadId: string): Promise<ThreadInfo> {
    return this.connection.request('thread/read', { threadId }).then(
      (reply) => WithThread.parse(reply).thread,
      // It may be waiting already, and subscribing tells the rest.
      () => ({ id: threadId, status: { type: 'active', activeFlags: [] } }),
    );
  }

  private eachThread(action: (thread: Thread) => void): void {
    for (const thread of this.threads.values()) thread.then(action).catch(this.warn);
  }

  private readonly warn = (error: unknown): void => this.host.log.warn(`Codex: ${messageOf(error)}`);
}
