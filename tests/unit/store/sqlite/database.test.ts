import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { Database } from '../../../../electron/store/sqlite/database';
import { MIGRATIONS } from '../../../../electron/store/sqlite/migrations';
import { Notification } from '../../../../shared/notification';
import { Session } from '../../../../shared/session';
import { aMessage, anAgentEvent } from '../../../support/events';
import { openInbox, scratchFile } from './open';

const keptAside = (file: string) =>
  readdirSync(path.dirname(file)).filter((name) => /^inbox\.db\.corrupt-\d+$/.test(name));

function filled() {
  const { inbox, file } = openInbox();
  inbox.commit(Array.from({ length: 300 }, (_, index) => aMessage(`n${index}`, { body: 'x'.repeat(200) })));
  inbox.close();
  return file;
}

test('a database of format 1 opens whole', () => {
  const file = scratchFile();
  writeFileSync(file, gunzipSync(readFileSync('tests/fixtures/formats/v1/inbox.db.gz')));
  const { inbox, list, titles, problems } = openInbox(file);

  expect(problems).toEqual([]);
  expect(list()).toMatchObject([
    { title: 'billing-svc: Claude Code is waiting on you', body: 'Which region?', waiting: true },
    { title: 'billing-svc: test failed (5m 12s)', jobId: 'job-1', problems: [{ file: 'src/a.ts', line: 3 }] },
    { id: 'first', title: 'Deployed', body: '構築 done', tag: 'deploy', count: 2, read: true },
  ]);
  expect(list().map(({ kind, headline }) => [kind, headline])).toEqual([
    ['agent.question', 'Claude Code is waiting on you'],
    ['job.failed', 'test failed (5m 12s)'],
    ['message', undefined],
  ]);
  expect(list().map((each) => Notification.parse(each))).toEqual(list());
  expect(inbox.counts()).toEqual({ unread: 2, waiting: 1, failed: 1 });
  const [session] = inbox.liveSessions().map((each) => Session.parse(each));
  inbox.commit([anAgentEvent('back', { agent: session.agent, session: session.id })]);
  expect([session.state, session.project, inbox.counts().waiting]).toEqual(['waiting', 'billing-svc', 0]);
  expect(titles({ search: '構築 d' })).toEqual(['Deployed']);
  expect([inbox.job('job-1')?.exitCode, inbox.hasSeen('job:job-1:ended')]).toEqual([1, true]);
});

test('a database of format 3 opens whole', () => {
  const file = scratchFile();
  writeFileSync(file, gunzipSync(readFileSync('tests/fixtures/formats/v3/inbox.db.gz')));
  const { inbox, problems } = openInbox(file);

  expect(problems).toEqual([]);
  expect(inbox.folded({}).rows({ offset: 0, limit: 10 })).toMatchObject([
    { kind: 'agent.question', waiting: true, repeats: 1 },
    { kind: 'job.failed', label: 'test', repeats: 2 },
    { title: 'Deployed', repeats: 1 },
  ]);
});

test('a database of format 3 opens with its sessions and requests', () => {
  const file = scratchFile();
  writeFileSync(file, gunzipSync(readFileSync('tests/fixtures/formats/v3/sessions.db.gz')));
  const { inbox, list } = openInbox(file);

  expect(list().map((each) => Notification.parse(each))).toMatchObject([
    { kind: 'agent.approval', requestId: 'r1', waiting: true, branch: 'fix' },
    { kind: 'agent.finished', message: '**Done**' },
    { kind: 'job.failed', jobId: 'job-1' },
    { kind: 'message', tag: 'deploy' },
  ]);
  expect([inbox.liveSessions(), inbox.openRequests()]).toMatchObject([
    [{ process: { pid: 4242 } }],
    [{ id: 'r1' }],
  ]);
});

test('a database of format 4 that was left with its search index half made opens whole', () => {
  const file = scratchFile();
  writeFileSync(file, gunzipSync(readFileSync('tests/fixtures/formats/v4/inbox.db.gz')));
  const { inbox, titles } = openInbox(file);

  expect([titles().length, titles({ search: 'deployed' })]).toEqual([4, ['Deployed']]);
  while (inbox.renewIndex());
  expect([titles({ search: 'deployed' }), titles({ search: 'gone' })]).toEqual([['Deployed'], []]);
});

test('a migration keeps the rows, and one that fails changes nothing', () => {
  const file = filled();
  const open = (step: string) => new Database(file, () => {}, [...MIGRATIONS, step]);
  expect(() => open('DELETE FROM notifications; nonsense')).toThrow('cannot be opened');

  const db = open('ALTER TABLE notifications ADD COLUMN pinned INTEGER DEFAULT 7');
  expect([db.value('PRAGMA user_version'), db.value('SELECT sum(pinned) FROM notifications')]).toEqual([
    MIGRATIONS.length + 1,
    2_100,
  ]);
  db.close();
});

test('a database from a newer version is refused and left untouched', () => {
  const file = filled();
  const newer = new DatabaseSync(file);
  newer.exec('PRAGMA user_version = 99');
  newer.close();
  const bytes = readFileSync(file);

  expect(() => openInbox(file)).toThrow(/inbox\.db was written by a newer AIDE Notify \(format 99\)/);
  expect(readFileSync(file).equals(bytes)).toBe(true);
});

test.each<[string, (bytes: Buffer) => Buffer]>([
  ['is not a database', () => Buffer.from('not a database'.repeat(100))],
  ['is cut short', (bytes) => bytes.subarray(0, 9_000)],
  ['is overwritten past its first page', (bytes) => bytes.fill(0xa5, 4_096)],
])('a file that %s is set aside, and an empty one takes its place', (_, damage) => {
  const file = filled();
  const bytes = damage(readFileSync(file));
  writeFileSync(file, bytes);
  const { inbox, titles, problems } = openInbox(file);
  inbox.commit([aMessage('after')]);

  const [kept] = keptAside(file);
  expect(problems).toEqual([expect.stringContaining(kept)]);
  expect(readFileSync(path.join(path.dirname(file), kept)).equals(bytes)).toBe(true);
  expect(titles()).toEqual(['after']);
});

test('damage that shows only later costs no call', () => {
  const file = filled();
  const bytes = readFileSync(file);
  const page = Math.floor(bytes.indexOf('"title":"n150"') / 4_096) * 4_096;
  writeFileSync(file, bytes.fill(0xa5, page, page + 4_096));
  const { titles, problems } = openInbox(file);

  expect([titles({ limit: 300 }), problems.length, keptAside(file).length]).toEqual([[], 1, 1]);
});

test.each(['its content', 'a page'])('damage to the search index, in %s, loses nothing', (where) => {
  const file = filled();
  const db = new DatabaseSync(file, { defensive: false });
  const { pageno } = db
    .prepare(`SELECT pageno FROM dbstat WHERE name = 'trigrams_data' AND pagetype = 'leaf'`)
    .get()!;
  if (where === 'its content') db.exec(`UPDATE trigrams_data SET block = x'ffffffffffff' WHERE id > 1`);
  db.close();
  const start = (Number(pageno) - 1) * 4_096;
  if (where === 'a page') writeFileSync(file, readFileSync(file).fill(0xa5, start, start + 4_096));
  const { inbox, titles, problems } = openInbox(file);

  expect(titles({ search: 'n299' })).toEqual(['n299']);
  expect([inbox.counts().unread, problems]).toEqual([300, [expect.stringContaining('Nothing was lost')]]);
});
