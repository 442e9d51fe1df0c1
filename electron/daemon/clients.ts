import { EventEmitter } from 'node:events';
import type { IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import { WebSocket, WebSocketServer } from 'ws';
import { parseJsonAs } from '../../shared/json';
import type { Log } from '../../shared/log';
import { Subscribe } from '../../shared/protocol/aide';
import { EVENTS_CHANNEL, SUBSCRIBED_CHANNEL } from '../../shared/protocol/extension';
import { frame } from './frames';

const MAX_MESSAGE_BYTES = 64 * 1024;
/** A client with this much unsent is behind: output waits for it, but only for so long. */
const BEHIND_BYTES = 2 * 1024 * 1024;
const CATCH_UP_MS = 3_000;
const PING_MS = 30_000;
const GOODBYE_MS = 1_000;
const GOING_AWAY = 1001;

interface Client {
  socket: WebSocket;
  /** The connection under `socket`. */
  wire: Duplex;
  channels: Set<string>;
  /** Runs while it is behind. */
  deadline?: NodeJS.Timeout;
}

/** The WebSocket clients. `change` says that `listensTo` or `isBehindOn` may now answer otherwise. */
export class Clients extends EventEmitter<{ change: [] }> {
  private readonly clients = new Set<Client>();
  private readonly server = new WebSocketServer({
    noServer: true,
    clientTracking: false,
    // With compression ws would queue its own frames, and ours could cut into them.
    perMessageDeflate: false,
    maxPayload: MAX_MESSAGE_BYTES,
  });

  constructor(private readonly log: Log) {
    super();
  }

  accept(request: IncomingMessage, wire: Duplex, head: Buffer): void {
    this.server.handleUpgrade(request, wire, head, (socket) =>
      this.add({ socket, wire, channels: new Set() }),
    );
  }

  listensTo(channel: string): boolean {
    return this.subscribers(channel).length > 0;
  }

  isBehindOn(channel: string): boolean {
    return this.subscribers(channel).some((client) => client.deadline !== undefined);
  }

  send(channel: string, data: unknown): void {
    if (this.listensTo(channel)) this.sendFrames(channel, frame(channel, data));
  }

  sendFrames(channel: string, frames: Buffer): void {
    for (const client of this.subscribers(channel)) this.write(client, frames);
  }

  /** Lets what was sent arrive, for a moment at most. */
  async close(): Promise<void> {
    const closing = [...this.clients].map(async ({ socket }) => {
      const timer = setTimeout(() => socket.terminate(), GOODBYE_MS);
      socket.close(GOING_AWAY);
      await new Promise((resolve) => socket.once('close', resolve));
      clearTimeout(timer);
    });
    await Promise.all(closing);
  }

  private subscribers(channel: string): Client[] {
    return [...this.clients].filter((client) => client.channels.has(channel));
  }

  private add(client: Client): void {
    const { socket, wire } = client;
    let answered = true;
    // Through a tunnel, a laptop that went to sleep leaves its connection open.
    const heartbeat = setInterval(() => {
      if (!answered) return socket.terminate();
      answered = false;
      socket.ping();
    }, PING_MS).unref();
    this.clients.add(client);
    socket.on('pong', () => (answered = true));
    socket.on('ping', () => {
      // A client that pings is there, and need not be woken by our own.
      answered = true;
      heartbeat.refresh();
      this.checkBacklog(client);
    });
    socket.on('message', (message: Buffer) => this.subscribe(client, message.toString()));
    socket.on('error', (error) => this.log.warn(`A client broke the WebSocket protocol: ${error.message}`));
    socket.on('close', () => {
      clearInterval(heartbeat);
      this.clients.delete(client);
      this.caughtUp(client);
    });
    wire.on('drain', () => client.deadline && this.caughtUp(client));
  }

  private subscribe(client: Client, message: string): void {
    const channels = parseJsonAs(Subscribe, message)?.channels;
    if (!channels) return;
    client.channels = new Set(channels);
    if (client.channels.has(EVENTS_CHANNEL)) this.write(client, frame(SUBSCRIBED_CHANNEL, { channels }));
    this.emit('change');
  }

  private write(client: Client, frames: Buffer): void {
    if (client.socket.readyState !== WebSocket.OPEN) return;
    client.wire.write(frames);
    this.checkBacklog(client);
  }

  private checkBacklog(client: Client): void {
    if (client.deadline || client.wire.writableLength < BEHIND_BYTES) return;
    client.deadline = setTimeout(() => {
      this.log.warn('A client that did not keep up was disconnected');
      client.socket.terminate();
    }, CATCH_UP_MS);
    // What it sends earns answers, which would pile up too.
    client.socket.pause();
    this.emit('change');
  }

  private caughtUp(client: Client): void {
    clearTimeout(client.deadline);
    client.deadline = undefined;
    client.socket.resume();
    this.emit('change');
  }
}
