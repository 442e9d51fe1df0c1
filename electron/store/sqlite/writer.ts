import { SETTLED_FIRST, UNDECIDED, type Notification } from '../../../shared/notification';
import type { Change, Raised, Receipt } from '../../core/state';
import type { RecentDuplicates } from '../recent-duplicates';
import type { Database } from './database';
import { storeJob } from './jobs';
import { rowById } from './query';
import { contentOf, INSERT_ROW, toNotification, toRow } from './row';
import { indexRows } from './search-index';

const SLOTS_PER_MS = 1_000;

/** Writes the changes of one batch of events, inside its caller's transaction. */
export class Writer {
  private readonly inserted: number[] = [];
  private top?: number;

  constructor(
    private readonly db: Database,
    private readonly duplicates: RecentDuplicates,
    private readonly now: number,
  ) {}

  write({ event, id, changes }: Receipt): void {
    for (const change of changes) this.writeChange(change);
    if (event.kind === 'job.changed') return;
    const values = { key: event.key.toWellFormed(), id, now: this.now };
    this.db.run('INSERT INTO event_keys VALUES (:key, :id, :now)', values);
  }

  finish(): void {
    indexRows(this.db, this.inserted);
  }

  private writeChange(change: Change): unknown {
    const { db } = this;
    switch (change.kind) {
      case 'job':
        return storeJob(db, change.job);
      case 'session': {
        const { thread, state, since } = change.session;
        const values = { thread, state, since: Math.round(since), record: JSON.stringify(change.session) };
        return db.run('INSERT OR REPLACE INTO sessions VALUES (:thread, :state, :since, :record)', values);
      }
      case 'request': {
        const { id, thread, notificationId, askedAt } = change.request;
        return db.run(
          'INSERT OR REPLACE INTO requests VALUES (:id, :thread, :notificationId, :askedAt, :record)',
          {
            id,
            thread,
            notificationId,
            askedAt: Math.round(askedAt),
            record: JSON.stringify(change.request),
          },
        );
      }
      case 'request.closed':
        return db.run('DELETE FROM requests WHERE id = :id', { id: change.request.id });
      case 'raised':
        return this.insert(change);
      case 'fingerprint':
        return this.duplicates.remember(change.fingerprint, { id: change.id, at: change.at });
      case 'updated':
        return this.update(change.id, change.fields);
      case 'settled':
        if (change.outcome) this.update(change.id, { outcome: change.outcome });
        return db.run(
          `UPDATE notifications SET read = max(read, :read), waiting = 0, snoozed_until = NULL, undecided = NULL,
             reason = iif(reason = :undecided, :settled, reason) WHERE id = :id`,
          { id: change.id, read: Number(change.read), undecided: UNDECIDED, settled: SETTLED_FIRST },
        );
      case 'removed':
        return db.run('DELETE FROM notifications WHERE id = :id', { id: change.id });
    }
  }

  private insert({ notification, circumstances, isFresh }: Raised): void {
    const seq = isFresh ? this.topSlot() : this.slotAt(notification.createdAt);
    this.db.run(INSERT_ROW, { ...toRow(seq, notification, circumstances) });
    this.inserted.push(seq);
    if (this.top !== undefined) this.top = Math.max(this.top, seq);
  }

  private update(id: string, fields: Partial<Notification>): void {
    const row = rowById(this.db, id);
    if (!row) return;
    const next = { ...toNotification(row), ...fields };
    this.db.run(
      'UPDATE notifications SET count = :count, read = :read, content = :content WHERE seq = :seq',
      {
        seq: row.seq,
        count: next.count,
        read: Number(next.read),
        content: contentOf(next),
      },
    );
  }

  /** It is above all others, even if the clock has gone back. */
  private topSlot(): number {
    this.top ??= this.db.value<number>('SELECT max(seq) FROM notifications') ?? 0;
    return Math.max(this.top + 1, this.now * SLOTS_PER_MS);
  }

  private slotAt(time: number): number {
    for (let from = time * SLOTS_PER_MS; ; from += SLOTS_PER_MS) {
      const to = from + SLOTS_PER_MS - 1;
      const last = this.db.value<number>(
        'SELECT max(seq) FROM notifications WHERE seq BETWEEN :from AND :to',
        {
          from,
          to,
        },
      );
      if (last !== to) return last === undefined ? from : last + 1;
    }
  }
}
