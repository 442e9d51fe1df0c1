import type { Event } from '../../../shared/event';
import { isActive, type Job } from '../../../shared/job';
import type { Kind, Notification } from '../../../shared/notification';
import type { JournalEntry } from '../../../shared/protocol/extension';
import type { Request } from '../../../shared/request';
import type { Session } from '../../../shared/session';
import { apply } from '../../core/apply';
import type { Circumstances } from '../../core/arrival';
import { wentWrong } from '../../core/attention/rules';
import type { Change, Receipt, Store } from '../../core/state';
import { RecentDuplicates } from '../recent-duplicates';
import type { Journal } from './journal';
import { Multimap } from './multimap';

export interface Recorded extends Receipt {
  /** Absent for what the journal does not keep: a job's progress, and an event that was not new. */
  entry?: JournalEntry;
}

/** A notification, with the entry of the journal that raised it. */
export interface Listed {
  notification: Notification;
  circumstances: Circumstances;
  entry: JournalEntry;
  /** The cursor of the last entry that was folded into it. */
  lastCursor: number;
}

/** The id by which a daemon's clients know a notification. A tag's replacement has one of its own. */
export const publicId = ({ cursor }: Pick<JournalEntry, 'cursor'>): string => `n${cursor}`;

/** A daemon's store: the records that its journal's events add up to, in memory. */
export class History implements Store<Recorded> {
  private readonly keys = new Map<string, string | null>();
  private readonly jobsById = new Map<string, { job: Job; cursor: number }>();
  private readonly sessions = new Map<string, { session: Session; cursor: number }>();
  private readonly requests = new Map<string, Request>();
  private readonly listed = new Map<string, Listed>();
  private readonly idsByPublicId = new Map<string, string>();
  private readonly byTag = new Multimap();
  private readonly unreadByThread = new Multimap();
  private readonly duplicates = new RecentDuplicates();

  constructor(readonly journal: Journal) {
    for (const entry of journal.entries()) {
      const receipt = this.applied(entry);
      this.write(receipt, entry);
      if (entry.read && receipt.id !== null) this.update(receipt.id, { read: true });
    }
  }

  /** If the disk refuses, the events are served from memory and written later. */
  commit(events: Event[]): Recorded[] {
    const recorded = events.map((event): Recorded => {
      const entry = { cursor: this.journal.nextCursor, event };
      const receipt = this.applied(entry);
      if (!receipt.isNew) return receipt;
      this.write(receipt, entry);
      if (event.kind === 'job.changed') return receipt;
      this.journal.add(entry);
      return { ...receipt, entry };
    });
    this.forget(this.journal.save((entry) => this.stillNeedsUser(entry)));
    return recorded;
  }

  delivered(key: string): { id: string | null } | undefined {
    const id = this.keys.get(key);
    return id === undefined ? undefined : { id };
  }

  /** Oldest first. */
  jobs(): Job[] {
    return Array.from(this.jobsById.values(), ({ job }) => job);
  }

  job(id: string): Job | undefined {
    return this.jobsById.get(id)?.job;
  }

  session(thread: string): Session | undefined {
    return this.sessions.get(thread)?.session;
  }

  liveSessions(): Session[] {
    return Array.from(this.sessions.values(), ({ session }) => session).filter(
      ({ state }) => state !== 'ended',
    );
  }

  openRequest(id: string): Request | undefined {
    return this.requests.get(id);
  }

  openRequests(): Request[] {
    return [...this.requests.values()];
  }

  requestsIn(thread: string): Request[] {
    return this.openRequests().filter((request) => request.thread === thread);
  }

  get(id: string): Notification | undefined {
    return this.listed.get(id)?.notification;
  }

  unsettledIn(thread: string, kinds: Kind[]): string[] {
    return kinds.flatMap((kind) => this.unreadByThread.get(kind + thread));
  }

  tagged(tag: string): Notification[] {
    return this.byTag.get(tag).flatMap((id) => this.get(id) ?? []);
  }

  lastWith(fingerprint: string): { id: string; at: number } | undefined {
    return this.duplicates.find(fingerprint);
  }

  /** Oldest first. */
  list(): Listed[] {
    return [...this.listed.values()];
  }

  byPublicId(id: string): Listed | undefined {
    return this.listed.get(this.idsByPublicId.get(id) ?? '');
  }

  markRead(all: Listed[]): void {
    for (const { notification } of all) this.update(notification.id, { read: true });
    this.journal.markRead(all.flatMap(({ entry, lastCursor }) => [entry.cursor, lastCursor]));
  }

  /** Its cursor is both its time and its id, so the journal gives the same records each time that it is read. */
  private applied(entry: JournalEntry): Receipt {
    return apply(this, entry.event, { now: entry.cursor, newId: () => publicId(entry) });
  }

  private write({ event, id, changes }: Receipt, entry: JournalEntry): void {
    if (event.kind !== 'job.changed') this.keys.set(event.key, id);
    for (const change of changes) this.writeChange(change, entry);
  }

  private writeChange(change: Change, entry: JournalEntry): unknown {
    const { cursor } = entry;
    switch (change.kind) {
      case 'job': {
        const { daemon, machine, ...job } = change.job;
        return this.jobsById.set(job.id, { job, cursor });
      }
      case 'session':
        return this.sessions.set(change.session.thread, { session: change.session, cursor });
      case 'request':
        this.requests.delete(change.request.id);
        return this.requests.set(change.request.id, change.request);
      case 'request.closed':
        return this.requests.delete(change.request.id);
      case 'raised':
        return this.add({
          notification: change.notification,
          circumstances: change.circumstances,
          entry,
          lastCursor: cursor,
        });
      case 'fingerprint': {
        const listed = this.listed.get(change.id);
        if (listed) listed.lastCursor = cursor;
        return this.duplicates.remember(change.fingerprint, { id: change.id, at: change.at });
      }
      case 'updated':
        return this.update(change.id, change.fields);
      case 'settled': {
        const { id, read, outcome } = change;
        return this.update(id, { waiting: false, ...(read && { read }), ...(outcome && { outcome }) });
      }
      case 'removed':
        return this.remove(change.id);
    }
  }

  private add(listed: Listed): void {
    const { id, tag } = listed.notification;
    this.listed.set(id, listed);
    this.idsByPublicId.set(publicId(listed.entry), id);
    if (tag !== undefined) this.byTag.set(tag, id, true);
    this.update(id, {});
  }

  private update(id: string, fields: Partial<Notification>): void {
    const listed = this.listed.get(id);
    if (!listed) return;
    const { kind, thread, read } = (listed.notification = { ...listed.notification, ...fields });
    if (thread !== undefined) this.unreadByThread.set(kind + thread, id, !read);
  }

  private remove(id: string): void {
    const listed = this.listed.get(id);
    if (!listed) return;
    this.update(id, { read: true });
    this.listed.delete(id);
    this.idsByPublicId.delete(publicId(listed.entry));
    if (listed.notification.tag !== undefined) this.byTag.set(listed.notification.tag, id, false);
  }

  private stillNeedsUser(entry: JournalEntry): boolean {
    const notification = this.byPublicId(publicId(entry))?.notification;
    return (
      notification !== undefined && (notification.waiting || (!notification.read && wentWrong(notification)))
    );
  }

  private forget(dropped: JournalEntry[]): void {
    const last = dropped.at(-1)?.cursor;
    if (last === undefined) return;
    for (const entry of dropped) {
      this.keys.delete(entry.event.key);
      this.remove(this.idsByPublicId.get(publicId(entry)) ?? '');
    }
    const notified = new Set(this.list().map(({ notification }) => notification.jobId));
    for (const [id, { job, cursor }] of this.jobsById)
      if (cursor <= last && !isActive(job) && !notified.has(id)) this.jobsById.delete(id);
    for (const [thread, { session, cursor }] of this.sessions)
      if (cursor <= last && session.state !== 'waiting') this.sessions.delete(thread);
  }
}
