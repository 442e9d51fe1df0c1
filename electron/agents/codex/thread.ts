// One thread of Codex's app-server, as a second client follows it.
import { z } from 'zod';
import type { AgentEvent } from '../../../shared/event';
import { newId } from '../../../shared/id';
import { LIMITS } from '../../../shared/limits';
import type { Answer, RequestDetails } from '../../../shared/request';
import { messageOf } from '../../../shared/errors';
import { truncate } from '../../../shared/text';
import { fields, text } from '../fields';
import type { AgentHost } from '../host';
import { eventsOf, INTERRUPTED, type Signal } from '../report';
import { excerpt } from '../wording';
import { agent, finished } from './agent';
import { askedBy, AsyncQuestions, FileChanges, ofAsyncQuestions } from './answers';
import { RpcId, type Connection } from './connection';
import { findTerminal } from './terminal';
import { TerminalWatcher } from './terminal-watcher';

const Status = z.object({ type: z.string(), activeFlags: z.array(z.string()).default([]) });
type Status = z.infer<typeof Status>;

export const ThreadInfo = z.object({
  id: z.string(),
  /** A subagent's is that of its root. */
  sessionId: z.string().optional(),
  parentThreadId: z.string().nullish(),
  /** Codex writes titles and recaps in threads that it does not keep. */
  ephemeral: z.boolean().optional(),
  cwd: z.string().optional(),
  name: z.string().nullish(),
  source: z.unknown().optional(),
  originator: z.string().nullish(),
  status: Status.optional(),
});
export type ThreadInfo = z.infer<typeof ThreadInfo>;
export const WithThread = z.object({ thread: ThreadInfo });

const Item = z.object({
  id: z.string(),
  type: z.string(),
  text: z.string().optional(),
  changes: z.unknown().optional(),
  questions: z.unknown().optional(),
});
const Turn = z.object({
  id: z.string(),
  status: z.string().optional(),
  items: z.array(Item).default([]),
  error: z.object({ message: z.string() }).nullish(),
});
type Turn = z.infer<typeof Turn>;
const Ids = z.object({
  itemId: z.string().optional(),
  approvalId: z.string().nullish(),
  turnId: z.string().nullish(),
});

/** The prompt of a wait that only the thread's status tells of. */
const UNNAMED = 'status';
const TERMINAL_CLIENT = 'codex-tui';

export class Thread {
  private status: Status = { type: 'idle', activeFlags: [] };
  /** The server keeps a thread loaded while anyone is subscribed, so we are only during a turn. */
  private isSubscribed = false;
  private waitsUnnamed = false;
  private turnId: string | undefined;
  private lastMessage: string | undefined;
  private readonly changes = new Map<string, FileChanges>();
  /** Our id for each open request, by the server's. */
  private readonly open = new Map<RpcId, string>();
  private readonly terminals: TerminalWatcher;
  /** Its terminal has closed, though the server keeps it loaded and may go on with its turn. */
  private isLeft = false;
  private takesReplies = false;
  private readonly life = new AbortController();

  constructor(
    private info: ThreadInfo,
    private readonly connection: Connection,
    private readonly host: AgentHost,
  ) {
    const leave = (): void => this.inBackground(Promise.resolve().then(() => this.leave()));
    this.terminals = new TerminalWatcher(this.root, info.cwd ?? '', this.life.signal, leave);
  }

  private get isSession(): boolean {
    const { parentThreadId, ephemeral, source } = this.info;
    return !parentThreadId && !ephemeral && fields(source).subAgent === undefined;
  }

  private get about(): Pick<AgentEvent, 'agent' | 'session'> {
    return { agent: agent.title, session: this.info.id };
  }

  /** The session that a terminal shows. A subagent is one of its own only while it waits, so that it outlasts its root's turn. */
  private get root(): string {
    return this.info.parentThreadId ? (this.info.sessionId ?? this.info.parentThreadId) : this.info.id;
  }

  /** `isNew` is false for a thread that the server had loaded before we heard of it. */
  async start(isNew: boolean): Promise<void> {
    const { cwd, status, originator } = this.info;
    if (this.isSession) {
      const isShown = await this.watchFirstTerminals(isNew);
      if (!isShown && !isNew && originator === TERMINAL_CLIENT && status?.type !== 'active')
        return this.leave();
      // The hooks tell of a session only at its first prompt.
      if (cwd) this.tell({ signal: 'started' });
      this.enter();
    }
    if (status) this.onStatus(status);
  }

  /** Its requests stay open, since the server repeats them to the next connection. */
  stop(): void {
    this.life.abort();
  }

  end(): void {
    this.stop();
    this.tell({ signal: 'ended' });
  }

  receive(method: string, params: unknown, id: RpcId | undefined): void {
    const given = fields(params);
    if (id !== undefined) return this.onRequest(method, params, id);
    switch (method) {
      case 'thread/status/changed':
        return this.onStatus(Status.parse(given.status));
      case 'thread/name/updated':
        this.info = { ...this.info, name: text(given.threadName) };
        return;
      case 'turn/started':
        this.turnId = Turn.parse(given.turn).id;
        return;
      case 'item/started':
      case 'item/completed':
        this.turnId = text(given.turnId) ?? this.turnId;
        return this.onItem(Item.parse(given.item), method === 'item/completed');
      case 'item/fileChange/patchUpdated':
        this.changes.set(z.string().parse(given.itemId), FileChanges.parse(given.changes));
        return;
      case 'serverRequest/resolved':
        return this.onResolved(RpcId.parse(given.requestId));
      case 'turn/completed':
        this.onTurnEnd(Turn.parse(given.turn));
        if (this.status.type !== 'active') this.unsubscribe();
    }
  }

  private watchFirstTerminals(isNew: boolean): Promise<boolean> {
    if (isNew) return this.terminals.watchTyped();
    // Once its own terminal has closed, the others in its folder show other sessions.
    return this.host.hasEnded(this.about) ? this.terminals.watchResumed() : this.terminals.watchAny();
  }

  private onStatus(status: Status): void {
    this.status = status;
    if (this.waitsUnnamed && status.activeFlags.length === 0) {
      this.waitsUnnamed = false;
      this.tellAnswered({ prompt: UNNAMED });
    }
    if (status.type === 'active' && !this.isSubscribed) this.inBackground(this.subscribe());
  }

  private async subscribe(): Promise<void> {
    this.isSubscribed = true;
    const threadId = this.info.id;
    const reply = await this.connection
      .request('thread/resume', { threadId, excludeTurns: true })
      .catch(() => {});
    if (this.life.signal.aborted) return;
    if (reply === undefined) {
      // A thread with nothing saved refuses, and the hooks count on us for its approvals.
      this.isSubscribed = false;
      return this.tellUnnamedWait();
    }
    if (this.status.type === 'active' || !this.isSubscribed) return;
    // The turn was over before we were subscribed.
    this.unsubscribe();
    const turns = await this.connection.request('thread/turns/list', { threadId, limit: 1 });
    const [last] = z.object({ data: z.array(Turn) }).parse(turns).data;
    if (last?.status === 'failed') this.onTurnEnd(last);
  }

  private unsubscribe(): void {
    this.isSubscribed = false;
    this.inBackground(this.connection.request('thread/unsubscribe', { threadId: this.info.id }));
  }

  private tellUnnamedWait(): void {
    const [flag] = this.status.activeFlags;
    if (flag === undefined) return;
    this.waitsUnnamed = true;
    this.tell({
      signal: flag === 'waitingOnApproval' ? 'approval' : 'question',
      prompt: UNNAMED,
      reminder: true,
    });
  }

  private onItem(item: z.infer<typeof Item>, isComplete: boolean): void {
    if (item.type === 'fileChange') this.changes.set(item.id, FileChanges.parse(item.changes));
    if (item.type === 'userMessage' && !isComplete && this.isSession) this.onPrompt();
    if (item.type !== 'agentMessage' || !isComplete) return;
    this.lastMessage = item.text;
    const asked = AsyncQuestions.parse(item.questions ?? []);
    if (asked.length === 0) return;
    const { signal, details } = ofAsyncQuestions(asked);
    this.hold(this.asking(signal, item.id), details, async (answer) => {
      if (!('answers' in answer)) return;
      const lines = asked.map(({ title }, index) => `> ${title}\n\n${answer.answers[index]?.join(', ')}`);
      await this.say(lines.join('\n\n'));
    });
  }

  private onRequest(method: string, params: unknown, id: RpcId): void {
    if (this.open.has(id)) return;
    let asked;
    try {
      asked = askedBy(method, params, (item) => this.changes.get(item));
    } catch (error) {
      // A request in a form that we do not know still waits for the user.
      this.tellUnnamedWait();
      throw error;
    }
    if (!asked) return;
    const { itemId, approvalId, turnId } = Ids.parse(params);
    const event = this.asking(asked.signal, JSON.stringify([id, turnId, itemId, approvalId]));
    this.open.set(id, event.key);
    if (!this.isLeft) this.inBackground(this.terminals.watchAny());
    const { hold } = asked;
    if (!hold) return this.host.submit([event]);
    this.hold(event, hold.details, (answer) => {
      const result = hold.result(answer);
      if (result && this.open.has(id)) this.connection.send({ id, result });
    });
  }

  private onPrompt(): void {
    this.tell({ signal: 'back' });
    this.enter();
    this.inBackground(this.terminals.watchTyped());
  }

  private enter(): void {
    this.isLeft = false;
    if (this.takesReplies) return;
    this.takesReplies = true;
    this.inBackground(this.deliverReplies().finally(() => (this.takesReplies = false)));
  }

  /** The server goes on asking, but nobody is there. A turn that needs nobody is followed to its end. */
  private leave(): void {
    this.isLeft = true;
    if (this.status.type !== 'active' || this.status.activeFlags.length > 0 || this.open.size > 0)
      this.tell({ signal: 'ended' });
  }

  private async endUnlessResumed(): Promise<void> {
    if (await this.terminals.watchResumed()) this.enter();
    else if (this.isLeft) this.tell({ signal: 'ended' });
  }

  private onResolved(id: RpcId): void {
    const requestId = this.open.get(id);
    this.open.delete(id);
    if (requestId !== undefined) this.tellAnswered({ requestId });
  }

  private tellAnswered(which: Pick<Signal, 'requestId' | 'prompt'>): void {
    this.tell({ signal: 'answered', ...which });
    if (!this.isSession && this.open.size === 0) this.tell({ signal: 'ended' });
  }

  private onTurnEnd({ id, status, items, error }: Turn): void {
    const message = items.findLast(({ type }) => type === 'agentMessage')?.text ?? this.lastMessage;
    this.turnId = this.lastMessage = undefined;
    this.changes.clear();
    for (const request of [...this.open.keys()]) this.onResolved(request);
    if (!this.isSession) return;
    if (status === 'completed') this.tell(finished(id, message));
    if (status === 'interrupted') this.tell(INTERRUPTED);
    if (status === 'failed') this.tell({ signal: 'failed', text: causeOf(error?.message), occurrence: id });
    if (this.isLeft) this.inBackground(this.endUnlessResumed());
  }

  private async deliverReplies(): Promise<void> {
    while (!this.life.signal.aborted) {
      const reply = await this.host.awaitReply(this.about, this.life.signal);
      if (reply === null) return;
      this.inBackground(this.say(reply));
    }
  }

  /** Sends a message as the user's own. One that Codex refuses comes back as a notification, so that it is not lost. */
  private async say(words: string): Promise<void> {
    const message = { threadId: this.info.id, input: [{ type: 'text', text: words }] };
    const start = (): Promise<unknown> => this.connection.request('turn/start', message);
    try {
      if (this.turnId === undefined) await start();
      else
        await this.connection.request('turn/steer', { ...message, expectedTurnId: this.turnId }).catch(start);
    } catch (error) {
      const body = truncate(`${messageOf(error)}\n\n${words}`, LIMITS.body);
      const title = 'Your message did not reach Codex';
      this.host.submit([
        {
          kind: 'message',
          key: `codex:${newId()}`,
          at: Date.now(),
          severity: 'error',
          source: 'agent',
          title,
          body,
        },
      ]);
    }
  }

  /** The same request gives the same event on every connection. */
  private asking(signal: Signal, name: string): AgentEvent {
    const [event] = this.eventsOf({ ...signal, occurrence: `${this.info.id} ${name}` }) as [AgentEvent];
    return { ...event, requestId: event.key };
  }

  private hold(event: AgentEvent, details: RequestDetails, apply: (answer: Answer) => unknown): void {
    const answered = this.host.hold(event, details, this.life.signal);
    this.inBackground(answered.then((answer) => answer && apply(answer)));
  }

  private tell(signal: Signal): void {
    this.host.submit(this.eventsOf(signal));
  }

  private eventsOf(signal: Signal): AgentEvent[] {
    const { cwd, name, source } = this.info;
    const isPrompt = signal.signal === 'back' && !signal.idle;
    return eventsOf({
      agent,
      session: this.info.id,
      folder: cwd,
      title: (this.isSession && name) || undefined,
      scripted: source === 'exec',
      process: undefined,
      terminalUnknown: true,
      origin:
        cwd && (isPrompt || signal.signal === 'started' || !this.isSession)
          ? findTerminal(this.root, cwd, isPrompt)
          : undefined,
      signals: [signal],
    });
  }

  private inBackground(work: Promise<unknown>): void {
    work.catch(
      (error: unknown) => this.life.signal.aborted || this.host.log.warn(`Codex: ${messageOf(error)}`),
    );
  }
}

/** A provider's refusal comes as the JSON that it sent. */
function causeOf(message: string | undefined): string | undefined {
  try {
    return excerpt(fields(fields(JSON.parse(message ?? '')).error).message ?? message);
  } catch {
    return excerpt(message);
  }
}
