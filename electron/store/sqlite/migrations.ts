/**
 * Step N takes the database from format N to N + 1, and commits together with its `user_version`.
 * A released step never changes.
 */
export const MIGRATIONS = [
  `
  CREATE TABLE notifications (
    -- The time in ms times 1,000, plus a count: the table itself is then in the order of the list.
    seq INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    created_at INTEGER NOT NULL,
    -- When it last happened, if others were folded into it.
    last_at INTEGER NOT NULL,
    severity TEXT NOT NULL,
    source TEXT NOT NULL,
    read INTEGER NOT NULL,
    waiting INTEGER NOT NULL,
    count INTEGER NOT NULL,
    snoozed_until INTEGER,
    toast INTEGER NOT NULL,
    reason TEXT NOT NULL,
    -- The circumstances as JSON, kept until attention has decided.
    undecided TEXT,
    project TEXT,
    tag TEXT,
    job_id TEXT,
    daemon TEXT,
    -- One task's runs, or one agent's session.
    thread TEXT,
    prompt TEXT,
    haystack TEXT NOT NULL,
    -- JSON of the fields that no query looks at.
    content TEXT NOT NULL
  ) STRICT;
  CREATE INDEX unread ON notifications (seq) WHERE read = 0;
  CREATE INDEX unread_failures ON notifications (snoozed_until) WHERE read = 0 AND severity = 'error';
  CREATE INDEX waiting ON notifications (seq) WHERE waiting = 1;
  CREATE INDEX snoozed ON notifications (snoozed_until) WHERE snoozed_until IS NOT NULL;
  CREATE INDEX undecided ON notifications (seq) WHERE undecided IS NOT NULL;
  CREATE INDEX by_project ON notifications (project) WHERE project IS NOT NULL;
  CREATE INDEX by_tag ON notifications (tag) WHERE tag IS NOT NULL;
  CREATE INDEX by_job ON notifications (job_id) WHERE job_id IS NOT NULL;
  CREATE INDEX by_thread ON notifications (thread) WHERE thread IS NOT NULL;

  -- Which rows hold which three characters. It only narrows a search; haystack decides.
  CREATE VIRTUAL TABLE trigrams USING fts5 (
    haystack, content = '', contentless_delete = 1, detail = none, tokenize = 'trigram case_sensitive 1'
  );
  -- Each commit adds a segment. Merging eight at a time, not four, rewrites each row less often.
  INSERT INTO trigrams (trigrams, rank) VALUES ('automerge', 8);
  CREATE VIRTUAL TABLE trigram_rows USING fts5vocab (trigrams, instance);
  CREATE TRIGGER unindex AFTER DELETE ON notifications BEGIN
    DELETE FROM trigrams WHERE rowid = old.seq;
  END;

  CREATE TABLE event_keys (
    key TEXT PRIMARY KEY,
    notification_id TEXT,
    seen_at INTEGER NOT NULL
  ) STRICT, WITHOUT ROWID;

  CREATE TABLE jobs (
    id TEXT PRIMARY KEY,
    daemon TEXT NOT NULL,
    workspace TEXT NOT NULL,
    label TEXT NOT NULL,
    status TEXT NOT NULL,
    started_at INTEGER NOT NULL,
    ended_at INTEGER,
    record TEXT NOT NULL
  ) STRICT;
  CREATE INDEX runs ON jobs (daemon, workspace, label, started_at);
  CREATE INDEX active_jobs ON jobs (started_at) WHERE status IN ('waiting', 'running');
  `,
  `
  ALTER TABLE notifications ADD COLUMN kind TEXT NOT NULL DEFAULT 'message';

  -- Format 1 kept no kind, so this is the one place that tells it from a severity or a title.
  UPDATE notifications SET kind = CASE
    WHEN source = 'shell' THEN iif(severity = 'error', 'command.failed', 'command.finished')
    WHEN source = 'agent' THEN CASE
      WHEN severity = 'success' THEN 'agent.finished'
      WHEN severity = 'error' THEN 'agent.failed'
      WHEN content ->> 'title' LIKE '% stopped on you' THEN 'agent.approval'
      ELSE 'agent.question' END
    WHEN content ->> 'durationMs' IS NULL THEN iif(severity = 'error', 'watch.broke', 'watch.fixed')
    WHEN severity = 'success' THEN 'job.passed'
    WHEN severity = 'error' THEN 'job.failed'
    WHEN severity = 'warn' THEN 'job.interrupted'
    ELSE 'job.stopped' END
  WHERE thread IS NOT NULL OR (source = 'shell' AND content ->> 'durationMs' IS NOT NULL);
  UPDATE notifications SET kind = 'hook.notice' WHERE tag GLOB 'hooks:*' AND source <> 'user';
  UPDATE notifications SET content = json_patch(content, json_object(
    'headline', iif(instr(content ->> 'title', project || ': ') = 1, substr(content ->> 'title', length(project) + 3), NULL),
    'agent', iif(source = 'agent', thread ->> 2, NULL),
    'requestId', iif(waiting, id, NULL)))
  WHERE thread IS NOT NULL;

  CREATE TABLE sessions (thread TEXT PRIMARY KEY, state TEXT NOT NULL, since INTEGER NOT NULL, record TEXT NOT NULL) STRICT;
  CREATE INDEX live_sessions ON sessions (since) WHERE state <> 'ended';
  -- Only those that are open.
  CREATE TABLE requests (
    id TEXT PRIMARY KEY,
    thread TEXT NOT NULL,
    notification_id TEXT NOT NULL,
    asked_at INTEGER NOT NULL,
    record TEXT NOT NULL
  ) STRICT;
  CREATE INDEX requests_by_thread ON requests (thread);

  -- Agents' prompts were named otherwise, so these have none, and end with their session's next answer.
  -- A patch of an empty object drops the fields that are null.
  INSERT INTO requests
  SELECT id, thread, id, created_at, json_patch('{}', json_object(
    'id', id, 'thread', thread, 'kind', substr(kind, 7), 'notificationId', id, 'askedAt', created_at))
  FROM notifications WHERE waiting = 1 AND thread IS NOT NULL ORDER BY seq;
  INSERT OR IGNORE INTO sessions
  SELECT thread, 'waiting', created_at, json_patch('{}', json_object(
    'thread', thread, 'id', thread ->> 3, 'agent', thread ->> 2, 'machine', thread ->> 1, 'daemon', daemon,
    'project', project, 'workspace', content ->> 'workspace', 'origin', content -> 'origin',
    'state', 'waiting', 'since', created_at))
  FROM notifications WHERE waiting = 1 AND thread IS NOT NULL ORDER BY seq;
  ALTER TABLE notifications DROP COLUMN prompt;
  ALTER TABLE notifications DROP COLUMN last_at;

  CREATE INDEX unsettled ON notifications (thread, kind)
    WHERE thread IS NOT NULL AND (read = 0 OR snoozed_until IS NOT NULL);
  CREATE INDEX read_first ON notifications (seq) WHERE read = 1;
  CREATE INDEX by_parent ON jobs (record ->> 'parentId') WHERE record ->> 'parentId' IS NOT NULL;

  -- Counting rows costs more as the history grows, and the tray counts at each change. What is snoozed is not unread.
  DROP INDEX unread_failures;
  CREATE TABLE counts (total INTEGER NOT NULL, unread INTEGER NOT NULL, failed INTEGER NOT NULL) STRICT;
  INSERT INTO counts SELECT count(*),
    count(*) FILTER (WHERE read = 0 AND snoozed_until IS NULL),
    count(*) FILTER (WHERE read = 0 AND snoozed_until IS NULL AND severity = 'error')
  FROM notifications;
  CREATE TRIGGER count_added AFTER INSERT ON notifications BEGIN
    UPDATE counts SET total = total + 1,
      unread = unread + (new.read = 0 AND new.snoozed_until IS NULL),
      failed = failed + (new.read = 0 AND new.snoozed_until IS NULL AND new.severity = 'error');
  END;
  CREATE TRIGGER count_removed AFTER DELETE ON notifications BEGIN
    UPDATE counts SET total = total - 1,
      unread = unread - (old.read = 0 AND old.snoozed_until IS NULL),
      failed = failed - (old.read = 0 AND old.snoozed_until IS NULL AND old.severity = 'error');
  END;
  CREATE TRIGGER count_changed AFTER UPDATE OF read, snoozed_until ON notifications BEGIN
    UPDATE counts SET
      unread = unread + (new.read = 0 AND new.snoozed_until IS NULL) - (old.read = 0 AND old.snoozed_until IS NULL),
      failed = failed + (new.severity = 'error')
        * ((new.read = 0 AND new.snoozed_until IS NULL) - (old.read = 0 AND old.snoozed_until IS NULL));
  END;
  `,
  `
  -- The window folds each thread into one row, under any filter but a search, from these two indexes alone.
  DROP INDEX by_thread;
  CREATE INDEX by_thread ON notifications (thread, seq, read, waiting, snoozed_until, project, source, severity)
    WHERE thread IS NOT NULL;
  CREATE INDEX unthreaded ON notifications (seq) WHERE thread IS NULL;
  `,
  `
  -- The search index keeps deleted rows until they outnumber the rest, and is then made anew.
  DROP TRIGGER unindex;
  CREATE TABLE search_index (deleted INTEGER NOT NULL, unindexed_from INTEGER) STRICT;
  INSERT INTO search_index VALUES (0, NULL);
  CREATE TRIGGER count_deleted AFTER DELETE ON notifications BEGIN
    UPDATE search_index SET deleted = deleted + 1;
  END;
  `,
];
