import type { Event } from '../../shared/event';
import type { KnownJob } from '../../shared/job';
import type { Kind, Notification } from '../../shared/notification';
import type { Outcome, Request } from '../../shared/request';
import type { Session } from '../../shared/session';
import type { Arrival, Circumstances } from './arrival';

/** What the rules may look up. No lookup's cost grows with the history. */
export interface State {
  /** Undefined unless an event with this key was committed. `id` is that of its notification. */
  delivered(key: string): { id: string | null } | undefined;
  job(id: string): KnownJob | undefined;
  session(thread: string): Session | undefined;
  /** The open requests of a session, oldest first. */
  requestsIn(thread: string): Request[];
  get(id: string): Notification | undefined;
  /** The ids of a thread's notifications of these kinds that are unread or snoozed. */
  unsettledIn(thread: string, kinds: Kind[]): string[];
  tagged(tag: string): Notification[];
  /** The last notification that was raised or repeated with this fingerprint. It may have gone since. */
  lastWith(fingerprint: string): { id: string; at: number } | undefined;
}

export interface Raised {
  kind: 'raised';
  notification: Notification;
  circumstances: Circumstances;
  /** It goes on top of the list. Otherwise it is listed at its own time. */
  isFresh: boolean;
}

export type Change =
  | { kind: 'job'; job: KnownJob }
  | { kind: 'session'; session: Session }
  | { kind: 'request'; request: Request }
  | { kind: 'request.closed'; request: Request }
  | Raised
  | { kind: 'fingerprint'; fingerprint: string; id: string; at: number }
  | { kind: 'updated'; id: string; fields: Partial<Notification> }
  /** It is old news now: it no longer waits, is no longer snoozed, and raises no toast. */
  | { kind: 'settled'; id: string; read: boolean; outcome?: Outcome }
  | { kind: 'removed'; id: string };

/** What `apply` may not make up by itself. */
export interface Clock {
  now: number;
  newId(): string;
}

export interface Applied {
  /** Of the notification that stands for the event, if one does. */
  id: string | null;
  changes: Change[];
}

export interface Receipt extends Applied {
  event: Event;
  /** False for a repeated delivery, and for a report of what was known. A store need not keep those. */
  isNew: boolean;
}

/** A store only keeps and finds: every rule is in `apply`. */
export interface Store<Committed extends Receipt = Receipt> extends State {
  /** Applies the events in order, and has kept all their changes when it returns. */
  commit(events: Event[]): Committed[];
  openRequest(id: string): Request | undefined;
  /** Oldest first. */
  openRequests(): Request[];
  /** Those that have not ended. */
  liveSessions(): Session[];
}

/** The notification that an event raised, if it raised one. */
export function arrivalOf({ changes }: Applied): Arrival | undefined {
  const raised = changes.find((change) => change.kind === 'raised');
  return raised && { notification: raised.notification, ...raised.circumstances };
}
