// What every plugin does for one of its agent's sessions: it reports turns, holds requests and takes replies.
import { messageOf } from '../../shared/errors';
import type { Answer, RequestDetails } from '../../shared/request';
import { awaitReplies, holdRequest } from './hold';
import { flushed, home, isInstalled, post } from './plugin-outbox';
import { eventsOf, fingerprint, type Report, type Signal } from './report';
import { excerpt, lastMessage } from './wording';

const APPLIED_WITHIN_MS = 5_000;

export const finished = (message?: unknown): Signal => ({ signal: 'finished', ...lastMessage(message) });
export const failed = (reason: unknown): Signal => ({ signal: 'failed', text: excerpt(reason) });

/** The whole of a request, and the way to give the agent an answer. That throws if the agent did not take it. */
export interface Answerable {
  details: RequestDetails;
  respond(answer: Answer): unknown;
}

export interface PluginRequest {
  signal: 'question' | 'approval';
  text: string | undefined;
  /** Absent if only the agent's own prompt can answer it. */
  answerable?: Answerable;
  /** How long its announcement waits for another plugin that may hold it. */
  delayMs?: number;
}

export interface SessionFacts extends Omit<Report, 'signals' | 'session'> {
  session: string;
  /** A subagent is a session only while it waits for the user. */
  isSubagent?: boolean;
}

export class PluginSession {
  /** How the turn would be reported if it ended now. Undefined between turns. */
  private ending?: Signal;
  /** The open requests by the agent's ids, each with its hold if it has one. */
  private readonly open = new Map<string, AbortController | undefined>();
  private sendReply?: (text: string) => unknown;
  private replies?: AbortController;

  constructor(readonly facts: SessionFacts) {}

  get isWorking(): boolean {
    return this.ending !== undefined;
  }

  /** `sendReply` gives the agent a message as its user's. */
  start(sendReply?: (text: string) => unknown): void {
    if (this.facts.isSubagent) return;
    this.tell({ signal: 'started' });
    if (!this.facts.scripted) this.sendReply = sendReply;
    void this.takeReplies();
  }

  rename(title: string | undefined): void {
    if (!title || title === this.facts.title) return;
    this.facts.title = title;
    if (!this.facts.isSubagent) this.tell({ signal: 'started' });
  }

  beginTurn(): void {
    if (this.isWorking) return;
    this.ending = finished();
    if (!this.facts.isSubagent) this.tell({ signal: 'back' });
    // The app stops the wait when it takes the session for ended.
    void this.takeReplies();
  }

  /** Says how the running turn ends, unless more happens in it. */
  expect(ending: Signal): void {
    if (this.isWorking) this.ending = ending;
  }

  /** An ending that is given is reported even if the turn's start was not seen. */
  endTurn(ending: Signal | undefined = this.ending): void {
    this.ending = undefined;
    if (this.facts.isSubagent) return this.end();
    if (!ending) return;
    this.tell(ending);
    this.release();
  }

  ask(id: string, { signal, text, answerable, delayMs }: PluginRequest): void {
    // Under a script the agent refuses by itself, at once.
    if (this.open.has(id) || this.facts.scripted) return;
    const announcement: Signal = { signal, text, prompt: fingerprint(id) };
    const hold = answerable && isInstalled() ? new AbortController() : undefined;
    this.open.set(id, hold);
    if (delayMs) return void setTimeout(() => this.open.has(id) && this.tell(announcement), delayMs).unref();
    if (!answerable || !hold) return this.tell(announcement);
    this.hold(id, announcement, answerable, hold.signal).catch(() => {
      if (!this.open.has(id)) return;
      // The agent did not take the answer and still waits, so the user has to go there.
      this.open.set(id, undefined);
      this.tell(announcement);
    });
  }

  /** The agent no longer asks it. */
  settle(id: string, goesOn: boolean = this.isWorking): void {
    if (!this.open.has(id)) return;
    const hold = this.open.get(id);
    this.open.delete(id);
    const which = hold ? { requestId: this.requestId(id) } : { prompt: fingerprint(id) };
    this.tell({ signal: 'answered', ...which, idle: !goesOn || undefined });
    if (this.facts.isSubagent && this.open.size === 0) this.tell({ signal: 'ended' });
    if (hold) abortOnceReported(hold);
  }

  end(): void {
    if (!this.facts.isSubagent || this.open.size > 0) this.tell({ signal: 'ended' });
    this.detach();
  }

  /** Stops waiting for the user, and leaves the session to whoever reports it next. */
  detach(): void {
    this.replies?.abort();
    this.release();
  }

  private tell(signal: Signal): void {
    post({ ...this.facts, signals: [signal] });
  }

  private requestId(id: string): string {
    return `${this.facts.agent.name}:${this.facts.session}:${id}`;
  }

  private release(): void {
    for (const hold of this.open.values()) if (hold) abortOnceReported(hold);
    this.open.clear();
  }

  private async hold(id: string, asked: Signal, request: Answerable, signal: AbortSignal): Promise<void> {
    const [event] = eventsOf({ ...this.facts, signals: [{ ...asked, requestId: this.requestId(id) }] });
    // The start of the turn would end a request that had overtaken it.
    await flushed();
    if (!event || !this.open.has(id)) return;
    const answer = await holdRequest(event, request.details, { home: home(), signal });
    if (!answer || !this.open.has(id)) return;
    // Only the agent's own word shows that it has applied the answer.
    await new Promise((resolve, reject) => {
      setTimeout(resolve, APPLIED_WITHIN_MS).unref();
      Promise.resolve(request.respond(answer)).catch(reject);
    });
    if (this.open.has(id)) throw new Error('the agent still asks');
  }

  private async takeReplies(): Promise<void> {
    if (!this.sendReply || this.replies || !isInstalled()) return;
    const { signal } = (this.replies = new AbortController());
    const about = { agent: this.facts.agent.title, session: this.facts.session };
    await flushed();
    await awaitReplies(about, (text) => void this.deliverReply(text), { home: home(), signal });
    this.replies = undefined;
  }

  private async deliverReply(text: string): Promise<void> {
    try {
      await this.sendReply?.(text);
    } catch (error) {
      const notice = `Your message was not delivered: ${messageOf(error)}\n\n${text}`;
      this.tell({ signal: 'failed', ...lastMessage(notice) });
    }
  }
}

/** A hold that closed before the app had heard why would be listed as withdrawn. */
function abortOnceReported(hold: AbortController): void {
  void flushed().then(() => hold.abort());
}
