import { readFileSync } from 'node:fs';
import path from 'node:path';
import { test as base, expect } from '@playwright/test';
import { UNDECIDED } from '../../shared/notification';
import { without } from '../support/needs.mjs';
import { until } from '../support/until';
import { WaylandDesktop, type Compositor } from '../support/wayland';

const test = base.extend<{ compositor: Compositor; desktop: WaylandDesktop }>({
  compositor: ['sway', { option: true }],
  async desktop({ compositor }, use) {
    const desktop = new WaylandDesktop(compositor);
    try {
      await desktop.start();
      await cli(desktop, 'config', 'set', 'notifications.os.longTaskMs', '0');
      await cli(desktop, 'start');
      await use(desktop);
    } finally {
      await cli(desktop, 'quit').finally(() => desktop.stop());
    }
  },
});
test.skip(...without('linux-desktop'));

const cli = (desktop: WaylandDesktop, ...args: string[]) => desktop.run(desktop.command, ...args);
const inFront = (desktop: WaylandDesktop, title: string) =>
  expect.poll(() => desktop.front()).toContain(title);

/** A command that gives its terminal a title, and runs a failing job under each label that `fail` names. */
function jobs(desktop: WaylandDesktop, name = 'mine') {
  const loop = `until label=$(cat ${name}.next 2>/dev/null) && rm ${name}.next; do sleep 0.05; done`;
  const run = `${desktop.command} run --label "$label" -- false`;
  return {
    command: desktop.write(
      name,
      `#!/bin/sh\nprintf '\\033]0;${name}\\007'\nwhile :; do ${loop}; ${run}; done\n`,
    ),
    async fail(label: string) {
      await desktop.touch();
      await desktop.run('sh', '-c', `echo "$0" > draft && mv draft ${name}.next`, label);
      return until(`${label} to be announced`, async () => {
        const [found] = JSON.parse(await cli(desktop, 'list', '--json', '--search', `${label} failed`));
        return found?.delivery.reason !== UNDECIDED && found;
      });
    },
  };
}

for (const compositor of ['gnome', 'sway'] as const) {
  test.describe(compositor, () => {
    test.use({ compositor });

    test('a click, a button and `open` each bring the open window to the front, with the sandbox on', async ({
      desktop,
    }) => {
      await inFront(desktop, 'AIDE Notify');
      const { pid } = JSON.parse(await cli(desktop, 'status', '--json'));
      expect(readFileSync(`/proc/${pid}/cmdline`, 'utf8')).not.toContain('no-sandbox');
      const processes = async () => (await desktop.run('pgrep', '--session', String(pid))).split('\n');

      await desktop.openTerminal('first', 'cat');
      const checked = cli(desktop, 'doctor', '--click');
      await desktop.click('Click this notification');
      expect(await checked).toMatch(/^ok +window +It came to the front$/m);
      await inFront(desktop, 'AIDE Notify');

      const withThePage = await processes();
      await desktop.openTerminal('second', 'cat');
      await cli(desktop, 'run', '--label', 'compile', '--', 'false').catch(() => {});
      await desktop.click(`${path.basename(desktop.home)}: compile failed`, 'Show output');
      await inFront(desktop, 'compile');

      await desktop.openTerminal('third', 'cat');
      await cli(desktop, 'open');
      await inFront(desktop, 'compile');
      // The page was never loaded anew, so it has kept its state.
      expect(await processes()).toEqual(expect.arrayContaining(withThePage));
    });

    test('a job is quiet while its terminal is in front, and otherwise has a toast, whose button leads on', async ({
      desktop,
    }) => {
      const { command, fail } = jobs(desktop);
      await inFront(desktop, 'AIDE Notify');
      await desktop.openOwnTerminal('mine', command);
      // On a busy machine the answer can come too late, and the app then rightly notifies.
      let tries = 0;
      await expect(async () => {
        expect((await fail(`watched${++tries}`)).delivery).toEqual({
          toast: false,
          reason: 'Its terminal was in front',
        });
      }).toPass({ timeout: 40_000 });

      await desktop.openTerminal('elsewhere', 'cat');
      const { title, delivery } = await fail('hidden');
      expect(delivery.toast).toBe(true);
      await desktop.click(title, 'Go to terminal');
      // A GNOME that sends no activation token lets us raise only our own window.
      await expect.poll(() => desktop.front()).toMatch(compositor === 'sway' ? /^mine$/ : /^mine$|hidden/);
    });
  });
}

test('on sway with no keyboard, a click raises the window and `doctor` sees that', async ({ desktop }) => {
  await inFront(desktop, 'AIDE Notify');
  await desktop.unplugKeyboard();
  await desktop.openTerminal('first', 'cat');
  const checked = cli(desktop, 'doctor', '--click');
  await desktop.click('Click this notification');
  expect(await checked).toMatch(/^ok +window +It came to the front$/m);
  await inFront(desktop, 'AIDE Notify');
});

test.describe('gnome', () => {
  test.use({ compositor: 'gnome' });

  test("a click's token raises the very same window, or the terminal, or goes to the editor", async ({
    desktop,
  }) => {
    await inFront(desktop, 'AIDE Notify');
    const ours = await desktop.frontId();
    const press = await desktop.serveWithTokens();
    const { command, fail } = jobs(desktop);
    await desktop.openOwnTerminal('mine', command);
    await desktop.openTerminal('elsewhere', 'cat');

    await fail('first');
    await press('Show output');
    await inFront(desktop, 'first');
    expect(await desktop.frontId()).toBe(ours);

    await desktop.openTerminal('away', 'cat');
    await fail('second');
    await press('Go to terminal');
    await inFront(desktop, 'mine');

    // GNOME's newer terminal is GTK 4, and is raised in another way.
    const later = jobs(desktop, 'console');
    desktop.spawn('kgx', ['-e', later.command], { GSK_RENDERER: 'cairo' });
    await inFront(desktop, 'console');
    await desktop.openTerminal('off', 'cat');
    await later.fail('third');
    await press('Go to terminal');
    await inFront(desktop, 'console');

    const editor = desktop.write('editor', '#!/bin/sh\necho "$XDG_ACTIVATION_TOKEN" > "$HOME/token"\n');
    await cli(desktop, 'config', 'set', 'editor.command', JSON.stringify([editor, '{file}']));
    desktop.write('a.c', '');
    await cli(desktop, 'run', '--', 'sh', '-c', 'echo "a.c:1:1: error: no total"; exit 1').catch(() => {});
    const token = await press('Open in editor');
    await expect.poll(() => desktop.run('cat', 'token').catch(String)).toBe(token);
  });
});
