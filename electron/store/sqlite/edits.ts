import type { Selection } from '../../../shared/api/inbox';
import { AppError } from '../../../shared/errors';
import { newId } from '../../../shared/id';
import type { Database, Values } from './database';
import { slicerOf } from './query';
import { COLUMNS } from './row';
import { indexRows } from './search-index';

/** Of each sort, so that opening rows, which marks them read, never pushes a deletion out. */
const UNDOABLE = 100;
/** An edit is committed in slices of this many rows, so that the app answers in between. */
const SLICE = 500;

const IN_SLICE = 'seq IN (SELECT value FROM json_each(:seqs))';
const KEPT_TABLES = ['changed', 'removed'];
/** The next slice of what the edit `:token` kept in a table. */
const keptIn = (table: string): string =>
  `SELECT rowid FROM ${table} WHERE token = :token ORDER BY rowid LIMIT ${SLICE}`;
const IS_OPEN = 'EXISTS (SELECT 1 FROM requests WHERE notification_id = notifications.id)';

export interface Edit {
  /** For `undo`. */
  token: string;
  /** Each step commits one slice, and gives the ids of what it changed. */
  slices: Iterable<string[]>;
}

type Sort = 'single mark' | 'other';

/** What the user does to notifications. The last edits can be undone until the app quits. */
export class Edits {
  private readonly tokens = new Map<string, Sort>();
  /** The edits that are being undone, in the order in which that was asked for. */
  private readonly undoing = new Set<string>();
  /** The edits that can no longer be undone, and whose rows are still kept. */
  private readonly expired = new Set<string>();

  constructor(private readonly db: Database) {}

  markRead(selection: Selection, read: boolean): Edit {
    const sort = 'ids' in selection && selection.ids.length === 1 ? 'single mark' : 'other';
    return this.update(selection, `read = ${Number(read)}`, `read = ${Number(!read)}`, {}, sort);
  }

  snooze(selection: Selection, until: number | null): Edit {
    const values = { until: until === null ? null : Math.round(until) };
    return this.update(selection, 'snoozed_until = :until', 'snoozed_until IS NOT :until', values);
  }

  /** The request stays open, since its agent still waits. Only its notification stops asking for attention. */
  dismiss(selection: Selection): Edit {
    return this.update(selection, 'waiting = 0, read = 1', 'waiting = 1');
  }

  remove(selection: Selection): Edit {
    return this.sliced(selection, 'true', {}, 'other', (values) => {
      this.db.run(
        `INSERT INTO removed SELECT :token, ${COLUMNS} FROM notifications WHERE ${IN_SLICE}`,
        values,
      );
      return this.db.all(`DELETE FROM notifications WHERE ${IN_SLICE} RETURNING id`, values);
    });
  }

  /** Each step commits one slice. An earlier undo ends first, since this one may change the rows that it brings back. */
  undo(token: string): Generator<void> {
    if (!this.tokens.has(token)) throw new AppError('NOT_FOUND', 'that can no longer be undone');
    this.undoing.add(token);
    return this.undoThrough(token);
  }

  /** What is still to come back is in temporary tables, which go when the database closes. */
  finishUndoing(): void {
    for (const token of this.undoing) Array.from(this.undoThrough(token));
  }

  /** Frees one slice of what an expired edit kept. Returns whether there was any. */
  dropExpired(): boolean {
    const [token] = this.expired;
    if (token === undefined) return false;
    this.createTables();
    if (this.dropSlice(token)) this.expired.delete(token);
    return true;
  }

  private *undoThrough(token: string): Generator<void> {
    while (this.undoing.has(token)) {
      const [first = token] = this.undoing;
      try {
        if (this.db.transaction(() => this.undoSlice(first))) {
          this.undoing.delete(first);
          this.tokens.delete(first);
        }
      } catch (error) {
        // The rest is kept, so each of them can be asked for again.
        this.undoing.clear();
        throw error;
      }
      yield;
    }
    if (this.tokens.has(token)) throw new AppError('CONFLICT', 'that was undone only in part');
  }

  /** Returns whether it was the last. A wait that has ended since the edit stays as it is. */
  private undoSlice(token: string): boolean {
    this.createTables();
    this.db.run(
      `UPDATE notifications SET read = was.read, waiting = was.waiting, snoozed_until = was.snoozed_until
       FROM changed AS was
       WHERE was.rowid IN (${keptIn('changed')}) AND was.seq = notifications.seq AND (NOT was.waiting OR ${IS_OPEN})`,
      { token },
    );
    const restored = this.db
      .all<{ seq: number }>(
        `INSERT OR IGNORE INTO notifications (${COLUMNS})
         SELECT ${COLUMNS} FROM removed WHERE rowid IN (${keptIn('removed')}) RETURNING seq`,
        { token },
      )
      .map(({ seq }) => seq);
    this.db.run(`UPDATE notifications SET waiting = 0, read = 1 WHERE waiting = 1 AND NOT ${IS_OPEN}`);
    indexRows(this.db, restored);
    return this.dropSlice(token);
  }

  /** Returns whether it was the last. */
  private dropSlice(token: string): boolean {
    return KEPT_TABLES.map((table) =>
      this.db.run(`DELETE FROM ${table} WHERE rowid IN (${keptIn(table)})`, { token }),
    ).every((taken) => taken < SLICE);
  }

  private update(
    selection: Selection,
    change: string,
    ifSo: string,
    more: Values = {},
    sort: Sort = 'other',
  ): Edit {
    return this.sliced(selection, ifSo, more, sort, (values) => {
      this.db.run(
        `INSERT INTO changed SELECT :token, seq, read, waiting, snoozed_until FROM notifications WHERE ${IN_SLICE}`,
        values,
      );
      return this.db.all(`UPDATE notifications SET ${change} WHERE ${IN_SLICE} RETURNING id`, {
        ...values,
        ...more,
      });
    });
  }

  /** It goes from the newest down, so what arrives meanwhile is left alone. */
  private sliced(
    selection: Selection,
    condition: string,
    values: Values,
    sort: Sort,
    edit: (values: Values) => { id: string }[],
  ): Edit {
    const token = newId();
    const selectedBelow = slicerOf(this.db, selection, { condition, values, limit: SLICE });
    const editBelow = (seq: number): { seqs: number[]; ids: string[] } =>
      this.db.transaction(() => {
        const seqs = selectedBelow(seq);
        if (seqs.length === 0) return { seqs, ids: [] };
        this.createTables();
        if (!this.tokens.has(token)) this.remember(token, sort);
        return { seqs, ids: edit({ token, seqs: JSON.stringify(seqs) }).map(({ id }) => id) };
      });

    function* slices(): Generator<string[]> {
      for (let below: number | undefined = Number.MAX_SAFE_INTEGER; below !== undefined;) {
        const { seqs, ids } = editBelow(below);
        below = seqs[SLICE - 1];
        yield ids;
      }
    }
    return { token, slices: slices() };
  }

  private createTables(): void {
    this.db.run('CREATE TEMP TABLE IF NOT EXISTS changed (token, seq, read, waiting, snoozed_until)');
    this.db.run(`CREATE TEMP TABLE IF NOT EXISTS removed (token, ${COLUMNS})`);
    for (const table of KEPT_TABLES)
      this.db.run(`CREATE INDEX IF NOT EXISTS temp.${table}_by_token ON ${table} (token)`);
  }

  private remember(token: string, sort: Sort): void {
    const alike = [...this.tokens].filter(([old, other]) => other === sort && !this.undoing.has(old));
    for (const [old] of alike.slice(0, 1 - UNDOABLE)) {
      this.tokens.delete(old);
      this.expired.add(old);
    }
    this.tokens.set(token, sort);
  }
}
