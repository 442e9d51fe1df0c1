import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { without } from '../support/needs.mjs';
import { hasNtfy, NTFY_TOKEN, NtfyServer } from '../support/ntfy';
import { expect, test as base } from './fixtures';
import { expectAccessible } from './support/axe';

const test = base.extend<{ ntfy: NtfyServer }>({
  // eslint-disable-next-line no-empty-pattern -- how a fixture says that it needs none
  async ntfy({}, use, info) {
    info.skip(...without('installed', !hasNtfy));
    const server = await new NtfyServer().start();
    await use(server);
    await server.dispose();
  },
});

test('ntfy is set up in Settings, and carries both ways on one topic', async ({
  box,
  desktop,
  launch,
  ntfy,
}) => {
  const app = await launch();
  const setIdleState = (state: 'active' | 'locked') =>
    app.electron.evaluate(({ powerMonitor }, state) => {
      powerMonitor.getSystemIdleState = () => state;
      if (state === 'locked') powerMonitor.emit('lock-screen');
    }, state);
  const forwarded = async () =>
    (await ntfy.messages('me')).filter(({ tags }) => tags?.[1]?.startsWith('aide-'));
  await setIdleState('active');

  const page = await app.open();
  await page.getByRole('button', { name: 'Settings' }).click();
  await page.getByRole('button', { name: 'Phone', exact: true }).click();
  const section = page.locator('.page');
  const receive = section.getByRole('group', { name: 'Receive from' });
  const forward = section.getByRole('group', { name: 'Forward to' });
  await expect(section).toContainText('Nothing leaves this machine');

  await test.step('a locked topic asks for its token', async () => {
    await receive.getByLabel('Receive from').fill(ntfy.topic('me'));
    await page.keyboard.press('Enter');
    await expect(receive.getByRole('status')).toContainText('403 (forbidden): check the access token');
    await receive.getByLabel('Access token').fill(NTFY_TOKEN);
    await page.keyboard.press('Enter');
    await expect(receive.getByRole('status')).toContainText('Working');
    await forward.getByLabel('Forward to').fill(ntfy.topic('me'));
    await page.keyboard.press('Enter');
    await expect(section).toContainText('What leaves this machine: the titles of');
    await forward.getByRole('button', { name: 'Test' }).click();
    await expect(forward.getByRole('status')).toContainText('Working');
    await expectAccessible(page);
  });

  await test.step('what is unread or waits is forwarded once the user is away', async () => {
    await box.ok(['read', await box.ok(['send', '--severity', 'error', 'Seen'])]);
    await box.ok(['send', '--severity', 'error', 'Unseen', 'private']);
    const asks = {
      session_id: 's',
      hook_event_name: 'PermissionRequest',
      tool_name: 'Bash',
      cwd: box.workspace('billing'),
    };
    await box.ok(['agent', 'claude'], { input: JSON.stringify(asks) });
    await expect.poll(() => box.call('ntfyStatus', {})).toMatchObject({ queued: 2 });
    await expect(forward.getByRole('status')).toContainText('2 notifications not sent yet');
    await setIdleState('locked');
    await expect
      .poll(forwarded)
      .toMatchObject([
        { title: 'AIDE Notify test' },
        { title: 'Unseen', message: 'Failed' },
        { title: 'billing: Claude Code needs your approval', message: 'Waiting for you' },
      ]);
  });

  await test.step("a CI job's message is a toast, and its link opens on a click", async () => {
    const opened = await app.electron.evaluateHandle(({ shell }) => {
      const urls: string[] = [];
      shell.openExternal = async (url) => void urls.push(url);
      return urls;
    });
    await page.close();
    await ntfy.post('me', '3 tests', { title: 'CI failed', tags: 'x', click: 'https://ci.example/7' });
    await desktop.toast('CI failed');
    expect(await opened.jsonValue()).toEqual([]);
    await box.call('goToCause', { id: (await box.notification('CI failed')).id });
    await expect.poll(() => opened.jsonValue()).toEqual(['https://ci.example/7']);
  });

  await test.step('what came while both ends were down arrives once, and nothing echoes', async () => {
    await ntfy.kill();
    await box.quit();
    await ntfy.start();
    await ntfy.post('me', 'Nightly broke', { tags: 'x' });
    await box.start();
    await box.notification('Nightly broke');
    expect((await box.list()).map(({ title, count }) => `${title} ${count}`).sort()).toEqual([
      'CI failed 1',
      'Nightly broke 1',
      'Seen 1',
      'Unseen 1',
      'billing: Claude Code needs your approval 1',
    ]);
    expect(await box.call('ntfyStatus', {})).toMatchObject({ queued: 0 });
    expect(await forwarded()).toHaveLength(3);
  });

  const logs = path.join(box.state, 'logs');
  const files = [
    path.join(box.state, 'settings.json'),
    ...readdirSync(logs).map((name) => path.join(logs, name)),
  ];
  expect(files.map((file) => readFileSync(file, 'utf8')).join()).not.toContain(NTFY_TOKEN);
});

test('a message that its sender takes back is marked read, on either of two topics', async ({
  box,
  ntfy,
}) => {
  box.settings({ 'ntfy.subscribe': ntfy.topic('ci,backups') });
  await box.ok(['start', '--hidden'], { env: { AIDE_NOTIFY_NTFY_TOKEN: NTFY_TOKEN } });
  for (const topic of ['ci', 'backups'])
    await ntfy.post(topic, `${topic} failed`, { 'x-sequence-id': 'nightly' });
  await Promise.all(['ci failed', 'backups failed'].map((title) => box.notification(title)));
  await ntfy.withdraw('ci', 'nightly', 'delete');
  await expect.poll(() => box.list({ unread: true })).toMatchObject([{ project: 'backups' }]);
});
