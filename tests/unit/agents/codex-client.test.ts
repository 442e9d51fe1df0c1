import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { describe, expect, onTestFinished, test } from 'vitest';
import { askedBy } from '../../../electron/agents/codex/answers';
import { listClients, mayShow } from '../../../electron/agents/codex/clients';
import { HomeNotes } from '../../../electron/agents/codex/homes';
import type { AgentEvent } from '../../../shared/event';
import { hostService, sandbox, spooled, told } from '../../support/agents';
import { CodexServer, recorded } from '../../support/codex-server';
import { CLI, type Sandbox } from '../../support/sandbox';
import { until } from '../../support/until';

const APPROVAL = 'item/commandExecution/requestApproval';

/** The app is started first, and finds the server when it comes. */
async function attached(since?: Date, thread = {}) {
  const box = sandbox();
  const app = await hostService(box);
  const notes = new HomeNotes(box.state, box.workspace('.codex'));
  notes.remember();
  const server = new CodexServer();
  Object.assign(server.thread, thread);
  await server.listen(box.workspace('.codex'), since);
  onTestFinished(() => server.close());
  await until('the client', () => notes.isAttached());
  const startTurn = () => (
    server.setStatus('active'),
    until('a subscriber', () => server.subscribers.size > 0)
  );
  const endTurn = (params: object) => (server.setStatus('idle'), server.notify('turn/completed', params));
  const waiting = (count: number) =>
    until(`${count} to wait`, () => app.store.openRequests().length === count);
  return { box, server, startTurn, endTurn, waiting, ...app };
}

/** Runs the hook as a child of a process that looks like Codex with these arguments. */
function hook(box: Sandbox, words: string[], hook_event_name: string, rest: object = {}) {
  const payload = { session_id: recorded.thread.id, cwd: box.home, hook_event_name, ...rest };
  const argv = JSON.stringify([CLI, 'agent', 'codex', JSON.stringify(payload)]);
  const folder = box.workspace('bin', {
    codex: `require('child_process').execFileSync(process.execPath, ${argv}); console.log(); process.stdin.resume()`,
  });
  const codex = spawn(process.execPath, [`${folder}/codex`, ...words], { env: box.env });
  onTestFinished(() => void codex.kill());
  return once(codex.stdout, 'data');
}

/** A process that looks like Codex's own client. `script` gives it a terminal. */
async function terminalClient(box: Sandbox, resumed = '') {
  const client = spawn('script', ['-qec', `exec -a codex cat - ${resumed}`, '/dev/null'], {
    cwd: box.home,
    env: { ...box.env, SHELL: '/bin/bash', TMUX_PANE: '%2' },
  });
  onTestFinished(() => void client.kill());
  client.stdin.write('ready\n');
  let echoed = '';
  while (echoed.split('ready').length < 3) echoed += (await once(client.stdout, 'data'))[0];
  return client;
}

const SHARED = ['app-server', '--listen', 'unix://'];
const touch = { tool_name: 'Bash', tool_input: { command: 'touch q', description: 'May I run this?' } };

describe("Codex's shared server", { tags: ['unix-files'] }, () => {
  test.each([
    ['allow', 'accept'],
    ['deny', 'decline'],
    ['always', recorded.approval.availableDecisions[1]],
  ])('takes "%s" for an approval', async (choice, decision) => {
    const { server, held, asUser } = await attached();
    server.ask(APPROVAL, recorded.approval);
    const [requestId] = await held();
    expect(await asUser('getRequest', { requestId })).toMatchObject({
      parts: [{ text: 'touch q' }],
      folder: '/src/shop',
    });
    await asUser('answerRequest', { requestId, answer: { choice } });
    await expect.poll(() => server.answers).toEqual([{ id: 0, result: { decision } }]);
  });

  test('takes the answer to a question, which its hook announced too', async () => {
    const { box, server, held, waiting, store, asUser } = await attached();
    await hook(box, SHARED, 'PreToolUse', {
      tool_name: 'request_user_input',
      tool_input: { questions: recorded.question.questions },
    });
    await waiting(1);
    server.ask('item/tool/requestUserInput', recorded.question);
    const [requestId] = await held();
    expect(store.openRequests()).toHaveLength(1);
    await asUser('answerRequest', { requestId, answer: { answers: [['SQLite']] } });
    await expect.poll(() => server.answers[0]?.result).toEqual({ answers: { db: { answers: ['SQLite'] } } });
  });

  test('gets no answer once the terminal has given one, nor to a request that is not for a person', async () => {
    const { server, held, waiting, asUser } = await attached();
    server.ask('item/tool/call', {});
    const id = server.ask(APPROVAL, recorded.approval);
    const [requestId] = await held();
    server.resolve(id);
    await waiting(0);
    expect(await asUser('answerRequest', { requestId, answer: { choice: 'allow' } })).toEqual({
      sent: false,
    });
    expect(server.answers).toEqual([]);
  });

  test("shows a file's change, which came with its item", async () => {
    const { server, startTurn, held, asUser } = await attached();
    await startTurn();
    const changes = [
      { path: 'a.ts', kind: { type: 'update', move_path: null }, diff: '@@ -1 +1 @@\n-a\n+b\n' },
    ];
    server.notify('item/started', { item: { type: 'fileChange', id: 'i1', changes } });
    server.ask('item/fileChange/requestApproval', { itemId: 'i1' });
    const details = await asUser('getRequest', { requestId: (await held())[0] });
    expect(details?.parts).toEqual([{ type: 'diff', file: 'a.ts', text: changes[0].diff }]);
  });

  test('keeps a request across a restart of the app, and loses it with the server', async () => {
    const { box, server, held, stop } = await attached();
    server.ask(APPROVAL, recorded.approval);
    const before = await held();
    stop();
    const again = await hostService(box);
    expect(await again.held()).toEqual(before);
    expect(server.answers).toEqual([]);
    server.close();
    await until('the end', () => again.store.liveSessions().length + again.store.openRequests().length === 0);
  });

  test('loses a request when its terminal is killed', { tags: ['proc'] }, async () => {
    const { box, server, held, waiting, store } = await attached();
    const terminal = await terminalClient(box, recorded.thread.id);
    server.ask(APPROVAL, recorded.approval);
    await held();
    const [{ notificationId }] = store.openRequests();
    terminal.kill('SIGKILL');
    await waiting(0);
    expect([store.get(notificationId)?.outcome, server.answers]).toEqual([{ state: 'withdrawn' }, []]);
    expect(store.liveSessions()).toEqual([]);
  });

  test(
    'lists a session for as long as its own terminal is open, and again at its next prompt',
    { tags: ['proc'] },
    async () => {
      const { box, server, startTurn, endTurn, store, service } = await attached();
      const turn = async () => {
        await startTurn();
        server.notify('item/started', { item: { type: 'userMessage', id: 'u' } });
        endTurn(recorded.completed);
        await until('the end of the turn', () => server.subscribers.size === 0);
      };
      const terminal = await terminalClient(box, recorded.thread.id);
      await turn();
      expect(store.liveSessions()).toHaveLength(1);
      terminal.kill('SIGKILL');
      await until('its end', () => store.liveSessions().length + service.replies.threads().length === 0);
      await turn();
      expect([store.liveSessions().length, service.replies.threads().length]).toEqual([1, 1]);
    },
  );

  test('does not list a session whose terminal closed before the app came', async () => {
    const { server, store, events } = await attached(undefined, { originator: 'codex-tui' });
    await until('the description', () => server.calls.some(({ method }) => method === 'thread/read'));
    server.ask(APPROVAL, recorded.approval);
    await until('the request', () => store.openRequests().length === 1);
    expect(told(events as AgentEvent[])).toEqual(['approval: Bash: touch q']);
  });

  test('does not list an ended session again for the terminal of another', { tags: ['proc'] }, async () => {
    const { box, server, stop } = await attached(undefined, { originator: 'codex-tui' });
    stop();
    server.thread = { originator: 'codex-tui', cwd: box.home };
    for (const name of ['SessionStart', 'SessionEnd']) await hook(box, SHARED, name);
    await terminalClient(box);
    server.calls.length = 0;
    const { events, held } = await hostService(box);
    await until(
      'the description',
      () => server.calls.at(-1)?.method === 'thread/read' && spooled(box).length === 0,
    );
    server.ask(APPROVAL, recorded.approval);
    await held();
    expect(told(events as AgentEvent[]).lastIndexOf('started')).toBe(0);
  });

  test("keeps a subagent's request while its root goes on, and lists it no longer than that", async () => {
    const { box, server, held, store, events } = await attached(undefined, {
      parentThreadId: 'root',
      sessionId: 'root',
    });
    const id = server.ask(APPROVAL, recorded.approval);
    await held();
    await hook(box, SHARED, 'Stop', { session_id: 'root' });
    await until('the finish', () => told(events as AgentEvent[]).includes('finished'));
    expect(store.openRequests()).toHaveLength(1);
    server.resolve(id);
    await expect.poll(() => store.liveSessions().map((session) => session.id)).toEqual(['root']);
  });

  test('has its terminals found on macOS as on Linux', { tags: ['proc'] }, async () => {
    const box = sandbox();
    await terminalClient(box);
    const [byProc, byPrograms] = await Promise.all(
      (['linux', 'darwin'] as const).map(async (platform) =>
        mayShow(await listClients(platform), 'none', box.home),
      ),
    );
    expect([byPrograms.length, byPrograms]).toEqual([1, byProc]);
  });

  test('is left to the client that started it at first, whose name it takes for every session', async () => {
    const since = new Date(Date.now() - 1_500);
    await attached(since);
    expect(Date.now() - since.getTime()).toBeGreaterThan(2_900);
  });

  test('tells of a wait even in a thread that cannot be joined', async () => {
    const { server, waiting, events } = await attached();
    server.refusesSubscribers = true;
    const id = server.ask(APPROVAL, recorded.approval);
    await waiting(1);
    server.resolve(id);
    await waiting(0);
    expect(told(events as AgentEvent[])).toEqual(['started', 'approval', 'answered']);
  });

  test('tells of a failed turn, and of a finish once; then it lets the thread go, and still takes a reply', async () => {
    const { box, server, startTurn, endTurn, events, asUser } = await attached();
    await startTurn();
    endTurn(recorded.failed);
    await until('no subscriber', () => server.subscribers.size === 0);
    await startTurn();
    await hook(box, SHARED, 'Stop', { turn_id: recorded.completed.turn.id, last_assistant_message: 'hello' });
    endTurn(recorded.completed);
    await until('the end of the turn', () => server.subscribers.size + spooled(box).length === 0);
    expect(told(events as AgentEvent[])).toEqual([
      'started',
      'failed: Your credit balance is too low (stand-in)',
      'finished: hello',
    ]);

    const [{ thread }] = await asUser('listSessions', {});
    await asUser('replyToSession', { thread, text: 'go on' });
    await expect
      .poll(() => server.calls.at(-1))
      .toMatchObject({ method: 'turn/start', params: { input: [{ type: 'text', text: 'go on' }] } });
  });

  test(
    'has its hook leave approvals to the app, only while that is attached',
    { tags: ['proc'] },
    async () => {
      const { box, store, waiting, stop } = await attached();
      await hook(box, SHARED, 'PermissionRequest', touch);
      await hook(box, ['--no-daemon'], 'PermissionRequest', { ...touch, session_id: 'own' });
      await waiting(1);
      expect(store.openRequests()[0].thread).toContain('own');
      stop();
      await hook(box, SHARED, 'PermissionRequest', touch);
      expect(told(spooled(box))).toEqual(['approval: Bash: touch q']);
    },
  );
});

test("a session's terminal is its client's, and never the shared server's", { tags: ['proc'] }, async () => {
  const box = sandbox({ TMUX_PANE: '%1' });
  box.workspace('.codex', { 'app-server-daemon/daemon.pid': '1' });
  await hook(box, [], 'Stop');
  await hook(box, SHARED, 'Stop');
  await terminalClient(box);
  await hook(box, SHARED, 'Stop');
  expect(spooled(box).map(({ origin }) => origin?.TMUX_PANE)).toEqual(['%1', undefined, '%2']);
});

test.each([
  [`/bin/bash -lc 'echo "a" && ls'`, 'echo "a" && ls'],
  [`/bin/zsh -c "echo 'a' \\"b\\" "'$HOME'`, `echo 'a' "b" $HOME`],
  [`/bin/bash -lc ls 'another word'`, `/bin/bash -lc ls 'another word'`],
  [`./bin/bash -lc ls`, `./bin/bash -lc ls`],
])('%s is shown as %s', (command, text) => {
  expect(askedBy(APPROVAL, { command }, () => undefined)?.hold?.details.parts).toEqual([
    { type: 'command', text },
  ]);
});
