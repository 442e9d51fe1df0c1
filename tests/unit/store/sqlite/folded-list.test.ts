import fc from 'fast-check';
import { expect, test } from 'vitest';
import { aJob, aMessage, anAgentEvent } from '../../../support/events';
import { finish, openInbox } from './open';

const ALL = { offset: 0, limit: 10_000 };
let clock = Date.now();

function aRun(label: string, status = 'failed') {
  const job = aJob({ label, status, endedAt: ++clock, cause: `cause ${clock}` });
  return { kind: 'job.ended', key: job.id, at: clock, job };
}

test('any page under any filter is what folding the plain list gives', () => {
  const { inbox, list } = openInbox();
  const kinds = fc.sample(fc.nat(11), { seed: 18, numRuns: 120 });
  inbox.commit(
    kinds.map((kind, n) =>
      kind < 7
        ? aRun(`task${kind}`, n % 3 ? 'failed' : 'passed')
        : kind < 11
          ? aMessage(`news ${n}`, { project: n % 2 ? 'web' : undefined })
          : anAgentEvent('question', { requestId: `r${n}`, text: `q${n}` }),
    ),
  );
  const ids = list(ALL).map(({ id }) => id);
  finish(inbox.edits.markRead({ ids: ids.filter((_, n) => n % 5 !== 0) }, true));
  finish(inbox.edits.snooze({ ids: ids.filter((_, n) => n % 7 === 0) }, clock + 1e6));

  const filters = fc.record(
    {
      unread: fc.constant(true),
      justRead: fc.subarray(ids, { maxLength: 3 }),
      waiting: fc.boolean(),
      snoozed: fc.boolean(),
      project: fc.constantFrom('web', 'billing-svc'),
      severity: fc.constantFrom('error', 'success'),
      search: fc.constantFrom('task1', 'failed bill', 'ne', 'q 1'),
    },
    { requiredKeys: [] },
  );
  fc.assert(
    fc.property(filters, fc.nat(40), fc.integer({ min: 1, max: 20 }), (filter, offset, limit) => {
      const passing = new Set(list({ ...filter, ...ALL }).map(({ id }) => id));
      const groups = new Map();
      for (const each of list({ ...filter, ...ALL, unread: undefined, waitingFirst: true })) {
        const key = (!each.waiting && each.thread) || each.id;
        groups.set(key, [...(groups.get(key) ?? []), each]);
      }
      const expected = [...groups.values()].filter((group) => group.some(({ id }) => passing.has(id)));
      const page = expected.slice(offset, offset + limit);

      const folded = inbox.folded(filter);
      expect(folded.total).toBe(expected.length);
      expect(folded.ids({ offset, limit })).toEqual(page.map(([{ id }]) => id));
      expect(folded.rows({ offset, limit }).map(({ id, repeats, read }) => [id, repeats, read])).toEqual(
        page.map((group) => [group[0].id, group.length, group.every(({ read }) => read)]),
      );
      if (page[0]) expect(folded.offsetOf(page[0].at(-1).id)).toBe(offset);
    }),
    { seed: 18, numRuns: 300 },
  );
});

test('deleting a row takes its whole history, but no run that came after it was chosen', () => {
  const { inbox, list } = openInbox();
  inbox.commit([aRun('build'), ...Array.from({ length: 2_100 }, () => aRun('lint'))]);
  const [lint] = inbox.folded({}).rows(ALL);
  inbox.commit([aRun('lint', 'passed')]);

  const token = finish(inbox.edits.remove({ ids: [lint.id], foldedUnder: {} }));
  expect(list().map(({ label, kind }) => [label, kind])).toEqual([
    ['lint', 'job.passed'],
    ['build', 'job.failed'],
  ]);
  Array.from(inbox.edits.undo(token));
  expect(
    inbox
      .folded({})
      .rows(ALL)
      .map(({ repeats }) => repeats),
  ).toEqual([2_101, 1]);
});
