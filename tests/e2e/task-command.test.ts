import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, rmSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { processTable } from '../../electron/platform/process/table';
import { without } from '../support/needs.mjs';
import { isAlive } from '../support/processes';
import { CLI, type Sandbox } from '../support/sandbox';
import { nodeTask } from '../support/serve';
import { Tmux } from '../support/tmux';
import { until } from '../support/until';
import { expect, test } from './fixtures';

// It writes down the ids of its daemon, itself and a child of its own.
const LINGER = `
  const child = require('child_process').spawn(process.execPath, ['-e', 'setInterval(() => {}, 1000)']);
  require('fs').writeFileSync('pids.json', JSON.stringify([process.ppid, process.pid, child.pid]));
  console.log('up');`;

function project(box: Sandbox) {
  const folder = box.workspace('my app', {
    '.vscode/tasks.json': {
      version: '2.0.0',
      tasks: [
        nodeTask('one', 'console.log("one")'),
        nodeTask('two', 'console.log("two")'),
        nodeTask('all', 'console.log("hello " + process.env.WHO); process.exit(7)', {
          options: { env: { WHO: '${input:who}' } },
          dependsOn: ['one', 'two'],
          dependsOrder: 'sequence',
        }),
        { label: 'missing', type: 'process', command: 'no-such-program' },
        { label: 'editor', type: 'shell', command: 'cat ${file}' },
        nodeTask('dev', LINGER),
      ],
      inputs: [{ id: 'who', type: 'promptString' }],
    },
  });
  const file = path.join(folder, 'pids.json');
  return {
    folder,
    task: (...args: string[]) => box.cli(['task', ...args], { cwd: folder }),
    async pids() {
      const [daemon, ...tree] = await until('the task to start', (): number[] =>
        JSON.parse(readFileSync(file, 'utf8')),
      );
      rmSync(file);
      return { daemon, tree };
    },
  };
}

const gone = (pids: number[]) => until(`processes ${pids} to end`, () => !pids.some(isAlive));

test('a program that cannot start gives `task run` the code that it gives `run`', async ({ box }) => {
  test.skip(...without('unix-files'));
  const codes = { 'no-such': 127, './plain/x': 127, './plain': 126, './loop': 126 };
  const tasks = Object.keys(codes).map((command) => ({ label: command, type: 'process', command }));
  const cwd = box.workspace('starts', { plain: 'text', '.vscode/tasks.json': { version: '2.0.0', tasks } });
  symlinkSync('loop', path.join(cwd, 'loop'));
  await box.start();

  for (const [command, code] of Object.entries(codes)) {
    const ends = [await box.cli(['run', command], { cwd }), await box.cli(['task', 'run', command], { cwd })];
    expect(ends, command).toMatchObject([{ code }, { code }]);
  }
});

test('the tasks of a pnpm workspace and a Python project are known to the command, the app and its daemon', async ({
  box,
}) => {
  const cwd = box.workspace('mixed', {
    'package.json': {},
    'pnpm-workspace.yaml': 'packages: [apps/*]',
    'apps/web/package.json': { scripts: { build: 'tsc' } },
    'pyproject.toml': '[tool.ruff]',
  });
  const labels = ['npm: build - apps/web', 'python: lint'];
  for (const label of labels) expect(await box.ok(['task', 'list', '--workspace', cwd])).toContain(label);
  await box.start();
  for (const label of labels) await box.ok(['task', 'run', label, '--workspace', cwd, '--detach']);
});

test('task lists without the app, and runs and stops through it', async ({ box }) => {
  const { folder, task, pids } = project(box);
  const { tasks } = JSON.parse(await box.ok(['task', 'list', '--workspace', folder, '--json']));
  expect(tasks).toHaveLength(6);
  expect(tasks[4]).toMatchObject({
    label: 'editor',
    runnable: true,
    inputs: [{ id: 'file' }],
  });
  expect((await task('run', 'one')).code).toBe(3);
  expect((await task('run', 'all', '--input', 'who')).code).toBe(2);

  await box.start();
  expect(await task('run', 'all', '--input', 'who=a=b')).toEqual({
    code: 7,
    stdout: 'one\ntwo\nhello a=b\n',
    stderr: '',
  });
  expect(await box.call('listWorkspaces', {})).toMatchObject([{ path: folder, project: 'my app' }]);
  expect(await box.list()).toMatchObject([{ title: expect.stringContaining('my app: all failed') }]);
  expect(await box.ok(['project', 'list'])).toBe(`my app  ${folder}  (temporary)`);
  expect((await task('run', 'missing')).code).toBe(127);
  expect(await task('run', 'nope')).toMatchObject({ code: 1, stderr: expect.stringContaining('"nope"') });

  expect((await task('run', 'dev', '--detach')).code).toBe(0);
  const detached = await pids();
  expect(await task('run', 'dev')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('already running'),
  });
  expect((await task('stop', 'dev')).code).toBe(0);
  expect(detached.tree.filter(isAlive)).toEqual([]);

  // Windows cannot send one process a Ctrl-C.
  if (process.platform !== 'win32') {
    const following = box.spawn(['task', 'run', 'dev'], { cwd: folder });
    expect(String(await once(following.stdout, 'data'))).toBe('up\n');
    following.kill('SIGINT');
    expect(await once(following, 'exit')).toEqual([130, null]);
    expect((await pids()).tree.filter(isAlive)).toEqual([]);
  }
});

test('no task outlives a quit, a crash of its daemon or a crash of the app', async ({ box }) => {
  const { task, pids } = project(box);
  await box.start();

  const following = task('run', 'dev');
  const first = await pids();
  // The task can be up before its daemon has answered the run, and only that answer lists the folder.
  await until('the run to be answered', async () => (await box.call('listWorkspaces', {}))[0]);
  process.kill(first.daemon, 'SIGKILL');
  expect(await following).toMatchObject({ code: 1, stderr: expect.stringContaining('interrupted') });
  await gone(first.tree);

  await task('run', 'dev', '--detach');
  const second = await pids();
  await box.crash();
  await gone([second.daemon, ...second.tree]);
  await box.start();
  await expect.poll(() => box.call('activeJobs', {})).toEqual([]);

  const untilQuit = task('run', 'dev');
  const third = await pids();
  await box.quit();
  expect([third.daemon, ...third.tree].filter(isAlive)).toEqual([]);
  expect(await untilQuit).toMatchObject({
    stdout: 'up\n',
    ...(process.platform !== 'win32' && { code: 143 }),
  });

  await box.start();
  const told = (await box.list()).flatMap(({ title, count }) => Array(count).fill(title));
  expect(told).toEqual(['my app: dev stopped', 'my app: dev interrupted', 'my app: dev interrupted']);
});

test('a task that outlives the app, its daemon and its reaper is ended at the next start', async ({
  box,
}) => {
  test.skip(...without('signals'));
  const { task, pids } = project(box);
  await box.start();
  await task('run', 'dev', '--detach');
  const { daemon, tree } = await pids();
  await until('the app to know its process', async () => (await box.call('activeJobs', {}))[0]?.pid);
  const reapers = (await processTable()).filter(
    ({ pid, parent }) => parent === daemon && !tree.includes(pid),
  );
  const victims = [(await box.status()).pid, daemon, ...reapers.map(({ pid }) => pid)];
  for (const signal of ['SIGSTOP', 'SIGKILL']) for (const pid of victims) process.kill(pid, signal);
  await gone(victims);
  expect(tree.filter(isAlive)).toEqual(tree);

  await box.start();
  await box.notification('dev interrupted');
  await gone(tree);
});

test('a project whose folder is gone is forgotten in one step', async ({ box }) => {
  const [kept, lost] = ['kept', 'lost'].map((name) => box.workspace(name));
  await box.start();
  for (const folder of [kept, lost]) await box.ok(['project', 'add', folder]);
  rmSync(lost, { recursive: true });
  await expect.poll(() => box.call('listWorkspaces', {})).toMatchObject([{ path: kept }, { missing: true }]);
  expect(await box.ok(['project', 'remove', '--missing'])).toBe(lost);
  expect(await box.ok(['project', 'remove', 'kept'])).toBe(kept);
  expect(await box.cli(['project', 'remove', 'kept'])).toMatchObject({ code: 1 });
  expect(await box.ok(['project', 'list', '--json'])).toBe('[]');
});

test("a task from the tray has the login shell's environment, and nothing of Electron's", async ({ box }) => {
  test.skip(...without('proc'));
  box.workspace('.', { '.bashrc': 'export JAVA_HOME=/opt/jdk' });
  const tasks = [
    {
      label: 'a',
      type: 'shell',
      command: 'echo ${env:JAVA_HOME} > seen; env -0 > env; ls /proc/$$/fd; true',
    },
  ];
  const folder = box.workspace('app', { '.vscode/tasks.json': { tasks } });
  await box.ok(['start', '--hidden'], { env: { SHELL: '/bin/bash' } });
  const { jobId } = await box.call('runTask', { workspace: folder, label: 'a', startedFrom: 'tray' });
  await box.notification('a passed');

  const read = (name: string) => readFileSync(path.join(folder, name), 'utf8');
  expect(read('seen')).toBe('/opt/jdk\n');
  expect((await box.call('readOutput', { jobId, from: 0, count: 9 }))?.lines).toEqual(['0', '1', '2']);
  const namesIn = (listing: string) => listing.split('\0').map((entry) => entry.split('=')[0]);
  const ofTheShell = namesIn(
    String(spawnSync('bash', ['-lc', "bash -ic 'env -0'"], { env: box.env }).stdout),
  );
  const added = namesIn(read('env')).filter((name) => !ofTheShell.includes(name) && !(name in box.env));
  expect(added.filter((name) => name !== 'SHELL' && name !== 'PYTHONUNBUFFERED')).toEqual([]);
});

test("a task typed in a terminal has that terminal, and its shell's environment", async ({ box }) => {
  test.skip(...without('linux-tools'));
  const shell = (label: string, command: string, rest = {}) => ({ label, type: 'shell', command, ...rest });
  const talk =
    'test -t 0 && test -t 1 && echo "<$MINE>"; while read -r line; do echo "heard $line at $(stty size)"; done; exit 5';
  const tasks = [
    shell('first', 'echo "<first>"'),
    shell('talk', talk, { dependsOn: 'first' }),
    shell('polite', 'trap "echo bye; exit 0" INT TERM; echo "<up>"; while :; do sleep 0.05; done'),
    shell('after', 'echo "<not reached>"', { dependsOn: 'polite' }),
    shell('pair', 'echo "<both ended>"', { dependsOn: ['left', 'right'] }),
    ...['left', 'right'].map((name) =>
      shell(name, `echo $$ > ${name}; until test -e go; do sleep 0.05; done`),
    ),
    shell('show', 'cat ${file}'),
    { label: 'missing', command: 'no-such-program' },
  ];
  const folder = box.workspace('app', { '.vscode/tasks.json': { tasks }, 'a b.txt': '<content>\n' });
  await box.start();
  const tmux = new Tmux(box);
  const settingsOf = async ({ id }) =>
    String(
      spawnSync('stty', ['-a', '-F', await tmux.command('display', '-p', '-t', id, '#{pane_tty}')]).stdout,
    );
  try {
    const pane = await tmux.open(['env', 'PS1=rc=$? ', 'bash', '--norc'], folder);
    await pane.type(`run() { clear; '${process.execPath}' '${CLI}' task run "$@"; }; MINE=venv run talk`);
    await pane.shows(/^<first>\n<venv>$/m);
    await tmux.command('resize-window', '-t', pane.id, '-x', '120', '-y', '40');
    await until(
      'the size',
      async () => (await pane.type('one'), /^one\nheard one at 40 120/m.test(await pane.text())),
    );
    await pane.press('C-d');
    await pane.shows(/^rc=5/m);
    expect((await pane.text()).match(/<venv>/g)).toHaveLength(1);
    expect(await box.ok(['output', (await box.notification('talk failed')).id])).toContain('heard one');

    await pane.type('run after');
    await pane.shows(/<up>/);
    await pane.press('C-c');
    await pane.shows(/bye\n.*polite: stopped\nafter was stopped\n+rc=130/);

    await pane.type('run polite');
    await pane.shows(/<up>(?![^]*rc=)/);
    await box.ok(['task', 'stop', 'polite', '--workspace', folder]);
    await pane.shows(/bye\npolite was stopped\nrc=143/);

    const states = () => {
      const pids = ['left', 'right'].map((name) => readFileSync(path.join(folder, name), 'utf8').trim());
      return pids.map((pid) => /\) (\w)/.exec(readFileSync(`/proc/${pid}/stat`, 'utf8'))![1]).join('');
    };
    await pane.type('run pair');
    await until('both steps', states);
    for (const resume of ['fg', 'bg']) {
      await until('the keyboard', async () => /-icanon/.test(await settingsOf(pane)));
      await pane.press('C-z');
      await pane.shows(/Stopped.*\nrc=148$/);
      await expect.poll(states).toBe('TT');
      await pane.type(`clear; ${resume}`);
      await expect.poll(states).not.toContain('T');
    }
    await pane.type('touch go; wait %1');
    await pane.shows(/<both ended>[^]*rc=0/);

    await pane.type('run missing');
    await pane.shows(/command not found: no-such-program\nrc=127/);

    await pane.type('run show');
    await pane.shows(/The file to run it on:/);
    await pane.type('a b.txt');
    await pane.shows(/^<content>\nrc=0/m);
    await pane.type('run show');
    await pane.shows(/as last time.*\n<content>\nrc=0/);
  } finally {
    await tmux.stop();
  }
});
