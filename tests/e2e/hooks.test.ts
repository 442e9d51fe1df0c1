import { readdirSync } from 'node:fs';
import path from 'node:path';
import { without } from '../support/needs.mjs';
import { isAlive } from '../support/processes';
import { CLI } from '../support/sandbox';
import { nodeTask, Served, SERVE_TOKEN } from '../support/serve';
import { until } from '../support/until';
import { expect, test } from './fixtures';
import { FAILING_TASK, marks, textOf } from './support/hooks';

const node = (script: string) => [process.execPath, '-e', script];
const pidIn = (folder: string, file: string) => until(`a pid in ${file}`, () => Number(textOf(folder, file)));

test('a cloned workspace runs nothing until it is trusted, and then its hooks fire once', async ({
  box,
  desktop,
}) => {
  const hidden = {
    ...nodeTask('check', 'fs.appendFileSync("ran", "once\\n")'),
    hide: true,
    runOptions: { runOn: 'folderOpen' },
  };
  const hooks = [
    marks('marker'),
    {
      event: 'task.failed',
      command: node('fs.writeFileSync("networked", "") // curl'),
      network_consent: true,
    },
    {
      event: 'task.failed',
      command: node('console.log(fs.readFileSync(process.env.AIDE_OUTPUT_FILE, "utf8"))'),
      show: true,
    },
    // What this causes would fire it again, and the marker too.
    {
      event: 'task.failed',
      command: [process.execPath, CLI, 'run', '--label', 'inner', '--', ...node('process.exit(1)')],
      timeout_ms: 60_000,
    },
    {
      event: 'task.failed',
      command:
        node(`const { pid } = child_process.spawn(process.execPath, ['-e', 'setInterval(() => {}, 1000)']);
        fs.writeFileSync('grandchild', String(pid))`),
      timeout_ms: 3_000,
    },
  ];
  const workspace = box.workspace('billing', {
    '.vscode/tasks.json': { version: '2.0.0', tasks: [FAILING_TASK, hidden] },
    '.vscode/settings.json': { 'task.allowAutomaticTasks': 'on' },
    '.aide/hooks.json': { hooks },
  });
  box.workspace('state', { 'hooks.json': { hooks: [marks(path.join(box.home, 'own'))] } });
  const fail = () => box.ok(['task', 'run', 'test', '--workspace', workspace, '--detach']);
  await box.start('--workspace', workspace);

  const notice = await box.notification('billing: 5 hooks and 1 task wait for your approval');
  expect(notice.body).toContain('hidden task "check"');
  await fail();
  await desktop.toast('billing: test failed');
  await expect.poll(() => textOf(box.home, 'own')).toBe('7');
  expect(readdirSync(workspace).sort()).toEqual(['.aide', '.vscode']);

  const trusted = await box.cli(['trust', workspace]);
  expect(trusted).toMatchObject({ code: 0, stderr: expect.stringMatching(/Not approved.*curl/) });
  await box.notification('billing: check passed');
  await fail();
  // Looked for in the inbox: by now toasts come so fast that they may be folded into one.
  await box.notification('Hook timed out');
  expect(isAlive(await pidIn(workspace, 'grandchild'))).toBe(false);
  expect(await box.notification('Hook ran')).toMatchObject({
    source: 'hook',
    detail: expect.stringContaining('it broke'),
  });
  expect((await box.notification('Hook failed')).body).toContain('exit code 1');
  await box.notification('inner failed');

  await box.quit();
  const files = ['marker', 'ran', 'networked', '../own'].map((file) => textOf(workspace, file));
  expect(files).toEqual(['7', 'once\n', undefined, '77']);
});

test('kill -9 of the hooks process loses no notification and leaves no orphan', async ({ box, desktop }) => {
  test.skip(...without('linux-tools'));
  const stuck = 'echo $PPID > runner; echo $$ > child; setsid sleep 300 & echo $! > grandchild; wait';
  const workspace = box.workspace('billing', {
    '.aide/tasks.json': { version: '2.0.0', tasks: [FAILING_TASK] },
  });
  const hooks = [
    { event: 'task.failed', command: ['sh', '-c', stuck], timeout_ms: 300_000 },
    marks('next', { show: true }),
  ];
  box.workspace('state', { 'hooks.json': { hooks } });
  await box.start('--workspace', workspace);
  await box.ok(['task', 'run', 'test', '--workspace', workspace, '--detach']);

  const [grandchild, child, runner] = await Promise.all(
    ['grandchild', 'child', 'runner'].map((file) => pidIn(workspace, file)),
  );
  // The toast did not wait for the hook.
  await desktop.toast('billing: test failed');
  expect(runner).not.toBe((await box.status()).pid);
  process.kill(runner, 'SIGKILL');

  expect((await box.notification('Hook interrupted')).body).toContain('the hooks process crashed');
  expect([child, grandchild].filter(isAlive)).toEqual([]);
  await box.notification('Hook ran');
  expect(textOf(workspace, 'next')).toBe('7');
  expect(await box.list()).toHaveLength(3);

  // Nor does a crash of the whole app leave one.
  await box.ok(['task', 'run', 'test', '--workspace', workspace, '--detach']);
  const second = await until(
    'a second run',
    () => Number(textOf(workspace, 'grandchild')) !== grandchild && Number(textOf(workspace, 'grandchild')),
  );
  await box.crash();
  await until('its grandchild to be gone', () => !isAlive(second));
});

test('serve asks for consent, and runs each hook once though an app is attached', async ({ box }) => {
  const workspace = box.workspace('billing', {
    '.aide/tasks.json': { version: '2.0.0', tasks: [FAILING_TASK] },
  });
  box.workspace('state', { 'hooks.json': { hooks: [marks('own')] } });
  const served = await new Served(box, workspace).start();
  await box.ok(['start', '--hidden', '--aide', served.url], { env: { AIDE_NOTIFY_TOKEN: SERVE_TOKEN } });
  await until('the link', async () => (await box.status()).daemons[0]?.connected);

  const networked = { event: 'task.started', command: [process.execPath, '-e', '"http://"'] };
  expect(await served.ask('PUT /api/hooks', { hooks: [networked] })).toMatchObject({
    status: 403,
    error: { code: 'FORBIDDEN', detail: { code: 'CONSENT_REQUIRED' } },
  });
  const printsLog = [process.execPath, '-p', 'fs.readFileSync(process.env.AIDE_OUTPUT_FILE, "utf8")'];
  const hooks = [
    { ...networked, network_consent: true },
    marks('marker'),
    marks('', { command: printsLog, show: true }),
  ];
  await served.data('PUT /api/hooks', { hooks });
  expect(await served.data('GET /api/hooks')).toEqual({ hooks });

  await served.run('test');
  expect(await box.notification(/^Hook ran/)).toMatchObject({ detail: expect.stringContaining('it broke') });
  await until("the user's hook", () => textOf(workspace, 'own'));
  const { scopes } = await box.call('listHooks', {});
  expect(scopes.flatMap((scope) => scope.hooks.map(({ state, runs }) => [state, runs]))).toEqual(
    Array(4).fill(['approved', []]),
  );
  await box.quit();
  expect([textOf(workspace, 'marker'), textOf(workspace, 'own')]).toEqual(['7', '7']);
});

test('the command line lists, approves, tests and revokes without the app', async ({ box }) => {
  const says = (text: string) => ({
    event: 'task.failed',
    command: [process.execPath, '-p', text],
    timeout_ms: 60_000,
  });
  const cwd = box.workspace('billing', {
    '.aide/hooks.json': { hooks: [says('6 * 7'), says('"https://"'), { event: 'nope' }] },
  });
  const hooks = (...args: string[]) => box.cli(['hooks', ...args], { cwd });
  const listed = async (): Promise<{ id: string; state: string }[]> =>
    JSON.parse((await hooks('list', '--json')).stdout).workspace.hooks;

  expect(await hooks('test')).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/not run: it needs approval[^]*not run: it needs consent/),
    stderr: expect.stringMatching(/hooks\.json:\d+:5: hooks\[2\]: unknown event "nope"/),
  });
  expect(await hooks('approve')).toMatchObject({ code: 2, stderr: expect.stringContaining('--yes') });
  expect(await hooks('approve', '--yes')).toMatchObject({ code: 0 });
  expect(await hooks('test')).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/exit code 0 \(\d+ ms\)\n {2}\| 42/),
  });

  await hooks('revoke', (await listed())[1].id.slice(0, 8));
  expect((await listed()).map(({ state }) => state)).toEqual(['approved', 'needs consent']);
  await box.ok(['trust', cwd, '--revoke']);
  expect(JSON.parse((await hooks('approvals', '--json')).stdout)).toEqual([]);
});

test("the user's hooks hear of agents, and not of what is caught up late", async ({ box }) => {
  const cwd = box.workspace('billing');
  const command = [process.execPath, '-e', 'fs.appendFileSync("heard", fs.readFileSync(0))'];
  const hook = [{ command, show: true, timeoutMs: 60_000 }];
  box.workspace('state', { 'hooks.json': { hooks: { 'agent.waiting': hook, 'agent.finished': hook } } });
  const tell = (payload: object) =>
    box.ok(['agent', 'claude'], { cwd, input: JSON.stringify({ cwd, ...payload }) });

  await tell({ session_id: 'missed', hook_event_name: 'Stop' });
  await box.start();
  await box.notification('Claude Code finished');
  await tell({
    session_id: 'live',
    hook_event_name: 'PermissionRequest',
    tool_name: 'Bash',
    tool_input: { command: 'ls' },
  });
  await box.notification('Hook ran');
  await box.quit();
  // A second event would make this no JSON.
  expect(JSON.parse(textOf(cwd, 'heard')!)).toMatchObject({
    event: 'agent.waiting',
    agent: 'Claude Code',
    session: 'live',
  });
});
