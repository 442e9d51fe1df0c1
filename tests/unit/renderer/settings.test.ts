import { expect, test } from 'vitest';
import { acceleratorOf } from '../../../renderer/settings/accelerator';
import { refusalOf } from '../../../shared/settings';

test.each([
  ['KeyN', 'ctrlKey altKey', 'Control+Alt+N'],
  ['F9', '', 'F9'],
  ['Semicolon', 'ctrlKey altKey', undefined],
])('%s with %j is the shortcut %s', (code, held, accelerator) => {
  const keys = Object.fromEntries(held.split(' ').map((key) => [key, true]));
  expect(acceleratorOf({ code, ...keys }, 'linux')).toBe(accelerator);
});

test.each([
  'Ctrl+C',
  'cmdorctrl + c',
  'Command+V',
  'Alt+B',
  'Alt+Left',
  'Shift+Control+V',
  'Shift+A',
  'Space',
])('%s is left to other programs', (keys) =>
  expect(refusalOf('window.shortcut', keys)).toMatch(/^other programs need those keys/),
);

test.each([
  'CommandOrControl+Alt+N',
  'Control+Shift+Y',
  'Control+Command+C',
  'Super+N',
  'Alt+Space',
  'F9',
  null,
])('%s will do as the global shortcut', (keys) => expect(refusalOf('window.shortcut', keys)).toBeUndefined());

test.each([
  ['notifications.mute.tasks', ['x'.repeat(501)], 'the limit is 500 characters'],
  ['notifications.mute.tasks', Array(1_001).fill('x'), 'the limit is 1,000 entries'],
  ['notifications.mute.tasks', [''], 'it cannot be empty'],
  ['retention.maxNotifications', 99, 'the least is 100'],
  ['ntfy.publish', 'builds', 'expected an http or https URL'],
])('%s refuses a bad value in plain words', (key, value, words) => {
  expect(refusalOf(key, value)).toBe(words);
});
