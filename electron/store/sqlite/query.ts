import type { Filter, Query, Selection } from '../../../shared/api/inbox';
import { SEND_KEY } from '../../../shared/id';
import type { Database, Values } from './database';
import { wordsOf } from '../search';
import type { Row } from './row';
import { unindexedFrom } from './search-index';

/** More would only slow the index down; the haystack checks the whole text anyway. */
const MAX_TRIGRAMS = 12;
/** A text that more rows hold is common enough for a plain read to find a page of them soon. */
const MAX_LEADS = 2_000;

interface Clause {
  /** What follows FROM: the tables and the conditions. */
  source: string;
  /** The column by which that source is already sorted. */
  order: string;
  values: Values;
}

/** An FTS5 query for rows that hold the words' trigrams, or undefined if every word is too short to have any. */
function trigramQuery(words: string[]): string | undefined {
  const trigramsOf = (characters: string[]): string[] =>
    characters.slice(2).map((_, start) => characters.slice(start, start + 3).join(''));
  const all = [...new Set(words.flatMap((word) => trigramsOf([...word])))];
  const step = Math.ceil(all.length / MAX_TRIGRAMS);
  const chosen = all.filter((_, index) => (all.length - 1 - index) % step === 0);
  return chosen.map((trigram) => `"${trigram.replaceAll('"', '""')}"`).join(' AND ') || undefined;
}

/** For a text shorter than a trigram: as JSON, the rows with a trigram that starts with it, if they are few. */
function leadsTo(db: Database, text: string): string | undefined {
  const leads = db.all<{ doc: number }>(
    `SELECT doc FROM trigram_rows WHERE term >= :text AND term <= :last LIMIT ${MAX_LEADS}`,
    { text, last: text + '\u{10FFFF}'.repeat(2) },
  );
  return leads.length < MAX_LEADS ? JSON.stringify(leads.map(({ doc }) => doc)) : undefined;
}

export function isJustRead(justRead: string[] | undefined): string {
  return justRead?.length ? `seq IN (${seqsOf(':justRead')})` : 'false';
}

export function clauseOf(db: Database, filter: Filter): Clause {
  const { unread, justRead, waiting, snoozed, project, source, severity, thread, search } = filter;
  const words = wordsOf(search);
  // What waits and one thread are so few rows that reading them all is quicker than the search index.
  const usesIndex = words.length > 0 && !waiting && thread === undefined && unindexedFrom(db) === undefined;
  const [longest] = usesIndex ? words : [];
  const match = longest && trigramQuery(words);
  const leads = longest && !match ? leadsTo(db, longest) : undefined;
  const conditions = [
    match && 'trigrams MATCH :match',
    leads && 'seq IN (SELECT value FROM json_each(:leads))',
    unread &&
      (justRead?.length
        ? `seq IN (SELECT seq FROM notifications WHERE read = 0 UNION ALL ${seqsOf(':justRead')})`
        : 'read = 0'),
    waiting !== undefined && `waiting = ${Number(waiting)}`,
    snoozed !== undefined && `snoozed_until IS ${snoozed ? 'NOT NULL' : 'NULL'}`,
    project !== undefined && 'project = :project',
    source && 'source = :source',
    severity && 'severity = :severity',
    thread !== undefined && 'thread = :thread',
    ...words.map((_, index) => `instr(notifications.haystack, :word${index})`),
  ].filter(Boolean);
  const tables = match ? 'trigrams CROSS JOIN notifications ON seq = trigrams.rowid' : 'notifications';
  const given = Object.entries({
    match,
    leads,
    ...Object.fromEntries(words.map((word, index) => [`word${index}`, word])),
    thread,
    project,
    source,
    severity,
    justRead: JSON.stringify(justRead),
  });
  return {
    source: `${tables} WHERE ${conditions.join(' AND ') || 'true'}`,
    order: match ? 'trigrams.rowid' : 'seq',
    values: Object.fromEntries(given.filter(([, value]) => value !== undefined)) as Values,
  };
}

function seqsOf(ids: string): string {
  return `SELECT seq FROM notifications WHERE id IN (SELECT value FROM json_each(${ids}))`;
}

/** The seqs of these notifications and, with a filter, of the earlier ones that its list folds into them. */
function seqsWithHistory(db: Database, ids: string[], foldedUnder: Filter | undefined): string {
  const named = db.all<Pick<Row, 'seq' | 'thread' | 'waiting'>>(
    'SELECT seq, thread, waiting FROM notifications WHERE id IN (SELECT value FROM json_each(:ids))',
    { ids: JSON.stringify(ids) },
  );
  const seqs = named.flatMap(({ seq, thread, waiting }) => {
    if (!foldedUnder || foldedUnder.waiting || thread === null || waiting) return [seq];
    const { source, values } = clauseOf(db, { ...foldedUnder, thread, unread: undefined, waiting: false });
    const earlier = db.all<{ seq: number }>(`SELECT seq FROM ${source} AND seq < :seq`, { ...values, seq });
    return [seq, ...earlier.map((row) => row.seq)];
  });
  return JSON.stringify(seqs);
}

/** Gives the selected rows that meet the condition a slice at a time: the newest of those below `seq`. */
export function slicerOf(
  db: Database,
  selection: Selection,
  { condition, values, limit }: { condition: string; values: Values; limit: number },
): (seq: number) => number[] {
  const seqs = (sql: string, more: Values): number[] =>
    db.all<{ seq: number }>(sql, { ...values, ...more }).map((row) => row.seq);
  if ('ids' in selection) {
    // Once, since the first slice may delete the row that stands for the rest of its thread.
    const all = seqs(
      `SELECT seq FROM notifications WHERE seq IN (SELECT value FROM json_each(:seqs)) AND ${condition} ORDER BY seq DESC`,
      { seqs: seqsWithHistory(db, selection.ids, selection.foldedUnder) },
    );
    return (below) => all.filter((seq) => seq < below).slice(0, limit);
  }
  return (below) => {
    const { source, order, values: own } = clauseOf(db, selection.filter);
    const sql = `SELECT seq FROM ${source} AND ${condition} AND ${order} < :below ORDER BY ${order} DESC LIMIT ${limit}`;
    return seqs(sql, { ...own, below });
  };
}

export function countRows(db: Database, filter: Filter): number {
  // Few are snoozed, and an index can count those and the whole without reading a row.
  if (filter.snoozed === false && !filter.search) {
    return countRows(db, { ...filter, snoozed: undefined }) - countRows(db, { ...filter, snoozed: true });
  }
  const { source, values } = clauseOf(db, filter);
  const indexed =
    filter.snoozed && !filter.search ? source.replace('notifications', '$& INDEXED BY snoozed') : source;
  return db.value<number>(`SELECT count(*) FROM ${indexed}`, values) ?? 0;
}

export function listRows(db: Database, { limit, offset, waitingFirst, ...filter }: Query): Row[] {
  if (waitingFirst && filter.waiting === undefined) {
    const waiting = listRows(db, { ...filter, waiting: true, limit, offset });
    const passed = Math.max(0, offset - countRows(db, { ...filter, waiting: true }));
    return [
      ...waiting,
      ...listRows(db, { ...filter, waiting: false, limit: limit - waiting.length, offset: passed }),
    ];
  }
  const { source, order, values } = clauseOf(db, filter);
  return db.all(`SELECT notifications.* FROM ${source} ORDER BY ${order} DESC LIMIT :limit OFFSET :offset`, {
    ...values,
    limit,
    offset,
  });
}

export function rowByKey(db: Database, key: string): Row | undefined {
  return db.get(
    'SELECT * FROM notifications WHERE id = (SELECT notification_id FROM event_keys WHERE key = :key)',
    { key },
  );
}

/** The id that a spooled `send` printed leads to whatever its event was folded into. */
export function rowById(db: Database, id: string): Row | undefined {
  return db.get('SELECT * FROM notifications WHERE id = :id', { id }) ?? rowByKey(db, SEND_KEY + id);
}
