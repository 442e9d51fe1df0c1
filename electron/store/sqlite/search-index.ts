// The index only narrows a search, so it may keep rows that were deleted. Taking them out one by one would
// rewrite whole segments, which stalls the app for as long as the commonest trigram's list takes to copy.
import type { Database } from './database';
import { INDEX_ALL_ROWS } from './row';

/** So that one turn of the event loop stays short. */
const ROWS_PER_COMMIT = 500;
/** The tables in which FTS5 keeps the bulk of the index, and how many rows of each make a few megabytes. */
const BULK = { trigrams_data: 1_000, trigrams_docsize: 20_000 };
/** FTS5's records up to this id describe the rest. */
const STRUCTURE_ID = 10;
/** As `unindexed_from`, it says that the old index is partly gone, and can be neither read nor added to. */
const EMPTYING = Number.MIN_SAFE_INTEGER;

/** It is one statement, since FTS5 writes out its buffer at each, which row by row is several times slower. */
export function indexRows(db: Database, seqs: number[]): void {
  if (seqs.length === 0 || unindexedFrom(db) === EMPTYING) return;
  db.run(`${INDEX_ALL_ROWS} WHERE seq IN (SELECT value FROM json_each(:seqs)) ORDER BY seq`, {
    seqs: JSON.stringify(seqs),
  });
}

/** While the index is being made anew, the seq from which it has rows still to take in. */
export function unindexedFrom(db: Database): number | undefined {
  return db.value<number>('SELECT unindexed_from FROM search_index');
}

/** Makes the index anew once most of it is of deleted rows, a step at each call. Returns whether it took one. */
export function renewIndex(db: Database): boolean {
  const from = unindexedFrom(db);
  if (from === EMPTYING) db.transaction(() => emptySome(db));
  else if (from !== undefined) db.transaction(() => indexSome(db, from));
  else if (db.value('SELECT deleted > total FROM search_index, counts'))
    db.run('UPDATE search_index SET unindexed_from = :from', { from: EMPTYING });
  else return false;
  return true;
}

/** FTS5 alone would free it all in one statement, which reads every page of it. */
function emptySome(db: Database): void {
  for (const [table, rows] of Object.entries(BULK)) {
    const sql = `DELETE FROM ${table} WHERE id IN (SELECT id FROM ${table} WHERE id > ${STRUCTURE_ID} LIMIT ${rows})`;
    if (db.runOnShadowTable(sql) > 0) return;
  }
  db.run(`INSERT INTO trigrams (trigrams) VALUES ('delete-all')`);
  db.run('UPDATE search_index SET deleted = 0, unindexed_from = (SELECT min(seq) FROM notifications)');
}

function indexSome(db: Database, from: number): void {
  const seqs = db
    .all<{ seq: number }>(
      `SELECT seq FROM notifications WHERE seq >= :from ORDER BY seq LIMIT ${ROWS_PER_COMMIT + 1}`,
      { from },
    )
    .map(({ seq }) => seq);
  indexRows(db, seqs.slice(0, ROWS_PER_COMMIT));
  db.run('UPDATE search_index SET unindexed_from = :next', { next: seqs[ROWS_PER_COMMIT] ?? null });
}
