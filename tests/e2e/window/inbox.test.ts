import { liveTheDay } from '../../support/working-day';
import { expect, test } from '../fixtures';
import { expectAccessible } from '../support/axe';
import { message, partsOf, recordingEditor } from './parts';

test('a day is triaged by keyboard, from an empty inbox to the first error', async ({ box, launch }) => {
  const page = await (await launch()).open();
  const { grid, rows, row, current, detail, log, button, press } = partsOf(page);
  const edited = await recordingEditor(box);

  await test.step('a checklist fits the window, and outlasts the first notification', async () => {
    await expect(button('Add project…')).toBeVisible();
    await expect(button('Dismiss the checklist')).toBeInViewport({ ratio: 1 });
    await expectAccessible(page);
  });

  const { build } = await liveTheDay(box);

  await test.step('what waits is first, and opening it reads it', async () => {
    await expect(rows).toContainText([/Claude Code needs/, /OpenCode is waiting/, /build failed/]);
    await expect(grid.locator('.list-heading').first()).toHaveText('Waiting on you');
    await press('j');
    await expect(detail.locator('pre')).toContainText('npm run migrate');
    await expect(button('Go to terminal')).toBeVisible();
    await expect(current).toHaveAttribute('data-unread', 'false');
    await press('u');
    await expect(current).toHaveAttribute('data-unread', 'true');
    await expect(page.getByRole('button', { name: /^Finish setting up 1 of/ })).toBeVisible();
    await button('Dismiss the checklist').click();
    await expect(button('Dismiss the checklist')).toBeHidden();
  });

  await test.step('a failed job leads with its error, and keys go to each problem', async () => {
    await press('j', 'j');
    await expect(page).toHaveTitle(/^build /);
    await expect(log.locator('[aria-current]')).toContainText('src/invoice.ts:42:9');
    await expect(button(`No desktop notification: ${build.delivery.reason}`)).toBeVisible();
    await expectAccessible(page);
    await press('Enter');
    await expect.poll(edited).toBe('invoice.ts:42:9');
    await press('n');
    await expect(log.locator('[aria-current]')).toContainText('src/refund.ts:17:24');
    await button('Open in editor').click();
    await expect.poll(edited).toBe('refund.ts:17:24');
    await log.getByRole('link', { name: 'src/invoice.ts:42:9' }).click();
    await expect.poll(edited).toBe('invoice.ts:42:9');
  });

  await test.step('at 200% its buttons are in view', async () => {
    await page.setViewportSize({ width: 560, height: 360 });
    await expect(grid).toBeHidden();
    for (const name of ['Open in editor', 'Run again'])
      await expect(button(name)).toBeInViewport({ ratio: 1 });
    await page.setViewportSize({ width: 1120, height: 720 });
  });

  await test.step('it is muted, and a second run folds into its row', async () => {
    await press('m');
    await page.getByLabel('Mute everything in billing-svc').check();
    await expect(page.getByRole('dialog')).toContainText('This silences questions and approvals too');
    await page.getByLabel('Let questions and approvals through').check();
    await page.getByLabel('Mute build in billing-svc').check();
    await expectAccessible(page);
    await press('Enter');
    await expect
      .poll(() => box.call('getSettings', {}))
      .toMatchObject({
        'notifications.mute.tasks': ['billing-svc: build'],
        'notifications.mute.projects': ['billing-svc'],
        'notifications.mute.exceptWaiting': true,
      });
    await expect(row('build failed').getByRole('img', { name: 'Muted' })).toBeVisible();
    await expect(row('Claude Code').getByRole('img', { name: 'Muted' })).toBeHidden();
    await button('Run again').click();
    await expect(current).toContainText(/build failed.*2 in all/);
    await current.click();
    await button('2 runs').click();
    await expect(page.getByRole('menuitem')).toHaveText([/build failed.*Shown/, /build failed/]);
    await press('Escape');
  });

  await test.step("an agent's message is Markdown, and a command has its folder and its runs", async () => {
    await row('Codex finished').click();
    await expect(detail.getByRole('cell', { name: '17 of 20' })).toBeVisible();
    await expectAccessible(page);
    await row('terraform').click();
    await expect(detail).toContainText(/Folder~.src.infra.*Exit code1/);
    await expect(detail.getByRole('region', { name: 'Recent runs' }).getByRole('listitem')).toHaveCount(3);
  });

  await test.step('filters narrow the one list, and the keyboard always gets back to it', async () => {
    await press('Escape', '/');
    await expect(page).toHaveTitle('AIDE Notify');
    await page.keyboard.type('passed billing');
    await expect(rows).toHaveText([/test passed.*7 in all/, /lint passed.*7 in all/]);
    await press('Escape', '/');
    await page.keyboard.type('FAILED storefront e2e');
    await expect(rows).toHaveText([/e2e failed/]);
    await page.keyboard.type('nothing');
    await expect(page.getByRole('heading', { name: 'Nothing matches' })).toBeVisible();
    await press('Escape');
    await expect(grid).toBeFocused();
    await press('Shift+F');
    await page.locator(':focus').selectOption('infra');
    await page.getByLabel('Source', { exact: true }).selectOption('shell');
    await expect(rows).toHaveText([/terraform/]);
    await press('Escape');
    await expect(grid).toBeFocused();
    await page.getByLabel('Severity', { exact: true }).selectOption('warn');
    await button('Filter by project, source or severity').click();
    await expect(rows).toHaveCount(0);
    await expectAccessible(page);
    await button('Show everything').click();
    await press('Shift+I');
    await row('is deployed').click();
    await expect(row('is deployed')).toHaveAttribute('data-unread', 'false');
    await expect(rows).toHaveText([/Claude Code/, /is deployed/]);
    await button('All').click();
  });

  await test.step('deleting and snoozing take in the history of a row, and are undone', async () => {
    await expect(rows).toHaveCount(10);
    await row('is deployed').click();
    await press('Shift+J', 'Shift+J');
    await expect(page.getByText('3 selected')).toBeVisible();
    await press('Delete');
    await expect(page.getByText('Deleted 11 notifications')).toBeVisible();
    await expect(rows).toHaveCount(7);
    await expect(current).toContainText('Hook:');
    await press('z');
    await expect(rows).toHaveCount(10);
    await row('Hook:').click();
    await press('s');
    await expectAccessible(page);
    await press('2');
    await expect(row('Hook:')).toHaveCount(0);
    await press('Shift+S');
    await row('Hook:').hover();
    await row('Hook:').getByRole('button', { name: 'Unsnooze' }).click();
    await expect(page.getByRole('heading', { name: 'Nothing is snoozed' })).toBeVisible();
    await button('Show everything').click();
    await expect(rows).toHaveCount(10);
    await press('ControlOrMeta+a', 'u');
    await expect.poll(async () => (await box.status()).unread).toBe(0);
  });

  await test.step('a narrow window has one column, and a long title widens nothing', async () => {
    await press('Escape');
    await page.setViewportSize({ width: 380, height: 560 });
    await box.call('submit', {
      events: [message('請求書の生成に失敗しました'.repeat(40), { body: 'x'.repeat(900) })],
    });
    await row('請求書').click();
    await expect(grid).toBeHidden();
    await expect(button('More')).toBeInViewport({ ratio: 1 });
    await expectAccessible(page);
    await press('Escape');
    await expect(grid).toBeFocused();
    await press('?');
    await expect(page.getByRole('dialog', { name: 'Keyboard shortcuts' })).toContainText('Go to the cause');
    await expectAccessible(page);
  });
});

test('deep in a long list only a few rows exist, and arrivals move none of them', async ({ box, launch }) => {
  const page = await (await launch()).open();
  const { grid, rows, row, current, button, press } = partsOf(page);
  const batch = (name, length) => Array.from({ length }, (_, index) => message(`${name} ${index}.`));
  const { ids } = await box.call('submit', { events: batch('old', 2_000) });

  await expect(row('old 1999.')).toBeVisible();
  await press('End');
  await expect(current).toContainText('old 0.');
  await grid.evaluate((element) => (element.scrollTop = 1_000 * 56));
  await row('old 997.').click();
  await expect(current).toContainText('old 997.');
  const place = await current.boundingBox();

  await box.call('submit', { events: batch('new', 3) });
  await expect(button('3 new')).toBeVisible();
  expect(await current.boundingBox()).toEqual(place);
  await box.call('submit', { events: batch('flood', 500) });
  await expect(button('503 new')).toBeVisible();
  expect(await current.boundingBox()).toEqual(place);
  expect(await rows.count()).toBeLessThan(50);

  await button('503 new').click();
  await expect(row('flood 499.')).toBeInViewport();
  await expect(button('503 new')).toBeHidden();

  // As a late click on a toast does.
  await box.call('open', { id: ids[300] });
  await expect(current).toContainText('old 300.');
  await expect(current).toBeInViewport({ ratio: 1 });
  const opened = await current.boundingBox();
  await box.call('submit', { events: batch('last', 1) });
  await expect(button('1 new')).toBeVisible();
  expect(await current.boundingBox()).toEqual(opened);
  await press('ControlOrMeta+a');
  await expect(page.getByText('2,504 selected')).toBeVisible();
  await press('x');
  await expect(page.getByText('2,503 selected')).toBeVisible();
  await press('Escape', 'j');
  await expect(current).toContainText('old 299.');
});

test('Undo is a stack, a selection takes in no arrival, and a filter set by a click does not stay', async ({
  box,
  launch,
}) => {
  const app = await launch();
  const page = await app.open();
  const { rows, row, current, button, press } = partsOf(page);
  await box.call('submit', { events: ['d', 'c', 'b', 'a'].map((name) => message(`row ${name}.`)) });

  await row('row a.').click();
  for (const next of ['row b.', 'row c.', 'row d.']) {
    await press('Delete');
    await expect(rows.first()).toContainText(next);
  }
  await button('More').click();
  await page.getByRole('menuitem', { name: 'Copy text' }).click();
  await expect(page.getByText('Copied')).toBeVisible();
  await press('Backspace', 'z', 'z', 'z');
  await expect(rows).toHaveText([/^row a/, /^Unread. row b/, /^Unread. row c/, /^Unread. row d/]);
  await expect(current).toContainText('row a.');

  await press('ControlOrMeta+a');
  await expect(page.getByText('4 selected')).toBeVisible();
  const question = { kind: 'agent', key: 'q', at: Date.now(), agent: 'Pi', session: 's', signal: 'question' };
  const { ids } = await box.call('submit', { events: [message('later'), question] });
  await expect(rows).toHaveCount(6);
  await press('Delete');
  await expect(rows).toHaveText([/Pi is waiting/, /later/]);

  // This is what a click on the summary of several waits sends.
  await app.electron.evaluate(({ webContents }) =>
    webContents
      .getAllWebContents()[0]
      .send('push', { kind: 'navigate', route: { view: 'inbox', waiting: true } }),
  );
  await expect(rows).toHaveText([/Pi is waiting/]);
  await box.call('open', { id: ids[0] });
  await expect(current).toContainText('later');
  await expect(button('All')).toHaveAttribute('aria-pressed', 'true');
});

test('Undo outlasts the window, and Enter goes to the row after a click on a tab', async ({
  box,
  launch,
}) => {
  const app = await launch();
  await box.call('submit', {
    events: ['b', 'a'].map((name) => message(`row ${name}.`, { project: 'shop' })),
  });
  let page = await app.open();
  const before = partsOf(page);
  await expect(before.rows).toHaveCount(2);
  await before.button('All').click();
  await before.press('j');
  await expect(before.grid).toBeFocused();
  await before.press('m');
  await page.getByLabel('Mute everything in shop').check();
  await before.button('Save').click();
  await expect(page.getByText('Muted everything in shop')).toBeVisible();
  await before.press('Delete');
  await expect(page.getByText('Deleted 1 notification')).toBeVisible();
  await app.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].close());
  await expect.poll(() => page.isClosed()).toBe(true);

  page = await app.open();
  const { rows, button, press } = partsOf(page);
  await expect(rows).toHaveText([/row b/]);
  await button('Menu').click();
  await page.getByRole('menuitem', { name: 'Undo: Deleted 1 notification' }).click();
  await expect(rows).toHaveText([/row a/, /row b/]);
  await expect(page.getByRole('menu')).toBeHidden();
  await press('z');
  await expect.poll(async () => (await box.status()).mutes.projects).toEqual([]);
});

test('a crashed page comes back where it was', async ({ box, launch }) => {
  const app = await launch();
  const page = await app.open();
  await box.call('submit', { events: [message('kept', { body: 'its body' }), message('other')] });
  await page.getByLabel('Search notifications').fill('kept');
  await partsOf(page).row('kept').click();
  await expect.poll(async () => (await box.status()).unread).toBe(1);

  // Playwright gives up on a page that has crashed, so the new one is read through Electron.
  const text = () =>
    app.electron.evaluate(({ webContents }) =>
      webContents.getAllWebContents()[0].executeJavaScript('document.body.innerText'),
    );
  await app.electron.evaluate(({ webContents }) => {
    const [contents] = webContents.getAllWebContents();
    process.kill(contents.getOSProcessId(), 'SIGKILL');
    return new Promise((resolve) => contents.once('did-finish-load', () => resolve(null)));
  });
  await expect.poll(text).toMatch(/its body[^]*its body/);
  expect(await text()).not.toContain('other');
});

test('away from the list, news stacks as toasts, and what waits offers native ones once', async ({
  box,
  launch,
}) => {
  box.settings({ 'notifications.os.enabled': false });
  const page = await (await launch()).open();
  const { row, detail, toasts, button, press } = partsOf(page);
  const send = (...events) => box.call('submit', { events });

  await send(message('seen in the list'));
  await expect(row('seen in the list')).toBeVisible();
  await press('ControlOrMeta+3');
  await expect(row('seen in the list')).toBeHidden();
  await expect(toasts).toHaveCount(0);

  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 600_000);
  const hook = message('<b>lint</b>', { source: 'hook', detail: '3 files checked', jobId: 'gone' });
  await send(message('one'), message('two'), message('three'), hook);
  await expect(toasts).toHaveText([/two/, /three/, /<b>lint<\/b>/]);
  expect(await page.evaluate(() => document.activeElement?.closest('.toasts'))).toBeNull();
  await expect(page.getByText('3 files checked')).toBeHidden();
  await toasts.getByText('Details').click();
  await expect(page.getByText('3 files checked')).toBeVisible();
  await page.clock.fastForward(60_000);
  await expect(toasts).toHaveCount(3);
  await page.clock.resume();
  await expectAccessible(page);
  await button('Show output').click();
  await expect(detail).toContainText('3 files checked');
  await expect(toasts).toHaveCount(0);

  await press('ControlOrMeta+3');
  await expect(detail).toBeHidden();
  await page.mouse.move(0, 0);
  const question = { kind: 'agent', key: 'q', at: Date.now(), agent: 'Pi', session: 's', signal: 'question' };
  await send(message('passing'), question);
  await expect(toasts.last()).toContainText('Pi is waiting on you');
  await page.clock.fastForward(60_000);
  await expect(toasts).toHaveText([/Pi is waiting on you/]);
  await expectAccessible(page);
  await button('Not now').click();
  await expect(button('Turn on')).toBeHidden();
  expect(await box.call('getSettings', {})).toMatchObject({
    'notifications.offerToEnable': false,
    'notifications.os.enabled': false,
  });
  await send({ ...question, key: 'a', signal: 'answered' });
  await expect(toasts).toHaveCount(0);
});
