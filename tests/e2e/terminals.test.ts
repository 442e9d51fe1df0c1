import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { without } from '../support/needs.mjs';
import { CLI } from '../support/sandbox';
import { Tmux } from '../support/tmux';
import { until } from '../support/until';
import { expect, test } from './fixtures';

const FLOW = {
  'notifications.os.longTaskMs': 0,
  'notifications.commandCompletionThresholdMs': 100,
  'notifications.commandCooldownMs': 0,
};
const RUN = `'${process.execPath}' '${CLI}' run`;

test.skip(...without('linux-desktop'));

test('a command in tmux is quiet while watched, and otherwise a click goes back to its pane', async ({
  box,
  desktop,
}) => {
  box.settings(FLOW);
  const waits = '#!/bin/sh\nsleep 0.15; until rm go 2>/dev/null; do sleep 0.05; done; exit 7\n';
  const shop = box.workspace('shop', { hidden: waits, away: waits, notes: 'text' });
  const finish = () => box.workspace('shop', { go: '' });
  await box.ok(['setup', 'bash']);
  await box.start();
  const tmux = new Tmux(box);
  try {
    const pane = await tmux.open(['bash', '-i'], shop);
    desktop.spawn('xterm', '-T', 'mine', '-e', 'tmux', '-S', tmux.socket, 'attach');
    const front = () => desktop.run('xdotool', 'getactivewindow', 'getwindowname').catch(() => '');
    const isSelected = async () =>
      (await pane.get('window_active')) + (await pane.get('pane_active')) === '11';
    await until('the terminal', async () => (await front()) === 'mine' && tmux.command('list-clients'));

    // On a busy machine the answer can come too late, and the app then rightly notifies.
    let tries = 0;
    await expect(async () => {
      const name = `watched${++tries}`;
      box.workspace('shop', { [name]: waits });
      await pane.type(`./${name}`);
      await desktop.run('xdotool', 'mousemove', String(tries), '500');
      finish();
      expect(await box.notification(`Command failed: ${name}`)).toMatchObject({
        source: 'shell',
        body: 'shop, exit code 7',
        delivery: { toast: false, reason: 'Its terminal was in front' },
      });
    }).toPass({ timeout: 60_000, intervals: [2_000] });

    // The same X window, showing another pane of another tmux window.
    await pane.type('./hidden');
    await tmux.command('split-window', '-t', pane.id, 'cat', ';', 'new-window', 'cat');
    finish();
    await desktop.toast('Command failed: hidden');
    await desktop.lookAway();
    await desktop.click();
    await until('its window and pane', async () => (await front()) === 'mine' && isSelected());

    // The same pane, behind another X window. The shell knows this run only as `node`.
    await desktop.lookAway();
    await pane.type(`${RUN} --label build -- ./away; echo "rc=$?"`);
    finish();
    expect((await desktop.toast('shop: build failed')).buttons).toContain('Go to terminal');
    await pane.shows(/^rc=7$/m);
    await desktop.press('Go to terminal');
    await until('its window', async () => (await front()) === 'mine');

    await pane.type('seq 500 | env LANG=C less');
    await pane.shows(/^:$/m);
    await pane.press('q');
    await box.ok(['config', 'set', 'notifications.terminal.quietWhenFocused', 'false']);
    await pane.type('env LANG=C sleep 0.2');
    await desktop.toast('Command finished: sleep');
    const titles = (await box.list()).map(({ title }) => title.replace(/\d* \(.*/, ''));
    expect(titles.join()).toBe(
      `Command finished: sleep,shop: build failed,Command failed: hidden${',Command failed: watched'.repeat(tries)}`,
    );

    // With its terminal gone, a click opens our window.
    await tmux.stop();
    await until('the terminal to close', async () => !(await desktop.windows()).includes('mine'));
    await desktop.click();
    await until('our window', async () =>
      (await desktop.windows()).some((title) => title.includes('AIDE Notify')),
    );
  } finally {
    await tmux.stop();
  }
});

test('a run is announced once, by the app or by its terminal, even if it is killed', async ({
  box,
  desktop,
}) => {
  box.settings(FLOW);
  await box.start();

  const other = spawn('cat');
  const waiting = box.spawn(['run', '--pid', String(other.pid)]);
  await once(waiting.stderr, 'data');
  expect(await box.list()).toEqual([]);
  other.stdin.end();
  expect(await once(waiting, 'exit')).toEqual([0, null]);
  expect((await box.notification('Command finished: cat')).delivery.toast).toBe(true);
  expect(await box.cli(['run', '--pid', String(other.pid)])).toMatchObject({
    code: 1,
    stderr: `aide-notify: no process has the id ${other.pid}\n`,
  });

  const killed = box.spawn(['run', '--label', 'killed', '--', 'cat']);
  await until('it to be listed', async () => (await box.call('activeJobs', {})).length === 1);
  killed.kill('SIGKILL');

  const marks = String.raw`\033]133;C;cmdline_url=sudo%%20make%%20private\a`;
  const wrapped = String.raw`printf '${marks}'; sleep 0.4; printf '\033]133;D;2\a\033]777;notify;Deploy;is live\a'`;

  // tmux is attached through `script`, which keeps what the user's terminal would have received.
  const tmux = new Tmux(box);
  const received = path.join(box.home, 'received');
  try {
    const pane = await tmux.open(['env', 'SSH_TTY=/dev/pts/99', 'sh']);
    const client = spawn('script', ['-qfc', `tmux -S ${tmux.socket} attach`, received], {
      env: { ...box.env, TERM: 'xterm-256color', TERM_PROGRAM: 'WezTerm' },
      stdio: ['pipe', 'ignore', 'ignore'],
    });
    const detached = once(client, 'exit');
    await until('a client', () => tmux.command('list-clients'));
    for (const passthrough of ['on', 'off']) {
      await tmux.command('set', '-gq', 'allow-passthrough', passthrough);
      await pane.type(`${RUN} --label ${passthrough} -- sh -c 'echo "it broke; badly"; exit 1'`);
      const { title, delivery } = await box.notification(`: ${passthrough} failed`);
      expect(delivery.toast).toBe(false);
      const sequence = `\x1b]777;notify;${title};it broke, badly\x07`;
      await expect.poll(() => readFileSync(received, 'utf8').split(sequence).length - 1).toBe(1);
    }
    await tmux.stop();
    await detached;
  } finally {
    await tmux.stop();
  }

  await box.ok(['run', '--label', 'remote', '--', 'sh', '-c', wrapped]);
  expect((await box.notification('Command failed: make')).body).toContain('exit code 2');
  expect((await box.notification('Deploy')).body).toBe('is live');
  expect((await box.notification('killed interrupted')).severity).toBe('warn');
  expect(await box.call('activeJobs', {})).toEqual([]);
  expect(desktop.toasts().filter(({ title }) => /: (on|off) failed/.test(title))).toEqual([]);
});
