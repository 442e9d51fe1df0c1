import { execFile, execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { without } from '../support/needs.mjs';
import type { Sandbox } from '../support/sandbox';
import { expect, test } from './fixtures';

const bash = (command: string) => ({ tool_name: 'Bash', tool_input: { command } });

/** One session of an agent that calls our command. */
function session(box: Sandbox, agent: string, project: string) {
  const common = { session_id: `${agent} in ${project}`, cwd: box.workspace(project) };
  return async (hook_event_name: string, payload: object = {}) => {
    const input = JSON.stringify({ ...common, hook_event_name, ...payload });
    expect(await box.cli(['agent', agent], { input })).toEqual({ code: 0, stdout: '', stderr: '' });
  };
}

test('three agents in two projects go from one toast, to "3 waiting in 2 projects", to none', async ({
  box,
  desktop,
  tray,
}) => {
  await box.start();
  const claude = session(box, 'claude', 'billing-svc');
  const codex = session(box, 'codex', 'billing-svc');
  const gemini = session(box, 'gemini', 'shop');
  const expectOnScreen = (...titles: string[]) =>
    expect.poll(() => desktop.displayed().map(({ title }) => title)).toEqual(titles);

  const ask = {
    tool_name: 'AskUserQuestion',
    tool_input: { questions: [{ question: 'Which port?' }, { question: 'TLS?' }] },
  };
  await claude('PreToolUse', ask);
  await claude('PermissionRequest', ask);
  await claude('Notification', {
    notification_type: 'permission_prompt',
    message: 'Claude needs your permission',
  });
  await expectOnScreen('billing-svc: Claude Code is waiting on you');
  expect(desktop.displayed()[0].body).toBe('Which port? (+1 more)');

  await codex('PermissionRequest', bash('make db'));
  await expectOnScreen('2 waiting in billing-svc');

  await gemini('Notification', {
    notification_type: 'ToolPermission',
    details: { type: 'exec', command: 'make' },
  });
  await expectOnScreen('3 waiting in 2 projects');
  if (tray) await expect.poll(() => tray.tooltip()).toContain('3 waiting');

  await gemini('SessionEnd');
  await expectOnScreen('2 waiting in billing-svc');
  await claude('PostToolUse', ask);
  await expectOnScreen('billing-svc: Codex needs your approval');
  expect(desktop.displayed()[0].body).toBe('Bash: make db');
  await codex('PostToolUse', bash('make db'));
  await expectOnScreen();

  expect(desktop.mostAtOnce()).toBe(1);
  expect((await box.list()).map(({ waiting }) => waiting)).toEqual([false, false, false]);
  if (tray) await expect.poll(() => tray.tooltip()).not.toContain('waiting');
});

test('only a true finish, and only an approval that lasts, raise a toast', async ({ box, desktop }) => {
  await box.ok(['setup', 'pi']);
  await box.start();
  const titles = () => desktop.toasts().map(({ title }) => title);

  // Straight to the socket, since starting a process on a busy machine could outlast the grace.
  const reviewed = { kind: 'agent', at: Date.now(), agent: 'Codex', session: 's', prompt: 'ls' } as const;
  await box.call('submit', { events: [{ ...reviewed, key: '1', signal: 'approval' }] });
  await box.call('submit', { events: [{ ...reviewed, key: '2', signal: 'answered' }] });

  const claude = session(box, 'claude', 'billing-svc');
  await claude('Stop', { background_tasks: [{ id: '1', type: 'subagent', status: 'running' }] });
  await claude('Notification', { notification_type: 'idle_prompt', message: 'waiting' });
  await claude('Stop', { background_tasks: [], last_assistant_message: 'Tests pass.' });
  expect((await desktop.toast('Claude Code finished')).body).toBe('Tests pass.');

  const source = readFileSync(path.join(box.home, '.pi/agent/extensions/aide-notify.js'), 'utf8');
  const extension = path.join(box.workspace('pi', { 'extension.mjs': source }), 'extension.mjs');
  const turn = ['agent_start', 'agent_end', 'agent_start', 'agent_end', 'agent_settled'];
  // The second finish comes within ten seconds of the first.
  const host = `const listeners = new Map();
    (await import(process.argv[1])).default({ on: listeners.set.bind(listeners) });
    for (const type of process.argv.slice(2)) listeners.get(type)({ type }, {});
    process.exit();`;
  const args = [
    '--input-type=module',
    '-e',
    host,
    pathToFileURL(extension).href,
    ...turn,
    'agent_end',
    'agent_settled',
  ];
  execFileSync(box.command[0], args, { cwd: box.workspace('shop'), env: box.env });
  await desktop.toast('Pi finished');

  // Its grace ends after that of the settled one.
  await session(box, 'codex', 'shop')('PermissionRequest', bash('ls'));
  await desktop.toast('shop: Codex needs your approval');
  expect(titles()).toEqual([
    'billing-svc: Claude Code finished',
    'shop: Pi finished',
    'shop: Codex needs your approval',
  ]);
  expect(await box.list({ waiting: true })).toHaveLength(1);
});

test("Claude Code's held hook takes a toast's answer, and decides nothing when the app is killed", async ({
  box,
  recorder,
}) => {
  await box.start();
  const common = { session_id: 's', cwd: box.workspace('shop'), hook_event_name: 'PermissionRequest' };
  const hold = (command: string) =>
    box.cli(['agent', 'claude', '--wait'], { input: JSON.stringify({ ...common, ...bash(command) }) });

  const allowed = hold('make db');
  await recorder.toast('shop: Claude Code needs your approval');
  await recorder.press('Allow');
  expect(JSON.parse((await allowed).stdout).hookSpecificOutput.decision).toEqual({ behavior: 'allow' });

  const undecided = hold('make clean');
  await expect.poll(async () => (await box.status()).waiting).toBe(1);
  await box.crash();
  expect(await undecided).toEqual({ code: 0, stdout: '', stderr: '' });
  await box.start();
  expect(await box.list()).toMatchObject([{ body: 'Bash: make clean', waiting: true }, { waiting: false }]);
});

test("Settings upgrades an older hook, which then brings a card's several choices to the agent", async ({
  box,
  launch,
}) => {
  test.skip(...without('sh'));
  const command = `${path.join(box.state, 'bin', 'aide-notify')} agent claude 2>/dev/null || true`;
  const entries = [{ hooks: [{ type: 'command', command, timeout: 3 }] }];
  const old = { hooks: { PermissionRequest: entries, Stop: entries } };
  const config = path.join(box.workspace('.claude', { 'settings.json': old }), 'settings.json');
  const app = await launch();
  const page = await app.open();
  await page.getByRole('navigation').getByText('Settings').click();
  await page.getByRole('button', { name: 'Coding agents' }).click();
  const upgrade = page.getByRole('button', { name: 'Upgrade Claude Code' });
  await upgrade.click();
  await expect(upgrade).toBeHidden();

  const [line] = JSON.parse(readFileSync(config, 'utf8')).hooks.PermissionRequest[0].hooks;
  const options = ['lint', 'types', 'tests'].map((label) => ({ label }));
  const tool_input = { questions: [{ question: 'Which checks?', multiSelect: true, options }] };
  const hook = promisify(execFile)('sh', ['-c', line.command], { env: box.env });
  hook.child.stdin!.end(
    JSON.stringify({ hook_event_name: 'PermissionRequest', tool_name: 'AskUserQuestion', tool_input }),
  );
  await app.open((await box.notification('is waiting on you')).id);
  for (const name of ['lint', 'tests']) await page.getByRole('checkbox', { name }).check();
  await page.getByRole('button', { name: 'Send answer' }).click();
  expect(JSON.parse((await hook).stdout).hookSpecificOutput.decision.updatedInput.answers).toEqual({
    'Which checks?': 'lint, tests',
  });
});
