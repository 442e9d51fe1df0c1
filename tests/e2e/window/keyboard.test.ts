import { anAgentEvent } from '../../support/events';
import { expect, test } from '../fixtures';
import { partsOf, recordingEditor, scriptTasks } from './parts';

const BUILD = String.raw`
  console.log(Array.from({ length: 5000 }, (_, n) => 'line ' + n).join('\n') + '\nbuild.cjs:2:3: error: no such thing');
  process.exitCode = 2;`;

test('no key leads to a dead end, also in one column at 200%', async ({ box, launch }) => {
  const app = await launch();
  const edited = await recordingEditor(box);
  const workspace = scriptTasks(box, { build: BUILD });
  await box.call('runTask', { workspace, label: 'build', startedFrom: 'window' });
  await box.notification('build failed');
  await box.call('submit', { events: [anAgentEvent('question', { text: 'Which port?' })] });
  const page = await app.open();
  const { grid, rows, current, log, button, press } = partsOf(page);
  await expect(rows).toHaveCount(2);

  await test.step('Esc leaves a search that found nothing', async () => {
    await press('/', 'q', 'q');
    await expect(rows).toHaveCount(0);
    await press('Escape');
    await expect(rows).toHaveCount(2);
    await press('j', 'j');
    await expect(current).toContainText('build failed');
  });

  await test.step('Enter goes to the cause after a mute', async () => {
    await press('m');
    await page.getByLabel('Mute build in app').press('Space');
    await press('Enter');
    await expect(page.getByText('Muted build in app')).toBeVisible();
    await press('Enter');
    await expect.poll(edited).toBe('build.cjs:2:3');
  });

  await test.step('Select all in the log means all of it', async () => {
    await press('o');
    await expect(log).toBeFocused();
    await press('ControlOrMeta+a', 'ControlOrMeta+c');
    await expect
      .poll(() => app.electron.evaluate(({ clipboard }) => clipboard.readText()))
      .toMatch(/^line 0\s.*no such thing/s);
  });

  await test.step('zoomed in, the buttons are in view and the list has its keys', async () => {
    await app.electron.evaluate(({ webContents }) => webContents.getAllWebContents()[0].setZoomFactor(2));
    await expect(grid).toBeHidden();
    for (const name of ['Open in editor', 'Run again'])
      await expect(button(name)).toBeInViewport({ ratio: 1 });
    await press('Escape');
    await expect(grid).toBeFocused();
    await press('k', 'm');
    await expect(page.getByLabel('Mute every agent')).toBeVisible();
    await press('Escape', 'e');
    await expect.poll(async () => (await box.status()).waiting).toBe(0);
  });
});
