import type { Reply } from '../../../shared/api';
import type { ActiveJob, Run } from '../../../shared/api/inbox';
import type { KnownJob } from '../../../shared/job';
import type { Database } from './database';

const ACTIVE = `status IN ('waiting', 'running')`;
export const RECENT_RUNS = 20;
const USUAL_OF_RUNS = 5;

export function storeJob(db: Database, job: KnownJob): void {
  db.run(
    `INSERT INTO jobs VALUES (:id, :daemon, :workspace, :label, :status, :startedAt, :endedAt, :record)
     ON CONFLICT DO UPDATE SET
       status = excluded.status, started_at = excluded.started_at, ended_at = excluded.ended_at, record = excluded.record`,
    {
      id: job.id,
      daemon: job.daemon ?? '',
      workspace: job.workspace,
      label: job.label,
      status: job.status,
      startedAt: Math.round(job.startedAt),
      endedAt: job.endedAt === null ? null : Math.round(job.endedAt),
      record: JSON.stringify(job),
    },
  );
}

/** A job's dependencies, in the order in which they first became known. */
export function stepsOf(db: Database, parentId: string): KnownJob[] {
  return db.records(`SELECT record FROM jobs WHERE record ->> 'parentId' = :parentId ORDER BY rowid`, {
    parentId,
  });
}

export function findJob(db: Database, id: string): KnownJob | undefined {
  return db.records<KnownJob>('SELECT record FROM jobs WHERE id = :id', { id })[0];
}

export function activeJobs(db: Database): ActiveJob[] {
  return db
    .records<KnownJob>(`SELECT record FROM jobs WHERE ${ACTIVE} ORDER BY started_at`)
    .map((job) => ({ ...job, usualMs: usualDuration(db, job) }));
}

/** The median of its last passes. A failure often ends early, and says little about the whole. */
function usualDuration(db: Database, { daemon = '', workspace, label }: KnownJob): number | null {
  const durations = db
    .all<{ ms: number }>(
      `SELECT ended_at - started_at AS ms FROM jobs
       WHERE daemon = :daemon AND workspace = :workspace AND label = :label AND status = 'passed'
       ORDER BY started_at DESC LIMIT ${USUAL_OF_RUNS}`,
      { daemon, workspace, label },
    )
    .map(({ ms }) => ms)
    .sort((a, b) => a - b);
  return durations[Math.floor(durations.length / 2)] ?? null;
}

export function recentRuns(db: Database, workspace: string, daemon = ''): Reply<'recentRuns'> {
  const rows = db.all<Run & { label: string }>(
    `SELECT label, id AS jobId, status, started_at AS startedAt, ended_at - started_at AS durationMs FROM (
       SELECT label, id, status, started_at, ended_at, row_number() OVER (PARTITION BY label ORDER BY started_at DESC) AS age
       FROM jobs WHERE daemon = :daemon AND workspace = :workspace AND ended_at IS NOT NULL
     ) WHERE age <= ${RECENT_RUNS} ORDER BY started_at`,
    { daemon, workspace },
  );
  const byLabel = new Map<string, Run[]>();
  for (const { label, ...run } of rows) byLabel.set(label, [...(byLabel.get(label) ?? []), run]);
  return [...byLabel].map(([label, runs]) => ({ label, runs }));
}
