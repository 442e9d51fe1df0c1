import type { AgentEvent, Event } from '../../shared/event';
import type { Log } from '../../shared/log';
import type { Answer, RequestDetails } from '../../shared/request';

/** What a client that runs inside the app or `serve` needs of it. */
export interface AgentHost {
  stateHome: string;
  log: Log;
  submit(events: Event[]): void;
  hasEnded(about: Pick<AgentEvent, 'agent' | 'session'>): boolean;
  /** Null is no decision. Aborting lets go of the request, and leaves it open. */
  hold(event: AgentEvent, details: RequestDetails, signal: AbortSignal): Promise<Answer | null>;
  /** Null once the session has ended, or the signal aborts. */
  awaitReply(about: Pick<AgentEvent, 'agent' | 'session'>, signal: AbortSignal): Promise<string | null>;
}
