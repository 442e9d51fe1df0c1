import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { without } from '../support/needs.mjs';
import type { Sandbox } from '../support/sandbox';
import { hasSshd, SshHost } from '../support/sshd';
import { until } from '../support/until';
import { expect, test as base } from './fixtures';
import { expectAccessible } from './support/axe';

const test = base.extend<{ far: SshHost }>({
  async far({ box }, use) {
    const far = await new SshHost().start();
    await use(far);
    await box.quit();
    await far.dispose();
  },
});
test.skip(...without('installed', !hasSshd));

const connected = (box: Sandbox, wanted = true) =>
  expect.poll(async () => (await box.status()).daemons).toEqual([{ name: 'box', connected: wanted }]);

async function join(box: Sandbox, far: SshHost) {
  await box.start();
  return box.cli(['connect', 'ssh', 'box', ...far.options]);
}

async function killService(far: SshHost) {
  process.kill(JSON.parse(await far.sh('aide-notify status --json')).pid, 'SIGKILL');
}

/** Fails with an error in src/net.c, once the file that it is given exists. */
const BUILD = `echo started > $1.started; until [ -e $1 ]; do sleep 0.05; done; echo 'src/net.c:12:5: error: out of memory'; exit 2`;

test('what runs on an SSH host arrives once, with its output, whichever end is killed or cut off', async ({
  box,
  far,
}) => {
  const opened = path.join(box.home, 'opened');
  const editor = path.join(box.workspace('bin', { code: `#!/bin/sh\necho "$@" > '${opened}'\n` }), 'code');
  box.settings({ 'editor.command': [editor] });
  const tasks = ['first', 'second'].map((label) => ({
    label,
    type: 'process',
    command: 'sh',
    args: ['build.sh', label],
    problemMatcher: '$gcc',
  }));
  await far.sh('mkdir -p shop/src shop/.aide .claude && touch shop/src/net.c && cat > shop/build.sh', BUILD);
  await far.sh('cat > shop/.aide/tasks.json', JSON.stringify({ tasks }));
  await far.sh('echo "echo Welcome" > .bashrc');
  const shop = path.join(far.home, 'shop');
  const started = (name: string) =>
    until(`${name} to start`, () => existsSync(path.join(shop, `${name}.started`)));
  const finish = (name: string) => writeFileSync(path.join(shop, name), '');

  expect(await join(box, far)).toMatchObject({ code: 0, stderr: expect.stringContaining('setup claude') });
  await far.sh('aide-notify send Deployed');
  expect(await box.notification('Deployed')).toMatchObject({ machine: 'box' });

  // The link is cut under a task, which ends meanwhile.
  const attached = far.spawn(['aide-notify', 'task', 'run', 'first', '--workspace', 'shop']);
  await started('first');
  far.cut();
  await connected(box, false);
  finish('first');
  expect(await attached.ended).toMatchObject({ code: 2, stdout: expect.stringContaining('out of memory') });
  far.restore();
  const failed = await box.notification('first failed');
  expect(failed).toMatchObject({
    machine: 'box',
    body: expect.stringContaining('src/net.c:12 out of memory'),
  });
  expect(await box.ok(['output', failed.id])).toContain('error: out of memory');
  await box.call('revealProblem', { jobId: failed.jobId!, file: 'src/net.c', line: 12, column: 5 });
  expect(readFileSync(opened, 'utf8')).toBe(`--remote ssh-remote+box --goto ${shop}/src/net.c:12:5\n`);

  // The app dies under a `run`, and the service under a task that was started from here.
  const run = far.spawn(['sh', '-c', 'cd shop && exec aide-notify run --label third -- sh build.sh third']);
  await box.call('runTask', { daemon: '@box', workspace: shop, label: 'second', startedFrom: 'window' });
  await Promise.all([started('second'), started('third')]);
  await box.crash();
  await killService(far);
  finish('third');
  await run.ended;
  await box.start();
  await box.notification('third failed');
  await box.notification('second interrupted');
  expect((await box.list()).map(({ machine, count }) => `${machine} ${count}`)).toEqual(
    Array(4).fill('box 1'),
  );

  await box.ok(['read', failed.id]);
  await expect
    .poll(async () => JSON.parse(await far.sh('aide-notify list --unread --search first --json')))
    .toEqual([]);
  expect((await box.call('listWorkspaces', {})).map(({ path }) => path)).toEqual([shop]);

  await far.sh('rm shop/second.started; aide-notify task run second --detach --workspace shop');
  await started('second');
  await box.ok(['disconnect', 'box']);
  await box.notification('second stopped');
  await expect.poll(() => far.processes()).toEqual([]);
  expect((await box.status()).daemons).toEqual([]);
});

test('a request on an SSH host takes one answer from here, across a cut link and the death of either end', async ({
  box,
  far,
  recorder,
}) => {
  const ask = (command: string) => {
    const payload = {
      session_id: command,
      hook_event_name: 'PermissionRequest',
      tool_name: 'Bash',
      tool_input: { command },
    };
    return far.spawn(['aide-notify', 'agent', 'claude', '--wait'], JSON.stringify(payload));
  };
  const answerable = (wanted: boolean) =>
    expect
      .poll(() => recorder.displayed().map(({ buttons }) => buttons.some(({ label }) => label === 'Allow')))
      .toEqual([wanted]);
  // A toast that has only just changed ignores a press, so it is pressed until it takes one.
  const decision = async (label: string, { child, ended }: ReturnType<typeof ask>) => {
    await until('the hook to end', async () => {
      if (recorder.displayed().some(({ buttons }) => buttons.some((button) => button.label === label)))
        await recorder.press(label);
      return child.exitCode !== null;
    });
    return JSON.parse((await ended).stdout).hookSpecificOutput.decision.behavior;
  };
  const waiting = (count: number) => expect.poll(async () => (await box.status()).waiting).toBe(count);
  await join(box, far);

  const first = ask('make db');
  await answerable(true);
  expect(await box.call('listSessions', {})).toMatchObject([{ machine: 'box', state: 'waiting' }]);
  far.cut();
  await answerable(false);
  far.restore();
  await answerable(true);
  expect(await decision('Allow', first)).toBe('allow');
  await waiting(0);

  // One agent gives up and another asks while the app is dead. The answer goes to the one that still waits.
  const second = ask('rm -r build');
  await answerable(true);
  await box.crash();
  second.child.kill();
  const third = ask('git push');
  await expect.poll(() => far.sh('aide-notify list --waiting')).toMatch(/^[^\n]*git push$/);
  await box.start();
  await expect
    .poll(() => recorder.displayed())
    .toMatchObject([{ body: expect.stringContaining('git push') }]);
  await answerable(true);
  expect([await decision('Deny', third), (await second.ended).stdout]).toEqual(['deny', '']);
  await waiting(0);
  expect((await box.list()).map(({ count, outcome }) => [count, outcome?.state, outcome?.choice])).toEqual([
    [1, 'answered', 'Deny'],
    [1, 'withdrawn', undefined],
    [1, 'answered', 'Allow'],
  ]);

  // With the service gone, the agent gets no decision, and its own prompt still waits.
  const fourth = ask('make clean');
  await answerable(true);
  await killService(far);
  expect(await fourth.ended).toMatchObject({ code: 0, stdout: '' });
  await far.sh('aide-notify send Back');
  await box.notification('Back');
  expect(await box.list({ waiting: true })).toMatchObject([
    { count: 1, body: expect.stringContaining('make clean') },
  ]);
  await box.ok(['disconnect', 'box']);
  await waiting(0);
});

test('Go to terminal for an SSH host raises the terminal here that shows that login, tmux pane or editor', async ({
  box,
  far,
  desktop,
}) => {
  box.settings({ 'notifications.os.longTaskMs': 0 });
  await join(box, far);
  const login = (title: string, line: string) =>
    desktop.spawn('xterm', '-T', title, '-e', 'ssh', '-t', ...far.direct, 'box', `${line}; sleep 600`);
  const front = () => desktop.run('xdotool', 'getactivewindow', 'getwindowname').catch(() => '');
  login('mine', 'until [ -e go ]; do sleep 0.05; done; ~/.local/bin/aide-notify run -- false');
  await until('the first terminal', async () => (await front()) === 'mine');
  login('other', 'touch go');
  await desktop.toast('false failed');
  await until('the second terminal', async () => (await front()) === 'other');
  await desktop.press('Go to terminal');
  await until('the terminal of that login', async () => (await front()) === 'mine');

  // The pane has the variables of a login that has ended, and its session shows another window.
  const pane = `until [ -e attached ]; do sleep 0.05; done; ~/.local/bin/aide-notify run --label pane -- false; sleep 600`;
  const tmux = 'tmux -S ~/tmux';
  try {
    await far.sh(`${tmux} new-session -d -n first '${pane}' \\; new-window -n second 'sleep 600'`);
    login('attached', `${tmux} attach`);
    await until('the attached terminal', () => far.sh(`${tmux} list-clients`));
    await until('its window', async () => (await front()) === 'attached');
    login('editor', 'touch attached');
    await desktop.toast('pane failed');
    await until('the last terminal', async () => (await front()) === 'editor');
    const [{ id }] = await box.list();
    expect(await box.call('goToTerminal', { id })).toEqual({ raised: true });
    expect([await front(), await far.sh(`${tmux} display-message -p '#W'`)]).toEqual(['attached', 'first']);
  } finally {
    await far.sh(`${tmux} kill-server`);
  }

  // A terminal stands in for VS Code's window, with its class and its title.
  const title = 'a.c - shop [SSH: box] - Visual Studio Code';
  await desktop.run(
    'xdotool',
    'search',
    '--name',
    '^editor$',
    'set_window',
    '--class',
    'Code',
    '--name',
    title,
  );
  login(
    'remote',
    'mkdir shop; cd shop; TERM_PROGRAM=vscode ~/.local/bin/aide-notify run --label editor -- false',
  );
  const { id } = await box.notification('editor failed');
  await until('the remote terminal', async () => (await front()) === 'remote');
  expect([await box.call('goToTerminal', { id }), await front()]).toEqual([{ raised: true }, title]);
});

test('the window connects a machine, sets it up, says why it is out of reach, and disconnects it', async ({
  box,
  far,
  launch,
}) => {
  await far.sh(
    'mkdir .claude shop && cat > shop/package.json',
    JSON.stringify({ scripts: { build: 'true' } }),
  );
  const page = await (await launch()).open();
  const openMachines = async () => {
    await page.getByRole('button', { name: 'Menu', exact: true }).click();
    await page.getByRole('menuitem', { name: 'Machines…' }).click();
  };
  await openMachines();
  await page.getByLabel('Host').fill('-p 22');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alert')).toHaveText('Start with the host, and put any options after it.');
  await page.getByLabel('Host').fill('me@build -p 22');
  await page.getByLabel('Reach it by').selectOption('docker');
  await expect(page.getByLabel('Container')).toHaveValue('');
  await page.getByRole('button', { name: 'Cancel' }).click();
  await openMachines();
  await expect(page.getByLabel('Host')).toHaveValue('me@build -p 22');
  const connectWith = async (...options: string[]) => {
    await page.getByLabel('Host').fill(['box', ...far.options, ...options].join(' '));
    await page.getByRole('button', { name: 'Connect', exact: true }).click();
  };
  await connectWith('-o', 'PubkeyAuthentication=no');
  await expect(page.getByRole('alert')).toContainText('cannot type a password');
  await connectWith();
  await page.getByRole('button', { name: 'Connect Claude Code' }).click();
  await expect(page.getByText('a test report arrived')).toBeVisible();
  await page.getByLabel('A project there').fill('~/shop');
  await page.getByRole('button', { name: 'Add', exact: true }).click();
  await expect
    .poll(() => box.call('listWorkspaces', {}))
    .toMatchObject([{ tasks: [{ label: 'npm: build' }] }]);
  await expectAccessible(page);

  await far.sh('aide-notify doctor');
  far.forgetHostKey();
  far.cut();
  far.restore();
  await box.notification('Nothing arrives from box');
  await expect(page.getByRole('dialog').getByText('host key is not known')).toBeVisible();
  await page.getByRole('button', { name: 'Disconnect box' }).click();
  await page.getByRole('button', { name: 'Disconnect', exact: true }).click();
  await expect(page.getByText('its service was not stopped')).toBeVisible();
  expect(await box.call('listMachines', {})).toEqual([]);
});
