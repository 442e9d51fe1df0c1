import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from '../fixtures';
import { partsOf, scriptTasks } from './parts';

const HUGE = String.raw`
  for (let start = 1; start <= 2e6; start += 1e4) {
    const text = (n) => (n === 1_234_567 ? 'src/a.c:3:1: error: a needle' : 'line ' + n);
    require('fs').writeFileSync('huge.txt', Array.from({ length: 1e4 }, (_, i) => text(start + i) + '\n').join(''), { flag: 'a' });
  }
  require('fs').createReadStream('huge.txt').pipe(process.stdout);
  process.exitCode = 1;`;

// Prints what the test writes to next.txt, until that is "end".
const LIVE = String.raw`
  const fs = require('fs');
  let printed = 0;
  const timer = setInterval(() => {
    const text = fs.readFileSync('next.txt', 'utf8');
    process.stdout.write(text.slice(printed));
    printed = Math.max(printed, text.length);
    if (text.endsWith('end\n')) clearInterval(timer);
  }, 20);`;

test('a log of two million lines opens at its error, and any line is reached', async ({ box, launch }) => {
  const app = await launch();
  const workspace = scriptTasks(box, { huge: HUGE });
  await box.call('runTask', { workspace, label: 'huge', startedFrom: 'window' });
  const page = await app.open((await box.notification('huge failed')).id);
  const { log, line, press } = partsOf(page);
  const search = page.getByLabel('Search the output');

  await expect(line(1_234_567)).toHaveText('src/a.c:3:1: error: a needle');
  await expect(line(1_234_567)).toBeInViewport();

  await test.step('the wheel moves by pixels, although the scrollbar cannot', async () => {
    await search.fill(':500000');
    await expect(line(500_000)).toHaveText('line 500000');
    const { y } = await line(500_000).boundingBox();
    await log.hover();
    for (let turn = 1; turn <= 4; turn++) {
      await page.mouse.wheel(0, 18 * 30);
      await expect.poll(async () => (await line(500_000 + 30 * turn).boundingBox()).y).toBeCloseTo(y, -1);
    }
  });

  await test.step('the scrollbar and the keys reach both ends', async () => {
    const extent = () => log.evaluate((element) => element.scrollHeight);
    const before = await extent();
    await log.press('Home');
    await expect(log.getByText('line 1', { exact: true })).toBeInViewport();
    // A browser's scrollbar slips from under the pointer when this changes.
    expect(await extent()).toBe(before);
    await log.evaluate((element) => (element.scrollTop = element.scrollHeight / 2));
    await expect(log).toContainText(/line (99\d{4}|100\d{4})/);
    await log.evaluate((element) => (element.scrollTop = element.scrollHeight));
    await expect(log.getByText('line 2000000')).toBeInViewport();
    expect(await log.locator('[data-line]').count()).toBeLessThan(250);
  });

  await test.step('search covers the whole log', async () => {
    await press('ControlOrMeta+f');
    await page.keyboard.insertText('LINE 199999');
    await expect(page.getByText('11 of 11')).toBeVisible();
    await expect(line(1_999_999).locator('mark')).toBeInViewport();
    await press('Enter');
    await expect(line(199_999).locator('mark')).toHaveText('line 199999');
  });

  await test.step('a word that is on every line is found where the user is reading', async () => {
    await search.fill(':1500000');
    await log.press('End');
    await search.fill('line');
    await expect(line(2_000_000)).toHaveAttribute('aria-current', 'true');
  });
});

test('a task that failed in a step shows that step, and leads to the others', async ({ box, launch }) => {
  const app = await launch();
  const scripts = { lint: "console.log('clean')", build: "console.log('Error: boom'); process.exitCode = 1" };
  const workspace = scriptTasks(box, scripts, {
    label: 'all',
    dependsOn: ['lint', 'build'],
    dependsOrder: 'sequence',
  });
  await box.call('runTask', { workspace, label: 'all', startedFrom: 'window' });
  const page = await app.open((await box.notification('all failed')).id);
  const { log, button } = partsOf(page);

  await expect(log.locator('[aria-current]')).toHaveText('Error: boom');
  await button('Success lint').click();
  await expect(log).toContainText('clean');
  await expect(page).toHaveTitle(/^lint /);
});

test('a running job is followed, its output stays text, and a capped log says so', async ({
  box,
  launch,
}) => {
  box.settings({ 'retention.logMaxMb': 1 });
  const app = await launch();
  const page = await app.open();
  const { log, line, detail, button } = partsOf(page);
  const workspace = scriptTasks(box, { live: LIVE });
  const print = (text) => writeFileSync(path.join(workspace, 'next.txt'), text, { flag: 'a' });
  const numbered = (name, length) => Array.from({ length }, (_, index) => `${name} ${index + 1}\n`).join('');

  print('<img src=x onerror=alert(1)>\n\x1b[31mred\x1b[0m\n10%\r100%\n');
  await box.call('runTask', { workspace, label: 'live', startedFrom: 'window' });
  await page.getByRole('list', { name: 'Running now' }).getByRole('button').click();
  await expect(log.locator('[data-line]')).toHaveText(['<img src=x onerror=alert(1)>', 'red', '100%']);
  await expect(line(2).getByText('red')).toHaveAttribute('data-look', 'ink');
  await expect(page).toHaveTitle(/^live /);

  await button('Copy output').click();
  await expect
    .poll(() => app.electron.evaluate(({ clipboard }) => clipboard.readText()))
    .toContain('red\n100%');
  const saved = path.join(box.home, 'saved.log');
  await app.electron.evaluate(({ dialog }, filePath) => {
    dialog.showSaveDialog = async () => ({ canceled: false, filePath });
  }, saved);
  await button('Save output as…').click();
  await expect(page.getByText('Saved to')).toBeVisible();
  expect(readFileSync(saved, 'utf8')).toContain('red\n100%');

  await test.step('a search takes in what is printed after it', async () => {
    await page.getByLabel('Search the output').fill('first 30');
    await expect(page.getByText('No matches')).toBeVisible();
    print(numbered('first', 300));
    await expect(page.getByText('2 found')).toBeVisible();
    await page.getByLabel('Search the output').fill('');
  });

  await test.step('following stops when the user scrolls up', async () => {
    await expect(log.getByText('first 300')).toBeInViewport();
    await log.hover();
    await page.mouse.wheel(0, -18 * 100);
    await expect(button('Follow the output')).toHaveAttribute('aria-pressed', 'false');
    await expect(log.getByText('first 198')).toBeInViewport();
    print(`${numbered('second', 700)}${'wide '.repeat(200)}\n`);
    await expect.poll(() => log.evaluate((element) => element.scrollHeight)).toBeGreaterThan(1_000 * 18);
    await expect(log.getByText('first 198')).toBeInViewport();
    await button('Follow the output').click();
    await expect(line(1_004).getByText('wide')).toBeInViewport();
    expect((await line(1_004).boundingBox()).height).toBeGreaterThan(18);
    await button('Wrap lines').click();
    await expect.poll(async () => (await line(1_004).boundingBox()).height).toBe(18);
  });

  await page.getByLabel('Search the output').fill('cap 60000');
  await expect(page.getByText('No matches')).toBeVisible();
  print(`${numbered('a line that fills the log past its cap', 60_000)}end\n`);
  await expect(detail.getByRole('heading')).toContainText('live passed');
  await expect(line(61_005)).toHaveText('end');
  await expect(page.getByText('1 found')).toBeVisible();
  await page.getByLabel('Search the output').fill(':30000');
  await expect(log.getByText(/lines left out/)).toBeInViewport();
});
