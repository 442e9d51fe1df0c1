// The inbox as the window lists it: what waits, then one row for each thread and each notification without one.
import type { Filter, RowRange } from '../../../shared/api/inbox';
import type { Notification } from '../../../shared/notification';
import type { Database, Values } from './database';
import { clauseOf, countRows, isJustRead, rowById } from './query';
import { toNotification, type Row } from './row';

/** A thread's newest notification stands for `size` of them, of which the whole filter lets `passing` through. */
type Thread = [seq: number, size: number, unread: number, passing: number];

/** Each of these notifications is a row by itself. */
const SINGLE = 'thread IS NULL AND waiting = 0';

const newestFirst = (a: number, b: number): number => b - a;

/** The list under one filter, as it is now. What waits is never folded, since each wait needs its own answer. */
export class FoldedList {
  private readonly waiting: number[];
  private readonly threads: Map<number, Thread>;
  readonly total: number;

  constructor(
    private readonly db: Database,
    private readonly filter: Filter,
  ) {
    const { source, values } = clauseOf(db, { ...filter, waiting: true });
    this.waiting =
      filter.waiting === false
        ? []
        : this.column(`SELECT seq AS value FROM ${source} ORDER BY seq DESC`, values);
    const threads = filter.waiting ? [] : this.readThreads();
    this.threads = new Map(threads.map((thread) => [thread[0], thread]));
    this.total = threads.reduce((total, [, , , passing]) => total - passing + 1, countRows(db, filter));
  }

  /** A row is unread if any of its notifications is. */
  rows(range: RowRange): (Notification & { repeats: number })[] {
    const seqs = JSON.stringify(this.seqs(range));
    return this.db
      .all<Row>(
        'SELECT notifications.* FROM json_each(:seqs) AS wanted CROSS JOIN notifications ON seq = value ORDER BY wanted.key',
        { seqs },
      )
      .map((row) => {
        const [, size = 1, unread = 1 - row.read] = this.threads.get(row.seq) ?? [];
        return { ...toNotification(row), repeats: size, read: unread === 0 };
      });
  }

  ids(range: RowRange): string[] {
    return this.column(
      'SELECT notifications.id AS value FROM json_each(:seqs) AS wanted CROSS JOIN notifications ON seq = wanted.value',
      { seqs: JSON.stringify(this.seqs(range)) },
    );
  }

  /** Of its own row, or of the one that it is folded into. Undefined if it is gone or the filter hides it. */
  offsetOf(id: string): number | undefined {
    const row = rowById(this.db, id);
    if (!row) return undefined;
    const { seq: own, waiting, thread } = row;
    if (waiting || this.filter.waiting)
      return this.waiting.includes(own) ? this.waiting.indexOf(own) : undefined;
    const { source, order, values } = clauseOf(this.db, this.filter);
    const singles = (condition: string, seq: number): number =>
      this.db.value<number>(`SELECT count(*) FROM ${source} AND ${SINGLE} AND ${order} ${condition} :seq`, {
        ...values,
        seq,
      }) ?? 0;
    const seq =
      thread === null ? (singles('=', own) > 0 ? own : undefined) : this.readThreads(thread)[0]?.[0];
    if (seq === undefined) return undefined;
    return (
      this.waiting.length + [...this.threads.keys()].filter((other) => other > seq).length + singles('>', seq)
    );
  }

  /** Under Unread a thread is listed whole if any of it is unread, so that its row is the same as under All. */
  private readThreads(thread?: string): Thread[] {
    const { unread, justRead } = this.filter;
    const { source, values } = clauseOf(this.db, { ...this.filter, thread, unread: undefined });
    const passing = unread ? `sum(read = 0 OR ${isJustRead(justRead)})` : 'count(*)';
    // A search reads each row's text, which is twice as slow in the order of the threads' index.
    const [rows, column] = this.filter.search
      ? [source, '+thread']
      : [source.replace('notifications', '$& INDEXED BY by_thread'), 'thread'];
    // As one JSON text, since a row object for each of thousands of threads costs more than the query.
    const json = this.db.value<string>(
      `SELECT json_group_array(json_array(newest, size, unread, passing)) FROM (
         SELECT max(seq) AS newest, count(*) AS size, sum(read = 0) AS unread, ${passing} AS passing
         FROM ${rows} AND ${column} IS NOT NULL AND waiting = 0 GROUP BY ${column}) WHERE passing > 0`,
      values,
    );
    return JSON.parse(json ?? '[]') as Thread[];
  }

  private seqs({ offset, limit }: RowRange): number[] {
    const waiting = this.waiting.slice(offset, offset + limit);
    if (this.filter.waiting || waiting.length === limit) return waiting;
    const [start, count] = [Math.max(0, offset - this.waiting.length), limit - waiting.length];
    // However the threads fall between them, so many of the singles are above the range.
    const skipped = Math.max(0, start - this.threads.size);
    // Asking for no more than there are ends the read at the last one.
    const left = Math.max(0, this.total - this.waiting.length - this.threads.size - skipped);
    const { source, order, values } = clauseOf(this.db, this.filter);
    const singles = this.column<number>(
      `SELECT seq AS value FROM ${source} AND ${SINGLE} ORDER BY ${order} DESC LIMIT :limit OFFSET :skipped`,
      { ...values, skipped, limit: Math.min(left, start - skipped + count) },
    );
    const merged = [...this.threads.keys(), ...singles].sort(newestFirst);
    return [...waiting, ...merged.slice(start - skipped, start - skipped + count)];
  }

  private column<Value>(sql: string, values: Values): Value[] {
    return this.db.all<{ value: Value }>(sql, values).map(({ value }) => value);
  }
}
