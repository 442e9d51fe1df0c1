import type { Kind, Notification, Severity, Source } from '../../../shared/notification';
import type { Arrival, Circumstances } from '../../core/arrival';
import type { Content } from '../../core/draft';
import { haystackOf } from '../search';

export interface Row {
  seq: number;
  id: string;
  created_at: number;
  kind: Kind;
  severity: Severity;
  source: Source;
  read: number;
  waiting: number;
  count: number;
  snoozed_until: number | null;
  toast: number;
  reason: string;
  undecided: string | null;
  project: string | null;
  tag: string | null;
  job_id: string | null;
  daemon: string | null;
  thread: string | null;
  haystack: string;
  content: string;
}

/** What the `content` column holds: all that has no column of its own to be read from. */
export function contentOf(notification: Notification): string {
  const { id, kind, thread, createdAt, read, count, waiting, delivery, snoozedUntil, ...content } =
    notification;
  return JSON.stringify(content);
}

export function toRow(seq: number, notification: Notification, circumstances: Circumstances): Row {
  const { id, kind, severity, source, count, delivery, project, tag, jobId, daemon, thread } = notification;
  return {
    seq,
    id,
    created_at: notification.createdAt,
    kind,
    severity,
    source,
    read: Number(notification.read),
    waiting: Number(notification.waiting),
    count,
    snoozed_until: null,
    toast: Number(delivery.toast),
    reason: delivery.reason,
    undecided: JSON.stringify(circumstances),
    project: project ?? null,
    tag: tag ?? null,
    job_id: jobId ?? null,
    daemon: daemon ?? null,
    thread: thread ?? null,
    haystack: haystackOf(notification),
    content: contentOf(notification),
  };
}

export function toNotification(row: Row): Notification {
  return {
    id: row.id,
    kind: row.kind,
    ...(JSON.parse(row.content) as Omit<Content, 'kind' | 'thread'>),
    ...(row.thread !== null && { thread: row.thread }),
    createdAt: row.created_at,
    read: row.read === 1,
    count: row.count,
    waiting: row.waiting === 1,
    delivery: { toast: row.toast === 1, reason: row.reason },
    ...(row.snoozed_until !== null && { snoozedUntil: row.snoozed_until }),
  };
}

export function toArrival(row: Row): Arrival {
  return { notification: toNotification(row), ...(JSON.parse(row.undecided ?? '{}') as Circumstances) };
}

export const COLUMNS =
  'seq, id, created_at, kind, severity, source, read, waiting, count, snoozed_until, toast, reason, undecided, ' +
  'project, tag, job_id, daemon, thread, haystack, content';

export const INSERT_ROW = `INSERT INTO notifications (${COLUMNS}) VALUES (${COLUMNS.replace(/\w+/g, ':$&')})`;

/** The padding lets the last two characters start a trigram too. */
export const INDEX_ALL_ROWS = `INSERT INTO trigrams (rowid, haystack) SELECT seq, haystack || '  ' FROM notifications`;
