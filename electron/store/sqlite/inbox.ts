import type { Reply } from '../../../shared/api';
import type { ActiveJob, Filter, Query } from '../../../shared/api/inbox';
import type { Event } from '../../../shared/event';
import { newId } from '../../../shared/id';
import type { KnownJob } from '../../../shared/job';
import { UNDECIDED, type Kind, type Notification } from '../../../shared/notification';
import type { Request } from '../../../shared/request';
import type { Session } from '../../../shared/session';
import { apply } from '../../core/apply';
import type { Arrival, Verdict } from '../../core/arrival';
import type { Receipt, Store } from '../../core/state';
import { RecentDuplicates } from '../recent-duplicates';
import { Database } from './database';
import { Edits } from './edits';
import { FoldedList } from './folded-list';
import { activeJobs, findJob, recentRuns, stepsOf } from './jobs';
import { countRows, listRows, rowById, rowByKey } from './query';
import { forgetOld, trimNotifications } from './retention';
import { toArrival, toNotification, type Row } from './row';
import { renewIndex, unindexedFrom } from './search-index';
import { Writer } from './writer';

export interface Counts {
  unread: number;
  waiting: number;
  /** Unread errors. */
  failed: number;
}

/** The app's store. Whatever a method changes is committed when it returns. */
export class Inbox implements Store {
  readonly edits: Edits;
  private readonly db: Database;
  private readonly duplicates = new RecentDuplicates();

  constructor(file: string, onSetAside: (problem: string, isWhole: boolean) => void) {
    this.db = new Database(file, onSetAside);
    this.edits = new Edits(this.db);
  }

  commit(events: Event[], now = Date.now()): Receipt[] {
    return this.db.transaction(() => {
      const writer = new Writer(this.db, this.duplicates, now);
      const receipts = events.map((event) => {
        const receipt = apply(this, event, { now, newId });
        if (receipt.isNew) writer.write(receipt);
        return receipt;
      });
      writer.finish();
      return receipts;
    });
  }

  delivered(key: string): { id: string | null } | undefined {
    return this.db.get('SELECT notification_id AS id FROM event_keys WHERE key = :key', {
      key: key.toWellFormed(),
    });
  }

  session(thread: string): Session | undefined {
    return this.db.records<Session>('SELECT record FROM sessions WHERE thread = :thread', { thread })[0];
  }

  liveSessions(): Session[] {
    return this.db.records(`SELECT record FROM sessions WHERE state <> 'ended' ORDER BY since`);
  }

  requestsIn(thread: string): Request[] {
    return this.db.records('SELECT record FROM requests WHERE thread = :thread ORDER BY rowid', { thread });
  }

  openRequest(id: string): Request | undefined {
    return this.db.records<Request>('SELECT record FROM requests WHERE id = :id', { id })[0];
  }

  openRequests(): Request[] {
    return this.db.records('SELECT record FROM requests ORDER BY rowid');
  }

  unsettledIn(thread: string, kinds: Kind[]): string[] {
    const rows = this.db.all<{ id: string }>(
      `SELECT id FROM notifications INDEXED BY unsettled
       WHERE thread = :thread AND (read = 0 OR snoozed_until IS NOT NULL) AND kind IN (SELECT value FROM json_each(:kinds))`,
      { thread, kinds: JSON.stringify(kinds) },
    );
    return rows.map(({ id }) => id);
  }

  tagged(tag: string): Notification[] {
    return this.db.all<Row>('SELECT * FROM notifications WHERE tag = :tag', { tag }).map(toNotification);
  }

  lastWith(fingerprint: string): { id: string; at: number } | undefined {
    return this.duplicates.find(fingerprint);
  }

  /** All that waits and is not snoozed, oldest first. */
  waiting(): Notification[] {
    return this.db
      .all<Row>('SELECT * FROM notifications WHERE waiting = 1 AND +snoozed_until IS NULL ORDER BY seq')
      .map(toNotification);
  }

  get(id: string): Notification | undefined {
    const row = rowById(this.db, id);
    return row && toNotification(row);
  }

  ifUndecided(id: string): Notification | undefined {
    const row = rowById(this.db, id);
    return row?.undecided ? toNotification(row) : undefined;
  }

  byKey(key: string): Notification | undefined {
    const row = rowByKey(this.db, key);
    return row && toNotification(row);
  }

  hasSeen(key: string): boolean {
    return this.delivered(key) !== undefined;
  }

  list(query: Query): Notification[] {
    return listRows(this.db, query).map(toNotification);
  }

  /** Those of these that came through a daemon. */
  fromDaemons(ids: string[]): Notification[] {
    return this.db
      .all<Row>(
        'SELECT * FROM notifications WHERE id IN (SELECT value FROM json_each(:ids)) AND daemon IS NOT NULL',
        {
          ids: JSON.stringify(ids),
        },
      )
      .map(toNotification);
  }

  count(filter: Filter): number {
    return countRows(this.db, filter);
  }

  /** As the window lists it. */
  folded(filter: Filter): FoldedList {
    return new FoldedList(this.db, filter);
  }

  /** What is snoozed is left out. */
  counts(): Counts {
    const waiting = 'SELECT count(*) FROM notifications WHERE waiting = 1 AND +snoozed_until IS NULL';
    return { ...this.db.get<Counts>(`SELECT unread, failed, (${waiting}) AS waiting FROM counts`) } as Counts;
  }

  projects(): string[] {
    return this.db
      .all<{ project: string }>('SELECT DISTINCT project FROM notifications WHERE project IS NOT NULL')
      .map(({ project }) => project)
      .sort((a, b) => a.localeCompare(b));
  }

  job(id: string): KnownJob | undefined {
    return findJob(this.db, id);
  }

  steps(parentId: string): KnownJob[] {
    return stepsOf(this.db, parentId);
  }

  activeJobs(): ActiveJob[] {
    return activeJobs(this.db);
  }

  recentRuns(workspace: string, daemon?: string): Reply<'recentRuns'> {
    return recentRuns(this.db, workspace, daemon);
  }

  unreadJobIds(): Set<string> {
    const rows = this.db.all<{ id: string }>(
      'SELECT job_id AS id FROM notifications INDEXED BY by_job WHERE job_id IS NOT NULL AND read = 0',
    );
    return new Set(rows.map(({ id }) => id));
  }

  record(verdicts: Verdict[]): void {
    if (verdicts.length === 0) return;
    this.db.transaction(() => {
      for (const { id, toast, reason, held, seen } of verdicts) {
        this.db.run(
          'UPDATE notifications SET toast = :toast, reason = :reason, read = max(read, :seen), undecided = iif(:held, undecided, NULL) WHERE id = :id',
          {
            id,
            reason,
            toast: Number(toast),
            held: Number(held ?? false),
            seen: Number(seen ?? false),
          },
        );
      }
    });
  }

  /** What a pause holds back, or a crash left between its commit and its toast. Oldest first. */
  undecided(): Arrival[] {
    return this.db
      .all<Row>('SELECT * FROM notifications WHERE undecided IS NOT NULL AND waiting = 0 ORDER BY seq')
      .map(toArrival);
  }

  /** Returns what is back from a snooze, unread again. */
  endSnoozes(now: number): Arrival[] {
    return this.db
      .all<Row>(
        `UPDATE notifications SET snoozed_until = NULL, read = 0, undecided = '{}', toast = 0, reason = :reason
         WHERE snoozed_until <= :now RETURNING *`,
        { now, reason: UNDECIDED },
      )
      .map(toArrival);
  }

  nextSnoozeEnd(): number {
    return (
      this.db.value<number>('SELECT min(snoozed_until) FROM notifications WHERE snoozed_until IS NOT NULL') ??
      Infinity
    );
  }

  /** Returns how many it removed. Call it until that is 0. */
  trim(limit: number): number {
    return trimNotifications(this.db, limit);
  }

  /** Returns whether there was anything to do. Call it until there is not. */
  renewIndex(): boolean {
    return renewIndex(this.db);
  }

  isIndexPartial(): boolean {
    return unindexedFrom(this.db) !== undefined;
  }

  /** Step through it until it is done. */
  forgetOld(now = Date.now()): Generator<void> {
    return forgetOld(this.db, now);
  }

  reopen(): void {
    this.db.reopen();
  }

  close(): void {
    try {
      this.edits.finishUndoing();
    } finally {
      this.db.close();
    }
  }
}
