import { copyFileSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { parseSettings } from '../../../electron/settings/parse';
import { openSettings } from '../../../electron/settings/standalone';
import { DEFAULT_SETTINGS, SETTING_KEYS, SETTINGS } from '../../../shared/settings';

function settingsFile(content?: string | Buffer) {
  const file = path.join(mkdtempSync(path.join(homedir(), 'settings-')), 'settings.json');
  if (content !== undefined) writeFileSync(file, content);
  return file;
}

const BY_HAND =
  '{\n  // Builds here are quick.\n  "notifications.os.longTaskMs": 2500,\n  "mine": true,\n}\n';

test('a settings file of format 1 opens whole', () => {
  const file = settingsFile();
  copyFileSync('tests/fixtures/formats/v1/settings.json', file);
  expect(openSettings(file).current).toEqual({
    ...DEFAULT_SETTINGS,
    'notifications.os.longTaskMs': 2_500,
    'notifications.mute.projects': ['docs-site'],
    'ntfy.when': 'always',
  });
});

test.each([
  ['UTF-8', Buffer.from(BY_HAND)],
  ['UTF-8 with a BOM and CRLF', Buffer.from(`\uFEFF${BY_HAND.replaceAll('\n', '\r\n')}`)],
  ['UTF-16', Buffer.from(`\uFEFF${BY_HAND}`, 'utf16le')],
])('a file written by hand in %s is read, and a change keeps the rest of it', async (_, bytes) => {
  const file = settingsFile(bytes);
  const settings = openSettings(file);
  expect(settings.current['notifications.os.longTaskMs']).toBe(2_500);

  await settings.set('notifications.os.longTaskMs', 1);
  await settings.set('ntfy.when', 'always');
  expect(openSettings(file).current).toMatchObject({
    'notifications.os.longTaskMs': 1,
    'ntfy.when': 'always',
  });
  expect(readFileSync(file, 'utf8')).toMatch(/Builds here are quick.*"mine": true/s);
});

test('a bad value in the file is named and keeps its default, and the others apply', () => {
  const settings = openSettings(settingsFile('{"ntfy": {"when": "never"}, "notifications.sound": false}'));
  expect(settings.problems).toEqual([expect.stringMatching(/^ntfy\.when: /)]);
  expect(settings.current).toMatchObject({ 'ntfy.when': 'away', 'notifications.sound': false });
});

test('whatever a key holds, dotted or nested, it applies or is named, and no other setting changes', () => {
  fc.assert(
    fc.property(fc.constantFrom(...SETTING_KEYS), fc.jsonValue(), fc.boolean(), (key, value, isNested) => {
      const parts = isNested ? key.split('.') : [key];
      const stored = parts.reduceRight((inner, part) => ({ [part]: inner }), value);
      const { success, data } = SETTINGS[key].schema.safeParse(value);
      expect(parseSettings(stored as never)).toEqual({
        settings: success ? { ...DEFAULT_SETTINGS, [key]: data } : DEFAULT_SETTINGS,
        problems: success ? [] : [expect.stringContaining(key)],
      });
    }),
    { numRuns: 500 },
  );
});

test.each([
  [BY_HAND, 'notifications.os.longTaskMs', -1, /longTaskMs: the least is 0/],
  [BY_HAND, 'notifications.quietHours', '25:00-07:00', /as in 22:00-07:00/],
  [BY_HAND, 'ntfy.publish', 'file:///etc/passwd', /http or https/],
  [BY_HAND, '__proto__.polluted', 1, /no setting named/],
  ['{"ntfy": ', 'ntfy.when', 'always', /settings\.json:1:10: value expected/],
  ['{"version": 2}', 'ntfy.when', 'always', /newer AIDE Notify/],
])('refusal %# writes nothing', async (content, key, value, message) => {
  const file = settingsFile(content);
  await expect(openSettings(file).set(key, value)).rejects.toThrow(message);
  expect(readFileSync(file, 'utf8')).toBe(content);
});

test('a hand edit applies as it is saved, and a broken one leaves the last good settings', async () => {
  const file = settingsFile();
  const settings = openSettings(file);
  const problems: string[] = [];
  onTestFinished(settings.watch((found) => problems.push(...found)));

  writeFileSync(file, BY_HAND);
  await expect.poll(() => settings.current['notifications.os.longTaskMs']).toBe(2_500);
  writeFileSync(file, '{ "notifications": ');
  await expect.poll(() => problems).toEqual([expect.stringContaining('settings.json:1:20')]);
  expect(settings.current['notifications.os.longTaskMs']).toBe(2_500);
});

test('the manual lists every setting', () => {
  const manual = readFileSync('docs/settings.md', 'utf8');
  expect(SETTING_KEYS.filter((key) => !manual.includes(`\`${key}\``))).toEqual([]);
});
