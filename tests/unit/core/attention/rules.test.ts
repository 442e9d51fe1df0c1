import { expect, test } from 'vitest';
import { judge } from '../../../../electron/core/attention/rules';
import { DEFAULT_SETTINGS } from '../../../../shared/settings';
import { aNotification } from '../../../support/events';
import { NOON } from './screen';

const situation = (settings = {}, more = {}) => ({
  now: NOON,
  focused: false,
  idleMs: Infinity,
  settings: { ...DEFAULT_SETTINGS, 'ntfy.publish': 'http://ntfy.test/t', ...settings },
  ...more,
});
const failure = aNotification({ kind: 'job.failed', source: 'task', severity: 'error', project: 'web' });

const worktree = { project: 'web (fix)', repository: 'web', branch: 'fix', label: 'lint' };

test.each([
  [{}, {}, 'tell'],
  [{ 'notifications.mute.projects': ['web'] }, {}, 'skip'],
  [{ 'notifications.mute.projects': ['web (fix)'] }, {}, 'tell'],
  [{ 'notifications.mute.projects': ['web'] }, worktree, 'skip'],
  [{ 'notifications.mute.projects': ['web (fix)'] }, worktree, 'skip'],
  [{ 'notifications.mute.projects': ['web (other)'] }, worktree, 'tell'],
  [
    { 'notifications.mute.projects': ['web'] },
    { ...worktree, repository: 'shop', branch: undefined },
    'skip',
  ],
  [{ 'notifications.mute.projects': ['shop'] }, { repository: 'shop' }, 'skip'],
  [{ 'notifications.mute.projects': ['web'] }, { project: 'web (old)', repository: 'web (old)' }, 'tell'],
  [{ 'notifications.mute.tasks': ['web: lint'] }, worktree, 'skip'],
  [{ 'notifications.mute.tasks': ['web: test'] }, worktree, 'tell'],
  [{}, { snoozedUntil: NOON + 1 }, 'skip'],
  [{}, { read: true }, 'skip'],
  [{ 'notifications.pausedUntil': NOON + 1 }, {}, 'hold'],
  [{ 'notifications.quietHours': '11:00-13:00' }, {}, 'hold'],
])('with %j, a failure that has %j gets "%s" on every channel', (settings, fields, action) => {
  const subject = { notification: { ...failure, ...fields } };
  const channels = ['toast', 'window', 'phone', 'terminal'] as const;
  expect(channels.map((channel) => judge(subject, channel, situation(settings)).action)).toEqual(
    Array(4).fill(action),
  );
});

test.each([
  [59_999, 'skip'],
  [60_000, 'tell'],
])('a focused window with no input for %i ms: %s', (idleMs, action) => {
  expect(judge({ notification: failure }, 'toast', situation({}, { focused: true, idleMs })).action).toBe(
    action,
  );
});

test.each([
  [{ kind: 'job.failed', severity: 'error', durationMs: 5 }, 'tell'],
  [{ severity: 'error', viaNtfy: true }, 'skip'],
  [{ kind: 'agent.question', source: 'agent', waiting: true, read: true }, 'tell'],
  [{ kind: 'job.passed', durationMs: 9_999 }, 'skip'],
  [{ kind: 'job.passed', durationMs: 10_000 }, 'tell'],
  [{ kind: 'job.interrupted', severity: 'warn', durationMs: 5 }, 'tell'],
  [{ kind: 'hook.notice', source: 'hook', severity: 'warn' }, 'skip'],
  [{ title: 'Deployed' }, 'tell'],
])('for %j the phone gets "%s"', (fields, action) => {
  expect(judge({ notification: aNotification(fields) }, 'phone', situation()).action).toBe(action);
});

test.each([
  ['away', 119_999, 'hold'],
  ['away', 120_000, 'tell'],
  ['always', 0, 'tell'],
])('with ntfy.when %s and no input for %i ms, the phone gets "%s"', (when, idleMs, action) => {
  expect(judge({ notification: failure }, 'phone', situation({ 'ntfy.when': when }, { idleMs })).action).toBe(
    action,
  );
});
