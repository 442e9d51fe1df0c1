// What can be run of the Windows code without Electron. build/wine.mjs bundles this beside a copy of dist/.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { test, type TestContext } from 'node:test';
import { isListening } from '../../electron/platform/files/claim';
import { socketPath } from '../../electron/platform/files/socket-path';
import { isAlive } from '../support/processes';
import { Sandbox } from '../support/sandbox';
import { nodeTask, Served } from '../support/serve';
import { until } from '../support/until';
import { startHeadlessApp } from './headless-app';

const AWKWARD = ['a b', 'say "hi"', 'a&b|c^d', '!x!', '(y)', 'ends\\', 'größe 日本'];
const PRINT_ARGS = 'console.log(JSON.stringify(process.argv.slice(2)))';

function sandbox(context: TestContext) {
  const box = new Sandbox();
  box.command = [process.execPath, path.join(import.meta.dirname, 'cli.cjs')];
  box.settings({ 'notifications.os.longTaskMs': 0 });
  // The whole of Wine's drive is removed afterwards.
  context.after(() => box.dispose().catch(() => {}));
  return box;
}

async function withApp(context: TestContext, box: Sandbox) {
  const app = await startHeadlessApp(box.state);
  context.after(() => app.stop());
  return app;
}

function serve(box: Sandbox, tasks: object[], files = {}) {
  const workspace = box.workspace('my shop', { '.vscode/tasks.json': { version: '2.0.0', tasks }, ...files });
  return new Served(box, workspace).start();
}

async function outputOf(served: Served, label: string): Promise<string> {
  const { job_id } = await served.finish(label);
  return (await served.data(`GET /api/ext/jobs/${job_id}/output`)).lines.join('\n');
}

test('send spools while the app is down, and then uses a pipe with a secret name', async (context) => {
  const box = sandbox(context);
  await box.ok(['send', 'früh']);
  await withApp(context, box);
  await box.ok(['send', '--', ...AWKWARD.slice(1, 3)]);
  await box.notification('früh');
  const listed = JSON.parse(await box.ok(['list', '--json']));
  assert.deepEqual([listed[0].title, listed[0].body, listed.length], [...AWKWARD.slice(1, 3), 2]);
  assert.match(socketPath(box.state, 'app'), /^\\\\\.\\pipe\\aide-notify-app-[\da-f-]{36}$/);
});

test('no pipe name is used again after a crash, and one that a power cut left is replaced', async (context) => {
  const box = sandbox(context);
  const pipes = path.join(box.state, 'pipes');
  const served = await serve(box, []);
  const held = () => until('both locks', () => readdirSync(pipes).length === 2 && readdirSync(pipes));
  const locks = await held();
  const names = () => locks.map((lock) => socketPath(box.state, lock));
  const first = names();
  assert.deepEqual(await Promise.all(first.map(isListening)), [true, true]);
  await assert.rejects(serve(box, []), /another "serve" is already running/);
  assert.deepEqual(names(), first);

  await served.kill();
  await until('the names to go', () => readdirSync(pipes).length === 0);
  writeFileSync(path.join(pipes, locks[0]), first[0].slice(-36));
  await served.start();
  await held();
  assert.deepEqual(
    names().filter((name) => first.includes(name)),
    [],
  );
  assert.deepEqual(await Promise.all(names().map(isListening)), [true, true]);
});

test('the spool is still watched after its folder was removed', async (context) => {
  const box = sandbox(context);
  const served = await serve(box, []);
  rmSync(path.join(box.state, 'spool'), { recursive: true });
  await box.ok(['send', 'after']);
  await served.notification({ title: 'after' });
});

test('run keeps the exit code, and its toast names the cause', async (context) => {
  const box = sandbox(context);
  const app = await withApp(context, box);
  const script = 'console.log("a.c:3:1: error: größe fehlt"); process.exit(3)';
  const { code } = await box.cli(['run', '--label', 'build', '--', process.execPath, '-e', script]);
  const { toast } = await until('a toast', () => app.toasts[0]);
  assert.equal(code, 3);
  assert.match(`${toast.title} ${toast.body}`, /build failed.*größe fehlt/s);
});

test('arguments reach a program, a batch file and a cmd.exe task unchanged', async (context) => {
  const cmd = { options: { shell: { executable: 'cmd.exe' } } };
  const served = await serve(
    sandbox(context),
    [
      { label: 'program', type: 'process', command: process.execPath, args: ['args.js', ...AWKWARD, '%OS%'] },
      { label: 'batch', type: 'process', command: '.\\args.cmd', args: AWKWARD },
      {
        label: 'cmd',
        type: 'shell',
        command: process.execPath,
        args: ['args.js', 'a b', 'größe 日本'],
        ...cmd,
      },
    ],
    { 'args.js': PRINT_ARGS, 'args.cmd': `@"${process.execPath}" args.js %*\r\n` },
  );
  assert.equal(await outputOf(served, 'program'), JSON.stringify([...AWKWARD, '%OS%']));
  assert.equal(await outputOf(served, 'batch'), JSON.stringify(AWKWARD));
  assert.equal(await outputOf(served, 'cmd'), JSON.stringify(['a b', 'größe 日本']));
});

test('a task is stopped', async (context) => {
  const script = 'fs.writeFileSync("pid", String(process.pid)); setInterval(() => {}, 1000)';
  const served = await serve(sandbox(context), [nodeTask('watch', script)]);
  const jobId = await served.run('watch');
  const pid = await until('its id', () => Number(readFileSync(path.join(served.workspace, 'pid'), 'utf8')));
  await served.data('POST /api/tasks/stop', { job_id: jobId });
  await until('it to end', () => !isAlive(pid));
});

test('a hook gets its event, and a cmd.exe line keeps its quotes', async (context) => {
  const box = sandbox(context);
  const line = `"${process.execPath}" args.js "a b" %AIDE_TASK_LABEL%`;
  const hooks = [{ event: 'task.failed', command: ['cmd', '/c', line], show: true, timeout_ms: 30_000 }];
  const files = { '.aide/hooks.json': { hooks }, 'args.js': PRINT_ARGS };
  const workspace = box.workspace('my shop', files);
  await box.ok(['trust', workspace]);
  const served = await serve(box, [nodeTask('build', 'process.exit(1)')]);
  await served.run('build');
  assert.match(JSON.stringify(await served.notification({ source: 'hook' })), /\[\\"a b\\",\\"build\\"\]/);
});

test("a request is held through the batch launcher, and its toast's button answers it", async (context) => {
  const box = sandbox(context);
  const app = await withApp(context, box);
  const launcher = path.join(box.state, 'bin', 'aide-notify.cmd');
  await until('the launcher', () => existsSync(launcher));
  const agent = spawn('cmd.exe', ['/d', '/s', '/c', `""${launcher}" agent claude --wait"`], {
    env: box.env,
    windowsVerbatimArguments: true,
  });
  const request = {
    hook_event_name: 'PermissionRequest',
    tool_name: 'Bash',
    tool_input: { command: 'npm test' },
  };
  agent.stdin.end(JSON.stringify({ ...request, session_id: 's', cwd: box.workspace('shop') }));
  const printed = text(agent.stdout);
  const exited = once(agent, 'exit');

  const buttons = () => app.toasts.flatMap((toast) => toast.buttons);
  app.press((await until('Allow', () => buttons().find(({ label }) => label === 'Allow'))).action);
  assert.equal(JSON.parse(await printed).hookSpecificOutput.decision.behavior, 'allow');
  assert.deepEqual(await exited, [0, null]);
});

test("Claude Code's mod gets a reply that is typed into a toast, and its listener ends with it", async (context) => {
  const box = sandbox(context);
  const app = await withApp(context, box);
  await box.cli(['setup', 'claude']);
  const mod = readFileSync(path.join(box.home, '.claude/skills/aide-notify/hooks/replies.js'), 'utf8');
  const { argv, env } = JSON.parse(/^const aideNotifyCommand = (.*);$/m.exec(mod)![1]);
  const listener = spawn(argv[0], argv.slice(1), { env: { ...box.env, ...env } });
  listener.stdin.end(JSON.stringify({ session_id: 's' }));
  const listeners = () => app.replies.threads().length;
  await until('the listener', listeners);

  const finish = { session_id: 's', hook_event_name: 'Stop', last_assistant_message: 'Push it?' };
  await box.ok(['agent', 'claude', JSON.stringify(finish)]);
  const field = await until('a reply field', () => app.toasts.find(({ reply }) => reply)?.reply);
  app.press(field.action, 'ja, "größe" & 日本');
  assert.equal(JSON.parse(String((await once(listener.stdout, 'data'))[0])), 'ja, "größe" & 日本');

  await until('its next wait', listeners);
  listener.kill();
  await until('its end', () => listeners() === 0);
});
