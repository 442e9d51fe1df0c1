import { without } from '../support/needs.mjs';
import { CLI } from '../support/sandbox';
import { Tmux } from '../support/tmux';
import { until } from '../support/until';
import { expect, test } from './fixtures';

/** It asks once through its hook, and then waits as an agent does. */
const AGENT = `
const payload = { hook_event_name: 'PermissionRequest', session_id: 's', cwd: process.cwd(), tool_name: 'Bash', tool_input: { command: 'make deploy' } };
require('node:child_process').execFileSync(process.execPath, [process.argv[2], 'agent', 'claude'], { input: JSON.stringify(payload) });
console.log('pid ' + process.pid);
process.stdin.resume();
`;

test.skip(...without('linux-desktop'));

test('an approval in the tmux pane in front gets its toast once the user leaves, and goes with its agent', async ({
  box,
  desktop,
}) => {
  const shop = box.workspace('shop', { 'agent.cjs': AGENT });
  await box.start();
  const tmux = new Tmux(box);
  try {
    const pane = await tmux.open(['sh'], shop);
    desktop.spawn('xterm', '-T', 'mine', '-e', 'tmux', '-S', tmux.socket, 'attach');
    const front = () => desktop.run('xdotool', 'getactivewindow', 'getwindowname').catch(() => '');
    await until('the terminal', async () => (await front()) === 'mine' && tmux.command('list-clients'));
    const titles = async () => (await desktop.displayed()).map(({ title }) => title);
    const TOLD = ['shop: Claude Code needs your approval'];

    await desktop.run('xdotool', 'mousemove', '10', '500');
    await pane.type(`'${process.execPath}' agent.cjs '${CLI}'`);
    const [, pid] = await pane.shows(/^pid (\d+)$/m);
    expect((await box.notification(TOLD[0])).delivery).toEqual({
      toast: false,
      reason: 'Its terminal was in front',
    });
    expect(await titles()).toEqual([]);

    await tmux.command('split-window', '-t', pane.id, 'cat');
    await expect.poll(titles).toEqual(TOLD);

    await desktop.run('xdotool', 'mousemove', '20', '500');
    await tmux.command('select-pane', '-t', pane.id);
    await expect.poll(titles).toEqual([]);
    await desktop.lookAway();
    await expect.poll(titles).toEqual(TOLD);
    expect(JSON.parse(await box.ok(['sessions', '--json']))).toMatchObject([
      { id: 's', agent: 'Claude Code', project: 'shop', state: 'waiting' },
    ]);

    process.kill(Number(pid), 'SIGKILL');
    await expect.poll(titles).toEqual([]);
    expect([(await box.status()).waiting, await box.ok(['sessions', '--json'])]).toEqual([0, '[]']);
  } finally {
    await tmux.stop();
  }
});

test('a run that ends in the pane in front counts as seen, unless it was in the background', async ({
  box,
  desktop,
}) => {
  await box.ok(['config', 'set', 'notifications.os.longTaskMs', '0']);
  await box.start();
  const tmux = new Tmux(box);
  try {
    const pane = await tmux.open(['sh'], box.workspace('shop', {}));
    desktop.spawn('xterm', '-T', 'mine', '-e', 'tmux', '-S', tmux.socket, 'attach');
    const front = () => desktop.run('xdotool', 'getactivewindow', 'getwindowname').catch(() => '');
    await until('the terminal', async () => (await front()) === 'mine' && tmux.command('list-clients'));
    await desktop.run('xdotool', 'mousemove', '10', '500');

    const run = (label: string) => `'${process.execPath}' '${CLI}' run --label ${label} -- false`;
    await pane.type(`${run('watched')}; ${run('behind')} >/dev/null 2>&1 &`);
    const listed = async () => JSON.parse(await box.ok(['list', '--json']));
    await expect.poll(listed).toMatchObject([
      { label: 'behind', read: false, delivery: { toast: true } },
      { label: 'watched', read: true, delivery: { toast: false } },
    ]);
  } finally {
    await tmux.stop();
  }
});
