import type { Database } from './database';
import { RECENT_RUNS } from './jobs';

/** No source delivers an event again after this long. */
const REMEMBER_MS = 90 * 86_400_000;
/** So that one turn of the event loop stays short. */
const ROWS_PER_TURN = 2_000;
const REMOVED_PER_COMMIT = 500;

/** Removes some of what is over the limit: read before unread, oldest first, never what waits or is snoozed. */
export function trimNotifications(db: Database, limit: number): number {
  const excess = Math.min(REMOVED_PER_COMMIT, (db.value<number>('SELECT total FROM counts') ?? 0) - limit);
  if (excess <= 0) return 0;
  const removeOldest = (read: number, count: number): number =>
    db.run(
      `DELETE FROM notifications WHERE seq IN (
         SELECT seq FROM notifications WHERE read = ${read} AND +waiting = 0 AND +snoozed_until IS NULL ORDER BY seq LIMIT :count)`,
      { count },
    );
  return db.transaction(() => {
    const removed = removeOldest(1, excess);
    return removed + removeOldest(0, excess - removed);
  });
}

/** Removes old keys, sessions and job records that nothing refers to any more. Each step is short. */
export function* forgetOld(db: Database, now: number): Generator<void> {
  const before = now - REMEMBER_MS;
  for (let from: string | undefined = ''; from !== undefined; yield) {
    const to: string | undefined = db.value<string>(
      `SELECT key FROM event_keys WHERE key >= :from ORDER BY key LIMIT 1 OFFSET ${ROWS_PER_TURN}`,
      { from },
    );
    db.run(
      `DELETE FROM event_keys WHERE key >= :from AND key <= coalesce(:to, (SELECT max(key) FROM event_keys))
       AND seen_at < :before AND NOT EXISTS (SELECT 1 FROM notifications WHERE id = notification_id)`,
      { from, to: to ?? null, before },
    );
    from = to;
  }
  db.run(`DELETE FROM sessions WHERE since < :before AND state <> 'waiting'`, { before });
  db.run(
    `DELETE FROM jobs WHERE id IN (
       SELECT id FROM (
         SELECT id, ended_at, row_number() OVER (PARTITION BY daemon, workspace, label ORDER BY started_at DESC) AS age FROM jobs
       ) AS run WHERE ended_at < :before AND age > ${RECENT_RUNS}
       AND NOT EXISTS (SELECT 1 FROM notifications WHERE job_id = run.id))`,
    { before },
  );
}
