import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import type { Page } from '@playwright/test';
import { SETTING_KEYS, SETTING_SECTIONS, SETTINGS, type SettingKey } from '../../shared/settings';
import type { LaunchedApp } from '../support/launch';
import type { Sandbox } from '../support/sandbox';
import { expect, test } from './fixtures';
import { expectAccessible } from './support/axe';
import { message } from './window/parts';

async function openSettings(app: LaunchedApp) {
  const page = await app.open();
  await page.getByRole('navigation').getByText('Settings').click();
  return page;
}

const showSection = (page: Page, name: string) =>
  page.getByRole('navigation', { name: 'Settings sections' }).getByRole('button', { name }).click();

const stored = (box: Sandbox, key: SettingKey) =>
  expect.poll(async () => (await box.call('getSettings', {}))[key]);

test('every setting has a field, applies at once, and a bad value writes nothing', async ({
  box,
  launch,
}) => {
  const page = await openSettings(await launch());
  const field = (key: SettingKey) => page.locator(`[data-setting="${key}"]`);
  const search = (text: string) => page.getByLabel('Search settings').fill(text);
  const enter = async (key: SettingKey, text: string) => {
    await search(key);
    await field(key).locator('input').first().fill(text);
    await page.keyboard.press('Enter');
  };
  for (const [section, title] of Object.entries(SETTING_SECTIONS)) {
    const keys = SETTING_KEYS.filter(
      (key) =>
        SETTINGS[key].section === section &&
        (SETTINGS[key].platform ?? process.platform) === process.platform,
    );
    await showSection(page, title);
    if (keys.some((key) => SETTINGS[key].advanced))
      await page.getByRole('button', { name: 'Advanced' }).click();
    for (const key of keys)
      await expect(field(key).locator('input, select, button').first(), key).toBeVisible();
  }

  await search('play SOUND');
  await field('notifications.sound').getByRole('switch').click();
  await stored(box, 'notifications.sound').toBe(false);
  await enter('notifications.os.longTaskMs', '2.5');
  await stored(box, 'notifications.os.longTaskMs').toBe(2_500);
  await enter('editor.command', '~/edit "{file}" +{line}');
  await stored(box, 'editor.command').toEqual([`${box.home}/edit`, '{file}', '+{line}']);
  await showSection(page, 'General');
  const shortcut = field('window.shortcut').getByRole('button', { name: /^Global shortcut/ });
  await shortcut.click();
  await page.keyboard.press('Control+KeyC');
  await expect(field('window.shortcut').getByRole('alert')).toContainText('other programs need those keys');
  await shortcut.click();
  await page.keyboard.press('Control+Shift+KeyY');
  await stored(box, 'window.shortcut').toBe('Control+Shift+Y');

  await enter('notifications.mute.projects', 'billing-svc');
  await stored(box, 'notifications.mute.projects').toEqual(['billing-svc']);
  await expect(field('notifications.mute.projects')).toContainText('questions and approvals too');
  await showSection(page, 'Pause and mute');
  await page.getByRole('checkbox', { name: 'Hooks' }).click();
  await stored(box, 'notifications.mute.sources').toEqual(['hook']);
  await field('notifications.quietHours').getByRole('switch').click();
  await enter('notifications.quietHours', '23:15');
  await stored(box, 'notifications.quietHours').toBe('23:15-07:00');
  await showSection(page, 'Pause and mute');
  await page.getByRole('button', { name: 'Pause…' }).click();
  await page.getByRole('menuitem', { name: 'For 1 hour' }).click();
  await stored(box, 'notifications.pausedUntil').toBeGreaterThan(Date.now() + 3_000_000);

  const file = path.join(box.state, 'settings.json');
  const before = readFileSync(file, 'utf8');
  for (const bad of ['', '99', '1,5', '1e3', 'many']) {
    await enter('retention.maxNotifications', bad);
    await expect(field('retention.maxNotifications').getByRole('alert')).toHaveText(
      'Not saved: enter a whole number from 100 to 5,000,000',
    );
    await page.keyboard.press('Escape');
    await expect(field('retention.maxNotifications').locator('input')).toHaveValue('200,000');
  }
  await enter('notifications.quietHours', '07:00');
  await expect(field('notifications.quietHours').getByRole('alert')).toContainText('the same time');
  await page.keyboard.press('Escape');
  await enter('editor.command', 'edit {fiel}');
  await expect(field('editor.command').getByRole('alert')).toContainText('{fiel} is not one of');
  await enter('editor.command', 'edit {file} && rm x');
  await expect(field('editor.command').getByRole('alert')).toContainText('No shell reads');
  expect(readFileSync(file, 'utf8')).toBe(before);
  await expectAccessible(page);

  await page.keyboard.press('Escape');
  await showSection(page, 'Pause and mute');
  await expectAccessible(page);
  await field('notifications.pausedUntil').getByRole('button', { name: 'Resume' }).click();
  await stored(box, 'notifications.pausedUntil').toBeNull();
  await page.getByRole('button', { name: 'Remove billing-svc' }).click();
  await stored(box, 'notifications.mute.projects').toEqual([]);
  await box.ok(['config', 'set', 'retention.logMaxAgeDays', '7']);
  await showSection(page, 'History');
  await expect(field('retention.logMaxAgeDays').locator('input')).toHaveValue('7');
});

test('what is typed is saved on any way out, and a limit that deletes history asks first', async ({
  box,
  launch,
}) => {
  const app = await launch();
  await box.call('submit', { events: Array.from({ length: 130 }, (_, n) => message(`news ${n}`)) });
  const page = await openSettings(app);
  const dialog = page.getByRole('dialog');
  await showSection(page, 'History');

  await page.getByLabel('Keep logs for').fill('11');
  await page.keyboard.press('ControlOrMeta+1');
  await stored(box, 'retention.logMaxAgeDays').toBe(11);

  await page.keyboard.press('ControlOrMeta+,');
  for (const [answer, limit] of [
    ['Cancel', 200_000],
    ['Delete', 100],
  ] as const) {
    await page.getByLabel('Notifications to keep').fill('100');
    await page.keyboard.press('Enter');
    await expect(dialog).toContainText('This deletes 30 notifications');
    await dialog.getByRole('button', { name: answer }).click();
    await expect(page.getByLabel('Notifications to keep')).toHaveValue(limit.toLocaleString('en'));
    await stored(box, 'retention.maxNotifications').toBe(limit);
  }

  await page.getByLabel('Disk space for all logs').fill('1');
  await page.keyboard.press('Enter');
  await dialog.getByRole('button', { name: 'Delete' }).click();
  await stored(box, 'retention.logsTotalMb').toBe(1);

  await page.getByLabel('Keep logs for').fill('9');
  await app.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].close());
  await stored(box, 'retention.logMaxAgeDays').toBe(9);
});

test('the Notifications switch tells the truth, and Connect connects', async ({ box, desktop, launch }) => {
  box.workspace('.', { '.claude/settings.json': '{"model":"x"}', '.gemini/settings.json': '{"model":' });
  const page = await openSettings(await launch());
  const sendTest = () => page.getByRole('button', { name: 'Send a test' }).first().click();
  const labelled = (name: string) => page.getByRole('switch', { name: `Notifications are ${name}` });

  await showSection(page, 'Notifications');
  await sendTest();
  await desktop.toast(/./);
  await labelled('working').click();
  await labelled('off').click();
  await desktop.stopNotificationServer();
  await sendTest();
  await expect(page.getByRole('switch', { name: /^Notifications are (blocked|unsupported)/ })).toBeChecked();
  await expect(page.locator('.page .banner').first()).toHaveText(
    new RegExp(`^${(await box.status()).toasts.advice!.slice(0, 15)}`),
  );

  const question = { kind: 'agent', key: 'q', at: Date.now(), agent: 'Pi', session: 's', signal: 'question' };
  await box.call('submit', { events: [question] });
  const offer = page.getByRole('contentinfo');
  await expect(offer).toContainText(/An agent is waiting on you.*no notification server/);
  // Linux has no page to open.
  await expect(page.getByRole('button', { name: 'Open system settings' })).toHaveCount(0);
  await offer.getByRole('button', { name: 'Not now' }).click();
  await box.call('dismiss', { selection: { filter: {} } });

  await showSection(page, 'Coding agents');
  const config = path.join(box.home, '.claude/settings.json');
  await page.getByRole('button', { name: 'Connect Claude Code' }).click();
  await expect(page.getByRole('status').filter({ hasText: config })).toBeVisible();
  await expect(page.getByText('settings.json:1:10: value expected')).toBeVisible();
  await expectAccessible(page);

  // What the app wrote runs its own Electron as Node.
  const [{ command }] = JSON.parse(readFileSync(config, 'utf8')).hooks.Stop[0].hooks;
  const finishIn = (cwd: string) =>
    execFileSync('sh', ['-c', command], {
      env: box.env,
      input: JSON.stringify({ hook_event_name: 'Stop', cwd }),
    });
  finishIn('/src/shop');
  await box.notification('shop: Claude Code finished');
  await expect(page.getByText(/^Connected/)).toBeVisible();

  // A config that came from elsewhere has proved nothing, until its first report.
  rmSync(path.join(box.state, 'reported'), { recursive: true });
  await page.reload();
  await showSection(page, 'Coding agents');
  await expect(page.getByText('Set up, no report yet')).toBeVisible();
  finishIn('/src/api');
  await expect(page.getByText(/^Connected, last heard from/)).toBeVisible();
  await page.getByRole('button', { name: 'Disconnect Claude Code' }).click();
  await expect.poll(() => readFileSync(config, 'utf8')).toBe('{"model":"x"}');

  await showSection(page, 'Shells and terminals');
  await page.getByRole('button', { name: 'Connect bash' }).click();
  await expect(page.getByRole('switch', { name: 'Notify when a shell command ends' })).toBeChecked();
  expect(existsSync(path.join(box.home, '.bashrc'))).toBe(true);
});
