import { expect, test } from 'vitest';
import type { Edit, Edits } from '../../../../electron/store/sqlite/edits';
import { aMessage, anAgentEvent } from '../../../support/events';
import { finish, openInbox } from './open';

const all = { filter: {} };

test.each<[string, (edits: Edits) => Edit]>([
  ['read', (edits) => edits.markRead(all, true)],
  ['unread', (edits) => edits.markRead(all, false)],
  ['delete', (edits) => edits.remove({ filter: { search: 'second' } })],
  ['snooze', (edits) => edits.snooze(all, Date.now() + 1_000)],
  ['dismiss', (edits) => edits.dismiss(all)],
])('Undo takes back a bulk %s exactly', (_, edit) => {
  const { inbox, list, titles } = openInbox();
  inbox.commit([aMessage('first', { read: true }), aMessage('second'), anAgentEvent('question')]);
  const before = list();

  const token = finish(edit(inbox.edits));
  expect(list()).not.toEqual(before);
  Array.from(inbox.edits.undo(token));
  expect(list()).toEqual(before);
  expect(titles({ search: 'second' })).toEqual(['second']);
  expect(() => inbox.edits.undo(token)).toThrow('can no longer be undone');
});

test('a snoozed one is not counted, and comes back unread', () => {
  const { inbox } = openInbox();
  inbox.commit([aMessage('later', { severity: 'error' })]);
  finish(inbox.edits.snooze(all, 5_000));
  expect(inbox.counts()).toEqual({ unread: 0, waiting: 0, failed: 0 });
  finish(inbox.edits.markRead(all, true));

  expect([inbox.nextSnoozeEnd(), inbox.endSnoozes(4_999)]).toEqual([5_000, []]);
  expect(inbox.endSnoozes(5_000)).toMatchObject([{ notification: { title: 'later', read: false } }]);
  expect(inbox.counts()).toEqual({ unread: 1, waiting: 0, failed: 1 });
});

test('retention removes read things first, then the oldest, and never what waits', () => {
  const { inbox, titles } = openInbox();
  inbox.commit([
    anAgentEvent('question'),
    aMessage('old'),
    aMessage('new'),
    aMessage('read', { read: true }),
  ]);
  const trimmedTo = (limit: number) => (inbox.trim(limit), titles());
  const waiting = 'billing-svc: Claude Code is waiting on you';

  expect(trimmedTo(3)).toEqual(['new', 'old', waiting]);
  expect(trimmedTo(2)).toEqual(['new', waiting]);
  expect(trimmedTo(0)).toEqual([waiting]);
});

test('an old key is forgotten only once its notification has gone', () => {
  const { inbox } = openInbox();
  inbox.commit([aMessage('kept', { key: 'kept' }), aMessage('gone', { key: 'gone' })]);
  finish(inbox.edits.remove({ filter: { search: 'gone' } }));
  Array.from(inbox.forgetOld());
  expect(inbox.hasSeen('gone')).toBe(true);
  Array.from(inbox.forgetOld(Date.now() + 91 * 86_400_000));
  expect([inbox.hasSeen('kept'), inbox.hasSeen('gone')]).toEqual([true, false]);
});

test.each<[string, (edits: Edits) => Edit]>([
  ['read', (edits) => edits.markRead(all, true)],
  ['delete', (edits) => edits.remove(all)],
  ['snooze', (edits) => edits.snooze(all, Date.now() + 60_000)],
  ['dismiss', (edits) => edits.dismiss(all)],
])('Undo of a %s does not bring back a wait that was answered since', (_, edit) => {
  const { inbox, list } = openInbox();
  inbox.commit([anAgentEvent('approval')]);
  const token = finish(edit(inbox.edits));
  inbox.commit([anAgentEvent('answered')]);
  Array.from(inbox.edits.undo(token));
  expect([list(), inbox.counts()]).toMatchObject([
    [{ waiting: false, read: true }],
    { waiting: 0, unread: 0 },
  ]);
});

test('a large edit comes in slices, spares what arrives meanwhile, and is undone whole', () => {
  const { inbox } = openInbox();
  inbox.commit(Array.from({ length: 1_200 }, (_, index) => aMessage(`n${index}`)));
  const { token, slices } = inbox.edits.markRead(all, true);
  const sizes = Array.from(
    slices,
    (ids, index) => (inbox.commit([aMessage(`meanwhile ${index}`)]), ids.length),
  );
  expect([sizes, inbox.counts().unread]).toEqual([[500, 500, 200], 3]);
  Array.from(inbox.edits.undo(token));
  expect(inbox.counts().unread).toBe(1_203);
});

test('Undo comes in slices, and a second one waits for the rows that the first brings back', () => {
  const { inbox } = openInbox();
  inbox.commit(
    Array.from({ length: 1_200 }, (_, index) => aMessage(index < 5 ? `old ${index}` : `n${index}`)),
  );
  const marked = finish(inbox.edits.markRead({ filter: { search: 'old' } }, true));
  const first = inbox.edits.undo(finish(inbox.edits.remove(all)));
  first.next();
  expect(inbox.count({})).toBe(500);

  expect(Array.from(inbox.edits.undo(marked), () => inbox.counts().unread)).toEqual([1_000, 1_195, 1_200]);
  expect([first.next().done, inbox.count({ search: 'old' })]).toEqual([true, 5]);
});

test('a quit in the middle of an Undo loses nothing', () => {
  const { inbox, file } = openInbox();
  inbox.commit(Array.from({ length: 1_000 }, (_, index) => aMessage(`n${index}`)));
  const slices = inbox.edits.undo(finish(inbox.edits.remove(all)));
  slices.next();
  inbox.close();

  expect([slices.next().done, openInbox(file).inbox.count({})]).toEqual([true, 1_000]);
});

test('what an edit kept is freed in slices once it is too old to undo', () => {
  const { inbox } = openInbox();
  inbox.commit(Array.from({ length: 1_201 }, (_, index) => aMessage(index ? `gone ${index}` : 'stays')));
  const token = finish(inbox.edits.remove({ filter: { search: 'gone' } }));
  for (let edit = 0; edit < 100; edit++) finish(inbox.edits.markRead(all, edit % 2 === 0));

  expect(() => inbox.edits.undo(token)).toThrow('can no longer be undone');
  expect(Array.from({ length: 4 }, () => inbox.edits.dropExpired())).toEqual([true, true, true, false]);
});

test('opening many rows does not push a deletion out of reach of Undo', () => {
  const { inbox, titles } = openInbox();
  const [first, ...others] = inbox.commit(Array.from({ length: 150 }, (_, index) => aMessage(`n${index}`)));
  const token = finish(inbox.edits.remove({ ids: [first.id!] }));
  for (const { id } of others) finish(inbox.edits.markRead({ ids: [id!] }, true));
  Array.from(inbox.edits.undo(token));
  expect(titles({ unread: true })).toEqual(['n0']);
});
