// `run` must behave as the bare command does. The app is down here, so its record is read from the disk.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { test as base, expect } from '@playwright/test';
import { listJobs } from '../../electron/jobs/job-store';
import { endOfLostRun } from '../../electron/jobs/lost-runs';
import { without } from '../support/needs.mjs';
import { isAlive } from '../support/processes';
import { CLI, Sandbox } from '../support/sandbox';
import { Served } from '../support/serve';
import { Tmux } from '../support/tmux';
import { until } from '../support/until';

const test = base.extend<{ box: Sandbox }>({
  async box({ browserName: _unused }, use) {
    const box = new Sandbox();
    box.workspace('bin', { 'aide-notify': `#!/bin/bash\nexec '${process.execPath}' '${CLI}' "$@"\n` });
    if (process.platform !== 'win32') box.env.PATH = `${path.join(box.home, 'bin')}:${box.env.PATH}`;
    await use(box);
    await box.dispose();
  },
});

const lastJob = (box: Sandbox) => listJobs(path.join(box.state, 'jobs')).at(-1)!;
const node = (script: string) => [process.execPath, '-e', script];
const sh = (box: Sandbox, line: string) => spawnSync('bash', ['-c', line], { env: box.env, cwd: box.home });

test('piped, it passes on every byte and the exit code', async ({ box }) => {
  const bytes = Buffer.from(Array.from({ length: 1_000_000 }, (_, index) => (index * 7) % 256));
  const run = box.spawn(['run', '--', ...node('process.stdin.pipe(process.stdout)')]);
  run.stdin.end(bytes);
  expect((await buffer(run.stdout)).equals(bytes)).toBe(true);

  const script =
    'console.log("out"); console.error("a.c:3:1: error: no"); console.log("more"); process.exitCode = 3';
  expect(await box.cli(['run', '--label', 'build', '--', ...node(script)])).toEqual({
    code: 3,
    stdout: 'out\nmore\n',
    stderr: 'a.c:3:1: error: no\n',
  });
  expect(lastJob(box)).toMatchObject({ label: 'build', status: 'failed', exitCode: 3, cause: 'a.c:3 no' });
});

test('a batch file gets its arguments whole, and its exit code is passed on', async ({ box }) => {
  test.skip(...without('windows'));
  const args = ['a b', 'say "hi"', 'a&b', 'größe'];
  box.workspace('.', {
    'args.js': 'console.log(JSON.stringify(process.argv.slice(2)))',
    'build.cmd': `@"${process.execPath}" args.js %*\r\n@exit /b 3\r\n`,
  });
  expect(await box.cli(['run', '--', 'build', ...args])).toMatchObject({
    code: 3,
    stdout: `${JSON.stringify(args)}\n`,
  });
  expect(lastJob(box)).toMatchObject({ status: 'failed', exitCode: 3 });
});

test("it keeps a shell's redirections, and ends when its pipe is closed", ({ box }) => {
  test.skip(...without('sh'));
  const script = 'echo out; echo "a.c:3:1: error: no" > /dev/stderr; echo more; exit 3';
  const merged = sh(box, `aide-notify run -- sh -c '${script}' 2>&1 | cat`);
  expect(String(merged.stdout)).toBe('out\na.c:3:1: error: no\nmore\n');

  // As zsh passes `<(…)`.
  expect(String(sh(box, 'aide-notify run -- cat /dev/fd/11 11< <(echo named)').stdout)).toBe('named\n');

  const cut = sh(box, 'aide-notify run -- yes | head -n 1; exit ${PIPESTATUS[0]}');
  expect([cut.status, String(cut.stdout), String(cut.stderr)]).toEqual([141, 'y\n', '']);
  expect(lastJob(box).status).toBe('stopped');
});

test('an exit code of 141 or 130 that nobody asked for is a failure', async ({ box }) => {
  for (const exitCode of [141, 130]) {
    expect((await box.cli(['run', '--', ...node(`process.exit(${exitCode})`)])).code).toBe(exitCode);
    expect(lastJob(box)).toMatchObject({ status: 'failed', exitCode });
  }
});

test('a run in a PID namespace of its own is followed to its true end', async ({ box }) => {
  const unshare = ['unshare', '--map-root-user', '--pid', '--fork', '--mount-proc'];
  test.skip(...without('privilege', sh(box, `${unshare.join(' ')} true`).status !== 0));
  box.command = [...unshare, ...box.command];
  const run = box.spawn(['run', '--', 'sh', '-c', 'read go; exit 3']);
  const running = await until('it to start', () => lastJob(box));
  const elsewhere = path.join(box.home, 'no-records');
  expect([running.pid, endOfLostRun(running, elsewhere)]).toEqual([1, undefined]);
  run.stdin.end('\n');
  await once(run, 'exit');
  expect(lastJob(box).status).toBe('failed');
  // Process 1 of our own namespace lives on, and is not mistaken for it.
  expect(endOfLostRun(running, elsewhere)).toMatchObject({ job: { status: 'interrupted' } });
});

test('it says why a command could not start, and refuses wrong usage', async ({ box }) => {
  const missing = await box.cli(['run', '--', 'b12']);
  expect(missing).toMatchObject({
    code: 127,
    stderr: expect.stringMatching(/command not found: b12\n.*alias/),
  });
  expect(lastJob(box)).toMatchObject({ status: 'failed', cause: 'command not found: b12' });
  box.workspace('.', { plain: 'text' });
  // Windows opens any file with the program for its type.
  if (process.platform !== 'win32')
    expect(await box.cli(['run', './plain'])).toMatchObject({
      code: 126,
      stderr: expect.stringContaining('permission denied'),
    });
  for (const args of [[], ['--pid', '-1'], ['--pid', '1', '--', 'true']])
    expect((await box.cli(['run', ...args])).code).toBe(2);

  // A state directory that cannot be written costs the record, never the command.
  const env = { AIDE_NOTIFY_HOME: path.join(box.home, 'plain', 'state') };
  const unrecorded = await box.cli(['run', '--', ...node('console.log("hi")')], { env });
  expect(unrecorded).toMatchObject({
    code: 0,
    stdout: 'hi\n',
    stderr: expect.stringContaining('not fully recorded'),
  });
});

test('the command ends when `run` is killed', async ({ box }) => {
  const run = box.spawn([
    'run',
    '--',
    ...node('process.stdin.on("data", () => console.log(String(process.pid))); setInterval(() => {}, 1000)'),
  ]);
  await until('it to start', () => lastJob(box).pid === run.pid);
  run.stdin.write('\n');
  const pid = Number(String(await once(run.stdout, 'data')));
  run.kill('SIGKILL');
  await until('the command to end', () => !isAlive(pid));
});

test('a signal reaches the command, and what the command leaves behind goes on', async ({ box }) => {
  test.skip(...without('signals'));
  const asked = box.spawn(['run', '--', 'sh', '-c', 'read go; echo $$; exec sleep 60']);
  await until('it to start', () => lastJob(box).pid === asked.pid);
  asked.stdin.write('\n');
  const pid = Number(String(await once(asked.stdout, 'data')));
  asked.kill('SIGTERM');
  const [code] = await once(asked, 'exit');
  await until('the command to end', () => !isAlive(pid));
  expect([code, lastJob(box).status]).toEqual([143, 'stopped']);

  const later = '(until [ -e go ]; do sleep 0.05; done; echo later) & echo now';
  const run = spawn('bash', ['-c', `aide-notify run -- sh -c '${later}' > out`], {
    env: box.env,
    cwd: box.home,
  });
  await once(run, 'exit');
  writeFileSync(path.join(box.home, 'go'), '');
  await expect.poll(() => readFileSync(path.join(box.home, 'out'), 'utf8')).toBe('now\nlater\n');
});

test('on a terminal the command has colours, input, the size, Ctrl-Z and Ctrl-C', async ({ box }) => {
  test.skip(...without('linux-tools'));
  const tmux = new Tmux(box);
  box.workspace('bin', {
    talk: `#!/bin/sh
      [ -t 0 ] && [ -t 1 ] && [ -t 2 ] && printf '\\033[31mred\\033[0m %s <%s>\\n' "$SHELL" "$1"
      echo $$ > pid
      while read -r line; do echo "heard $line at $(stty size)"; done
      exit 5`,
  });
  try {
    const pane = await tmux.open(['env', 'SHELL=/my/shell', 'PS1=rc=$? ', 'bash', '--norc']);
    await pane.type(`aide-notify run -- talk "it's \\$HOME; *"`);
    await pane.shows(/^red \/my\/shell <it's \$HOME; \*>$/m);
    expect(await pane.text('-e')).toContain('\x1b[31mred');
    await tmux.command('resize-window', '-t', pane.id, '-x', '120', '-y', '40');
    await until(
      'the new size',
      async () => (await pane.type('one'), /heard one at 40 120/.test(await pane.text())),
    );

    await pane.press('C-z');
    await pane.shows(/Stopped[^]*^rc=148/m);
    await pane.type('echo $((6 * 7)); fg');
    await pane.shows(/^42\naide-notify run/m);
    await until('it to resume', () => /\) [SR] /.test(readFileSync(`/proc/${pidIn(box)}/stat`, 'utf8')));
    await pane.type('two');
    // The echo of Ctrl-Z may not have been copied before the job stopped.
    await pane.shows(/^(\^Z)?two\nheard two at 40 120$/m);
    await pane.press('C-d');
    await pane.shows(/^rc=5/m);
    expect(lastJob(box)).toMatchObject({ label: 'talk', status: 'failed', exitCode: 5 });

    // Ctrl-C ends the script around it too, which a command that exits with 130 does not.
    const script = `aide-notify run -- awk "1; END { exit 130 }" /dev/fd/11 11<<<named; aide-notify run -- talk again; true`;
    await pane.type(`bash -c '${script}'`);
    await pane.shows(/^named$/m);
    await pane.shows(/<again>/);
    await pane.press('C-c');
    await pane.shows(/^(\^C\n?)?rc=130/m);
    expect(lastJob(box).status).toBe('stopped');

    await pane.type(
      `clear; mine() { seq 20000; return 148; }; export -f mine; aide-notify run -- bash -c mine`,
    );
    await pane.shows(/^19999\n20000\nrc=148/m);
    expect(lastJob(box).status).toBe('failed');

    // In the background it leaves the terminal's modes to whoever has them by its end.
    await pane.type(
      `clear; aide-notify run -- sh -c 'echo "<up>" $$; until rm go; do sleep 0.05; done' 2>/dev/null &`,
    );
    await pane.shows(/<up> \d/);
    await pane.type('stty intr ^B; touch go; wait; stty -a; stty intr ^C');
    await pane.shows(/intr = \^B/);

    await pane.type('clear; aide-notify run -- talk doomed');
    await pane.shows(/<doomed>/);
    await pane.press('C-z');
    await pane.shows(/Stopped/);
    await pane.type('kill %%');
    await until('kill to end it while suspended', () => lastJob(box).status === 'stopped');

    await pane.type('rm pid; aide-notify run -- talk last');
    await pane.shows(/<last>/);
    const pid = await until('its pid', () => existsSync(path.join(box.home, 'pid')) && pidIn(box));
    await tmux.stop();
    await until('a closed terminal to end it', () => !isAlive(pid) && lastJob(box).status === 'stopped');
  } finally {
    await tmux.stop();
  }
});

test('over SSH an unknown terminal is sent a sequence only if no serve passes the news on', async ({
  box,
}) => {
  test.skip(...without('linux-tools'));
  box.settings({ 'notifications.os.longTaskMs': 0 });
  const isSent = () => {
    const line = `TERM=xterm SSH_TTY=/dev/pts/99 script -qc 'aide-notify run -- true' /dev/null`;
    return sh(box, line).stdout.includes('\x1b]9;');
  };
  expect(isSent()).toBe(true);
  await new Served(box, box.home).start();
  await expect.poll(isSent).toBe(false);
});

const pidIn = (box: Sandbox) => Number(readFileSync(path.join(box.home, 'pid'), 'utf8'));
