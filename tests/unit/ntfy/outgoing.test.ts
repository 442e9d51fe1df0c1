import fc from 'fast-check';
import { expect, test } from 'vitest';
import { NO_TALLY, summaryToast, tallied } from '../../../electron/core/attention/toast';
import { toPublication } from '../../../electron/ntfy/outgoing';
import { DEFAULT_SETTINGS } from '../../../shared/settings';
import { failure } from './rig';

const WITH_BODIES = { ...DEFAULT_SETTINGS, 'ntfy.includeBodies': true };

test('a body leaves only by opting in, and output never does', () => {
  const sent = (source, settings = WITH_BODIES) =>
    toPublication(failure('a', { source, body: 'private' }), settings, 'me').message;
  expect(sent('agent', DEFAULT_SETTINGS)).toBe('Failed');
  expect([sent('agent'), sent('task'), sent('hook')]).toEqual(['private', 'Failed', 'Failed']);
});

test('an interrupted job is as urgent as a failure, and neither the phone nor a summary calls it one', () => {
  const interrupted = failure('build interrupted', { kind: 'job.interrupted', severity: 'warn' });
  expect(toPublication(interrupted, DEFAULT_SETTINGS, 'me')).toMatchObject({
    message: 'Interrupted',
    priority: 4,
  });
  const tally = tallied(NO_TALLY, [interrupted, failure('sent', { severity: 'info' })]);
  expect(summaryToast('key', tally, '')).toMatchObject({
    title: '2 notifications',
    body: 'build interrupted\nsent',
  });
});

test('a job that both its daemon and the app forward is one notification on the phone', () => {
  const sequence = (id: string, jobId: string) =>
    toPublication(failure(id, { source: 'task', jobId }), DEFAULT_SETTINGS, id).sequence_id;
  expect(sequence('app', 'j1')).toBe(sequence('daemon', 'j1'));
  expect(sequence('app', 'j1')).not.toBe(sequence('app', 'j2'));
});

test("any text stays within ntfy's limits", () => {
  const long = fc.string({ unit: 'binary', minLength: 1 }).map((part) => part.repeat(2_000));
  fc.assert(
    fc.property(long, long, (title, body) => {
      const publication = toPublication(failure(`=?${title.slice(0, 998)}`, { body }), WITH_BODIES, 'me');
      const decoded = Buffer.from(publication.title.slice('=?UTF-8?B?'.length, -2), 'base64');
      expect(decoded.length).toBeLessThanOrEqual(1_024);
      expect(Buffer.byteLength(publication.message)).toBeLessThan(4_096);
      expect(Buffer.byteLength(JSON.stringify(publication))).toBeLessThan(8_000);
    }),
    { numRuns: 30 },
  );
});
