import { once } from 'node:events';
import { mkdirSync, readFileSync, rmSync, symlinkSync, utimesSync } from 'node:fs';
import { createServer } from 'node:http';
import path from 'node:path';
import { WebSocketServer, type WebSocket } from 'ws';
import { ROOT } from './sandbox';

/** Frames of Codex 0.177.3, recorded beside its terminal client. */
export const recorded = JSON.parse(
  readFileSync(path.join(ROOT, 'tests/fixtures/agents/codex-0.177.json'), 'utf8'),
);

type Frame = { id?: number; method?: string; params?: Record<string, unknown>; result?: unknown };

/** Codex's shared app-server with one thread: only a subscriber hears its turn, and a latecomer gets what is pending. */
export class CodexServer {
  readonly threadId: string = recorded.thread.id;
  readonly calls: Frame[] = [];
  readonly answers: Frame[] = [];
  readonly subscribers = new Set<WebSocket>();
  refusesSubscribers = false;
  /** What its thread has in place of the recorded fields. Unless told, no terminal has opened it. */
  thread: object = { originator: 'an-editor' };
  private status: object = { type: 'idle' };
  private readonly pending = new Map<number, Frame>();
  private nextId = 0;
  private readonly http = createServer();
  private readonly sockets = new WebSocketServer({ server: this.http });

  /** Unless told, it has been up for long. */
  async listen(codexHome: string, since = new Date(0)) {
    this.sockets.on('connection', (socket) => {
      socket.on('close', () => this.subscribers.delete(socket));
      socket.on('message', (data) => this.receive(socket, JSON.parse(String(data))));
    });
    const link = path.join(codexHome, 'app-server-control', 'app-server-control.sock');
    mkdirSync(path.dirname(link), { recursive: true });
    await once(this.http.listen(path.join(codexHome, 's')), 'listening');
    utimesSync(path.join(codexHome, 's'), since, since);
    rmSync(link, { force: true });
    symlinkSync(path.join(codexHome, 's'), link);
    return this;
  }

  close() {
    this.http.close();
    this.dropClients();
  }

  dropClients() {
    for (const socket of this.sockets.clients) socket.terminate();
  }

  setStatus(type: string, ...activeFlags: string[]) {
    this.status = { type, activeFlags };
    this.send(this.sockets.clients, 'thread/status/changed', { status: this.status });
  }

  notify(method: string, params: object) {
    this.send(this.subscribers, method, params);
  }

  ask(method: string, params: object) {
    const id = this.nextId++;
    this.setStatus('active', 'waitingOnApproval');
    this.pending.set(id, this.send(this.subscribers, method, params, id));
    return id;
  }

  /** As when the user answers in the terminal. */
  resolve(id: number) {
    if (this.pending.delete(id)) this.notify('serverRequest/resolved', { requestId: id });
    this.setStatus('active');
  }

  private send(to: Set<WebSocket>, method: string, params: object, id?: number) {
    const frame = { id, method, params: { ...params, threadId: this.threadId } };
    for (const socket of to) socket.send(JSON.stringify(frame));
    return frame;
  }

  private receive(socket: WebSocket, frame: Frame) {
    const reply = (body: object) => socket.send(JSON.stringify({ id: frame.id, ...body }));
    if (!frame.method) {
      this.answers.push(frame);
      return this.resolve(frame.id!);
    }
    this.calls.push(frame);
    if (frame.id === undefined) return;
    if (frame.method === 'thread/loaded/list') return reply({ result: { data: [this.threadId] } });
    if (frame.method === 'thread/resume' && this.refusesSubscribers)
      return reply({ error: { code: -32600, message: 'no rollout found' } });
    reply({ result: { thread: { ...recorded.thread, ...this.thread, status: this.status } } });
    if (frame.method === 'thread/unsubscribe') this.subscribers.delete(socket);
    if (frame.method !== 'thread/resume') return;
    this.subscribers.add(socket);
    for (const request of this.pending.values()) socket.send(JSON.stringify(request));
  }
}
