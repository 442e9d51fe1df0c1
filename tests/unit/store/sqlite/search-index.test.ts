import { DatabaseSync } from 'node:sqlite';
import { expect, test } from 'vitest';
import { aMessage } from '../../../support/events';
import { finish, openInbox } from './open';

const many = (word: string, length: number) => Array.from({ length }, (_, n) => aMessage(`${word} ${n}`));

function indexedRows(file: string) {
  const db = new DatabaseSync(file, { readOnly: true });
  const { rows } = db.prepare('SELECT count(DISTINCT doc) AS rows FROM trigram_rows').get()!;
  expect(db.prepare('PRAGMA integrity_check').all()).toEqual([{ integrity_check: 'ok' }]);
  db.close();
  return rows;
}

test('the index sheds deleted rows once they are most of it, and search is right at every step and restart', () => {
  let { inbox, file } = openInbox();
  inbox.commit([...many('kept', 1_100), ...many('gone', 700), ...many('lost', 700)]);
  const counted = () => ['kept', 'gone', 'ke', 'new'].map((search) => inbox.count({ search }));

  finish(inbox.edits.remove({ filter: { search: 'gone' } }));
  expect(inbox.renewIndex()).toBe(false);
  finish(inbox.edits.remove({ filter: { search: 'lost' } }));
  let added = 0;
  while (inbox.renewIndex()) {
    inbox.commit([aMessage(`new ${added++}`)]);
    inbox.close();
    ({ inbox, file } = openInbox(file));
    expect(counted()).toEqual([1_100, 0, 1_100, added]);
  }
  expect(added).toBeGreaterThan(5);
  expect(indexedRows(file)).toBe(1_100 + added);
});

test.each([false, true])(
  'what Undo brings back is found once (index made anew meanwhile: %s)',
  (isRenewed) => {
    const { inbox, titles } = openInbox();
    inbox.commit([aMessage('stays'), ...many('back', 2)]);
    const token = finish(inbox.edits.remove({ filter: { search: 'back' } }));
    while (isRenewed && inbox.renewIndex());
    Array.from(inbox.edits.undo(token));

    expect([titles({ search: 'back' }), titles({ search: 'ba' })]).toEqual(
      Array(2).fill(['back 1', 'back 0']),
    );
  },
);
