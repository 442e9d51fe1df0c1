import { messageOf } from '../../shared/errors';
import type { AgentEvent, Event } from '../../shared/event';
import { newId } from '../../shared/id';
import type { Log } from '../../shared/log';
import type { Request } from '../../shared/request';
import type { Session } from '../../shared/session';
import type { Settings } from '../../shared/settings';
import * as agentsEvidence from '../agents/evidence';
import { eventAbout } from '../core/agents';
import type { Store } from '../core/state';

const CHECK_MS = 700;
/** A process that was only guessed to be the agent has to be seen alive before its end counts. */
const FIRST_CHECK_MS = 250;
/** Timers stand still while the machine sleeps, so none runs for long. */
const LONGEST_TIMER_MS = 60_000;
/** A session whose process is not known, and that has not changed for this long, is taken to be over. */
const SILENT_MS = 86_400_000;

const ORDER = ['waiting', 'working', 'idle'];

export type Evidence = Pick<typeof agentsEvidence, 'isAlive' | 'hasExited' | 'endOfWait'>;

interface Needs {
  store: Store;
  settings: () => Settings;
  log: Log;
  submit: (events: Event[]) => unknown;
  isHeld: (requestId: string) => boolean;
  evidence?: Evidence;
}

const hasLocalProcess = (session: Session | undefined): boolean =>
  session?.process !== undefined && !session.machine;

/** Finds the ends that no agent reports: a death, an answer in its own prompt, an expiry. It polls only while something waits. */
export class SessionWatcher {
  private readonly evidence: Evidence;
  private timer?: NodeJS.Timeout;
  private dueAt = Infinity;
  private isStopped = false;

  constructor(private readonly needs: Needs) {
    this.evidence = needs.evidence ?? agentsEvidence;
  }

  /** Those that live, checked now. What waits comes first. */
  live(): Session[] {
    this.confirmGuesses(this.needs.store.liveSessions());
    this.end((session) => this.isOver(session));
    return this.needs.store
      .liveSessions()
      .sort((a, b) => ORDER.indexOf(a.state) - ORDER.indexOf(b.state) || b.since - a.since);
  }

  /** Ends each live session that matches. */
  end(matches: (session: Session) => boolean): void {
    const { store, submit } = this.needs;
    const ends = store.liveSessions().flatMap((session) => (matches(session) ? this.ended(session) : []));
    if (ends.length > 0) submit(ends);
  }

  /** Ends each of these requests that is over. */
  check(requests: Request[] = this.needs.store.openRequests()): void {
    const threads = new Set(requests.map(({ thread }) => thread));
    this.confirmGuesses([...threads].flatMap((thread) => this.needs.store.session(thread) ?? []));
    const ends = requests.flatMap((request) => this.endOf(request) ?? []);
    if (ends.length > 0) this.needs.submit(ends);
  }

  /** Call it when a request may have opened. */
  schedule(checkMs = FIRST_CHECK_MS): void {
    const { store } = this.needs;
    const open = store.openRequests();
    const expiries = open.map((request) => this.expiryOf(request) - Date.now());
    const polls = open.some(({ thread }) => hasLocalProcess(store.session(thread)));
    if (open.length > 0) this.checkIn(Math.min(polls ? checkMs : LONGEST_TIMER_MS, ...expiries));
  }

  stop(): void {
    this.isStopped = true;
    clearTimeout(this.timer);
  }

  /** It never puts a check off, or a busy agent would keep another's death from being seen. */
  private checkIn(ms: number): void {
    const dueAt = performance.now() + ms;
    if (this.isStopped || dueAt >= this.dueAt) return;
    clearTimeout(this.timer);
    this.dueAt = dueAt;
    this.timer = setTimeout(() => this.poll(), Math.max(0, ms)).unref();
  }

  private poll(): void {
    this.dueAt = Infinity;
    try {
      this.check();
      this.schedule(CHECK_MS);
    } catch (error) {
      this.needs.log.error(`The end of a wait was not recorded: ${messageOf(error)}`);
      this.checkIn(LONGEST_TIMER_MS);
    }
  }

  private endOf(request: Request): AgentEvent | undefined {
    const session = this.needs.store.session(request.thread);
    if (!session) return undefined;
    const about = {
      key: `request:${newId()}`,
      at: Date.now(),
      signal: 'answered',
      requestId: request.id,
    } as const;
    if (hasLocalProcess(session)) {
      if (this.isOver(session)) return this.ended(session);
      const end = this.evidence.endOfWait(session, request, this.needs.isHeld(request.id));
      if (end)
        return eventAbout(session, {
          ...about,
          ...end,
          outcome: { state: end.idle ? 'withdrawn' : 'answered' },
        });
    }
    const hasExpired = about.at >= this.expiryOf(request);
    return hasExpired ? eventAbout(session, { ...about, outcome: { state: 'expired' } }) : undefined;
  }

  /** A guess that has outlived its hook is the agent. That is stored, so that its end counts after a restart too. */
  private confirmGuesses(sessions: Session[]): void {
    const confirmations = sessions.flatMap((session) => {
      if (!session.process?.guessed || session.machine || !this.evidence.isAlive(session.process)) return [];
      const process = { ...session.process, guessed: false };
      return eventAbout(session, { key: `session:${newId()}`, at: Date.now(), signal: 'started', process });
    });
    if (confirmations.length > 0) this.needs.submit(confirmations);
  }

  /** A holder's open connection proves that its agent still asks. */
  private expiryOf({ id, askedAt }: Request): number {
    const { settings, isHeld } = this.needs;
    return isHeld(id) ? Infinity : askedAt + settings()['notifications.waitingExpiryMs'];
  }

  private isOver(session: Session): boolean {
    const process = session.machine ? undefined : session.process;
    if (process && this.evidence.hasExited(process, session.origin)) return true;
    return (
      (!process || process.guessed === true) &&
      session.state !== 'waiting' &&
      Date.now() - session.since > SILENT_MS
    );
  }

  private ended(session: Session): AgentEvent {
    return eventAbout(session, { key: `session:${newId()}`, at: Date.now(), signal: 'ended' });
  }
}
