import { AppError, messageOf } from '../../shared/errors';
import type { AgentEvent, Event } from '../../shared/event';
import { newId } from '../../shared/id';
import type { Log } from '../../shared/log';
import type { Answer, Outcome, RequestDetails, Surface } from '../../shared/request';
import { eventAbout } from '../core/agents';
import { labelOf } from '../core/answers';
import type { Change, Store } from '../core/state';
import type { SessionWatcher } from './session-watcher';
import type { Settings } from '../../shared/settings';

const PRESENCE_POLL_MS = 1_000;

interface Needs {
  store: Store;
  settings: () => Settings;
  log: Log;
  submit: (events: Event[]) => unknown;
  watcher: Pick<SessionWatcher, 'check' | 'schedule'>;
  isPresent: () => boolean;
  onChange: () => void;
}

export interface HoldOptions {
  /** Aborting it withdraws the request. */
  signal: AbortSignal;
  /** Holding hides the agent's own prompt, so the hold ends, with the request still open, once the user is here. */
  onlyWhileAway?: boolean;
  /** The holder is only a way to the agent, such as a link, so its end says nothing of the request. */
  outlivesHolder?: boolean;
}

interface Given {
  answer: Answer;
  answeredBy: Surface;
}

interface Hold extends Pick<HoldOptions, 'onlyWhileAway'> {
  details: RequestDetails;
  /** Its holder is a link. The daemon at the other end says when the request has ended, and how. */
  isRelayed: boolean;
  /** Null is no decision. */
  release(given: Given | null): void;
}

/** The requests whose agents wait on a connection for the user's answer. Their details are nowhere else. */
export class HeldRequests {
  private readonly holds = new Map<string, Hold>();
  private isStopped = false;

  constructor(private readonly needs: Needs) {}

  /** Opens the event's request unless it is known, and resolves with the user's answer, or with null if there will be none. */
  hold(event: AgentEvent, details: RequestDetails, options: HoldOptions): Promise<Answer | null> {
    const { submit } = this.needs;
    const { requestId } = event;
    if (requestId === undefined || (event.signal !== 'question' && event.signal !== 'approval'))
      throw new AppError('BAD_REQUEST', 'only a question or an approval with a requestId can be held');
    // Another connection must not change what the user is shown, or take their answer.
    if (this.holds.has(requestId)) throw new AppError('CONFLICT', 'that request is held already');
    options.signal.throwIfAborted();

    // The hold comes first, so that the first toast already has its buttons.
    const given = this.attach(requestId, details, options, false);
    try {
      submit([event]);
    } finally {
      if (!this.needs.store.openRequest(requestId)) this.holds.get(requestId)?.release(null);
    }
    this.needs.onChange();
    return given.then((each) => each?.answer ?? null);
  }

  /** Lets the user answer a request that a connected machine holds. Its event comes by the link, and the signal ends nothing but the hold. */
  relay(requestId: string, details: RequestDetails, options: HoldOptions): Promise<Given | null> {
    const given = this.attach(requestId, details, { ...options, outlivesHolder: true }, true);
    this.needs.onChange();
    return given;
  }

  held(): { id: string; onlyWhileAway?: boolean }[] {
    return Array.from(this.holds, ([id, { onlyWhileAway }]) => ({ id, onlyWhileAway }));
  }

  /** Lets its holder go with no decision. The request stays open. */
  release(requestId: string): boolean {
    const hold = this.holds.get(requestId);
    hold?.release(null);
    this.needs.watcher.schedule();
    this.needs.onChange();
    return hold !== undefined;
  }

  /** Undefined unless the request can be answered from here. */
  detailsOf(requestId: string | undefined): RequestDetails | undefined {
    return requestId === undefined ? undefined : this.holds.get(requestId)?.details;
  }

  /** The first answer to an open request goes to its holder. Returns false for one that comes too late. */
  answer(requestId: string, answer: Answer, answeredBy: Surface): boolean {
    const asked = this.needs.store.openRequest(requestId);
    // The user may have answered in the agent's own prompt since the last check.
    if (asked) this.needs.watcher.check([asked]);
    const hold = this.holds.get(requestId);
    if (!hold) return false;
    const choice = labelOf(answer, hold.details);
    // Whoever takes the hold out of the map has the one answer.
    hold.release({ answer, answeredBy });
    if (hold.isRelayed) this.needs.onChange();
    else this.close(requestId, { state: 'answered', answeredBy, choice });
    return true;
  }

  /** For a request that is open but takes no answer from here, as when its machine's link has dropped. */
  whyOutOfReach(requestId: string): string | undefined {
    const open = this.holds.has(requestId) ? undefined : this.needs.store.openRequest(requestId);
    if (!open) return undefined;
    const machine = this.needs.store.session(open.thread)?.machine;
    const agent = machine ? `The agent on ${machine}` : 'The agent';
    return `${agent} is out of reach, so nothing was sent. It still waits: answer in its terminal, or here once it is back.`;
  }

  /** Lets go of the holders of requests that have ended. */
  releaseClosed(changes: Change[]): void {
    for (const change of changes) {
      if (change.kind === 'request.closed' && !this.needs.store.openRequest(change.request.id))
        this.holds.get(change.request.id)?.release(null);
    }
  }

  /** Call it when answering has been turned off. The requests stay open. */
  releaseAll(): void {
    for (const hold of this.holds.values()) hold.release(null);
  }

  /** The holders are not told, so that each holds again when its connection breaks and we are back. */
  stop(): void {
    this.isStopped = true;
    this.holds.clear();
  }

  private attach(
    id: string,
    details: RequestDetails,
    options: HoldOptions,
    isRelayed: boolean,
  ): Promise<Given | null> {
    const { signal, onlyWhileAway, outlivesHolder } = options;
    const { settings, isPresent } = this.needs;
    if (!settings()['agents.answer'] || (onlyWhileAway && isPresent()) || this.isStopped)
      return Promise.resolve(null);
    return new Promise((resolve) => {
      const release = (given: Given | null): void => {
        this.holds.delete(id);
        clearInterval(presence);
        signal.removeEventListener('abort', onGone);
        resolve(given);
      };
      const letGo = (): void => {
        release(null);
        if (this.isStopped) return;
        this.needs.watcher.schedule();
        this.needs.onChange();
      };
      const onGone = (): void => {
        if (outlivesHolder || this.isStopped) return letGo();
        release(null);
        this.close(id, { state: 'withdrawn' });
      };
      const presence = onlyWhileAway
        ? setInterval(() => this.needs.isPresent() && letGo(), PRESENCE_POLL_MS).unref()
        : undefined;
      signal.addEventListener('abort', onGone);
      this.holds.set(id, { details, onlyWhileAway, isRelayed, release });
    });
  }

  private close(requestId: string, outcome: Outcome): void {
    const { store, submit, log } = this.needs;
    try {
      const session = store.session(store.openRequest(requestId)?.thread ?? '');
      const idle = outcome.state === 'withdrawn';
      const fields = { key: `request:${newId()}`, at: Date.now(), requestId, outcome, ...(idle && { idle }) };
      if (session) submit([eventAbout(session, { ...fields, signal: 'answered' })]);
    } catch (error) {
      // A full disk must not keep an answer from its agent.
      log.error(`The end of a request was not recorded: ${messageOf(error)}`);
      this.needs.onChange();
    }
  }
}
