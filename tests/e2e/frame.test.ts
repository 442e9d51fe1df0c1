import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { promisify } from 'node:util';
import type { LaunchedApp } from '../support/launch';
import { isAlive, processesOf } from '../support/processes';
import { ROOT } from '../support/sandbox';
import { expect, test } from './fixtures';

const boundsOf = (app: LaunchedApp) =>
  app.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getBounds());
const rendererOf = (app: LaunchedApp) =>
  app.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].webContents.getOSProcessId());

/** A renderer keeps its zygote's command line, so only its threads tell it apart. */
const threadsOf = (pid: number) =>
  readdirSync(`/proc/${pid}/task`).map((id) => readFileSync(`/proc/${pid}/task/${id}/comm`, 'utf8'));

test.describe('on a desktop with no tray', () => {
  test.use({ hasTray: false });

  test('the window opens on screen, gives its memory back, keeps its size, and comes back for a second launch', async ({
    box,
    desktop,
    launch,
  }) => {
    const app = await launch();
    await box.ok(['send', 'first']);
    await desktop.toast('first');
    await desktop.click();
    const page = await app.page();
    const { x, y, width, height } = await boundsOf(app);
    expect([x >= 0, y >= 0, x + width <= 1440, y + height <= 900]).toEqual([true, true, true, true]);

    const renderer = await rendererOf(app);
    await app.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].setSize(700, 500));
    await expect.poll(() => page.evaluate(() => outerWidth)).toBeLessThan(750);
    await app.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].close());
    await expect.poll(() => isAlive(renderer)).toBe(false);

    const flags = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
    await promisify(execFile)(process.env.TEST_ELECTRON!, [...flags, ROOT], { env: box.env });
    await app.page();
    expect(await boundsOf(app)).toMatchObject({ width: 700, height: 500 });
    expect(await desktop.windows()).toHaveLength(1);
  });
});

test('the page has no Node, goes nowhere, and is refused a bad call', async ({ launch }) => {
  const app = await launch();
  const page = await app.open();
  const url = page.url();
  const seen = await page.evaluate(async () => {
    const opened = window.open('about:blank');
    const reply = await window.notify.call('list', { limit: -1 });
    return { globals: ['require', 'process'].filter((name) => name in window), opened, reply };
  });
  expect(seen).toMatchObject({
    globals: [],
    opened: null,
    reply: { ok: false, error: { code: 'BAD_REQUEST' } },
  });

  const refused = app.electron.evaluate(({ BrowserWindow }) => {
    const { webContents } = BrowserWindow.getAllWindows()[0];
    const attempt = new Promise((resolve) =>
      webContents.once('will-navigate', (event) => resolve(event.defaultPrevented)),
    );
    void webContents.executeJavaScript('location.href = "elsewhere.html"');
    return attempt;
  });
  expect([await refused, page.url()]).toEqual([true, url]);
});

test('the global shortcut opens the newest failure, and a crashed page comes back to it', async ({
  box,
  desktop,
}) => {
  const workspace = box.workspace('web', {
    '.vscode/tasks.json': { version: '2.0.0', tasks: [{ label: 'lint', type: 'shell', command: 'exit 1' }] },
  });
  await box.start();
  await box.cli(['task', 'run', 'lint', '--workspace', workspace]);
  await box.notification('lint failed');
  await box.ok(['send', 'newer, but no failure']);
  await desktop.run('xdotool', 'key', 'ctrl+alt+n');
  await expect.poll(() => desktop.windows()).toEqual([expect.stringContaining('lint')]);

  const renderers = () => processesOf(box.home).filter(({ pid }) => threadsOf(pid).includes('Compositor\n'));
  const crashed = renderers();
  const window = await desktop.run('xdotool', 'getactivewindow');
  await desktop.run('xdotool', 'set_window', '--name', 'stale', window);
  for (const { pid } of crashed) process.kill(pid, 'SIGKILL');
  await expect.poll(() => desktop.windows()).toEqual([expect.stringContaining('lint')]);
  expect(renderers()).not.toContainEqual(crashed[0]);
});

test('two starts at once make one app, in a very long home', async ({ box, desktop }) => {
  box.env.AIDE_NOTIFY_HOME = box.workspace(`${'long-'.repeat(40)}/${'deep-'.repeat(40)}`);
  await Promise.all([box.start(), box.start(), box.start()]);
  await box.ok(['send', 'hello']);
  await desktop.toast('hello');
  const { pid } = JSON.parse(await box.ok(['status', '--json']));

  await desktop.tray.choose('Quit');
  await expect.poll(() => isAlive(pid)).toBe(false);
  await expect.poll(() => desktop.tray.isShown()).toBe(false);
});

test("the window's session reaches no server, even past the page's own policy", async ({ box, launch }) => {
  const server = createServer((_, response) => response.end()).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const app = await launch();
  await box.ok(['open']);
  await app.page();

  const fetching = app.electron.evaluate(
    ({ session }, url) => session.defaultSession.fetch(url).then(({ status }) => status),
    `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
  );
  await expect(fetching.finally(() => server.close())).rejects.toThrow('ERR_BLOCKED_BY_CLIENT');
});
