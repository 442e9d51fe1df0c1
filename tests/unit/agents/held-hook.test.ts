import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { holdOf } from '../../../electron/agents/claude/answers';
import { callApp } from '../../../electron/transport/socket/client';
import { hostService, sandbox, spooled, told } from '../../support/agents';
import { CLI, type Sandbox } from '../../support/sandbox';
import { until } from '../../support/until';

const SILENT = { code: 0, stdout: '', stderr: '' };
const ALLOW = { choice: 'allow' };
const bash = (command: string) => ({ tool_name: 'Bash', tool_input: { command } });
const payload = (hook_event_name: string, rest: object) =>
  JSON.stringify({ session_id: 's', hook_event_name, ...rest });
const tell = (box: Sandbox, event: string, rest: object) => box.ok(['agent', 'claude', payload(event, rest)]);
const wait = (box: Sandbox, rest: object, env = {}) =>
  box.cli(['agent', 'claude', '--wait'], { input: payload('PermissionRequest', rest), env });
const decisionIn = ({ stdout }: { stdout: string }) => JSON.parse(stdout).hookSpecificOutput.decision;

async function running(options?: { isPresent: boolean }) {
  const box = sandbox();
  return { box, ...(await hostService(box, options)) };
}

test('of two answers at once the first is printed, and the second is too late', async () => {
  const { box, held, asUser } = await running();
  const hook = wait(box, bash('make db'));
  const [requestId] = await held();
  const answers = [{ choice: 'deny', reason: 'use just' }, ALLOW];
  const results = await Promise.all(answers.map((answer) => asUser('answerRequest', { requestId, answer })));
  expect(results).toEqual([{ sent: true }, { sent: false }]);
  expect(decisionIn(await hook)).toEqual({ behavior: 'deny', message: 'use just' });
});

test('a plan that was announced first is one request, and a long one comes back whole', async () => {
  const { box, held, store, asUser } = await running();
  const call = { tool_name: 'ExitPlanMode', tool_input: { plan: '語 step\n'.repeat(60_000) } };
  await box.ok(['agent', 'claude'], { input: payload('PreToolUse', call) });
  const hook = wait(box, call);
  const [requestId] = await held();
  expect(store.openRequests()).toHaveLength(1);
  await asUser('answerRequest', { requestId, answer: ALLOW });
  expect(decisionIn(await hook).updatedInput).toEqual(call.tool_input);
});

test('a payload that is slow to come is still held', async () => {
  const { box, held } = await running();
  const hook = box.spawn(['agent', 'claude', '--wait']);
  // The lateness is the input here: it is past the time for which the plain hook reads.
  setTimeout(() => hook.stdin.end(payload('PermissionRequest', bash('make'))), 1_000);
  expect(await held()).toHaveLength(1);
});

test("Yes in the terminal releases that call's hook, and not its twin's", async () => {
  const { box, held, asUser } = await running();
  const first = wait(box, bash('make'));
  const [firstId] = await held();
  const second = wait(box, bash('make'));
  const [, secondId] = await held(2);
  const ended = { ...bash('make'), tool_use_id: 't1' };
  await tell(box, 'PostToolUse', ended);
  await tell(box, 'PostToolBatch', { tool_calls: [ended] });
  expect(await first).toEqual(SILENT);
  expect(await asUser('answerRequest', { requestId: firstId, answer: ALLOW })).toEqual({ sent: false });
  await until('the spool to be read', () => spooled(box).length === 0);
  expect(await asUser('answerRequest', { requestId: secondId, answer: ALLOW })).toEqual({ sent: true });
  expect(decisionIn(await second)).toEqual({ behavior: 'allow' });
});

test('Esc withdraws the request, and a later answer goes nowhere', { tags: ['signals'] }, async () => {
  const { box, held, store, asUser } = await running();
  const hook = box.spawn(['agent', 'claude', '--wait', payload('PermissionRequest', bash('make'))]);
  const [requestId] = await held();
  hook.kill('SIGTERM');
  expect(await once(hook, 'exit')).toEqual([0, null]);
  await until('the withdrawal', () => store.openRequests().length === 0);
  expect(await asUser('answerRequest', { requestId, answer: ALLOW })).toEqual({ sent: false });
});

describe('it decides nothing and ends at once, and the user is still told', () => {
  test('with the app down', async () => {
    const box = sandbox();
    expect(await wait(box, bash('make'))).toEqual(SILENT);
    expect(told(spooled(box))).toContain('approval: Bash: make');
  });

  test.each([
    ['under the SDK', bash('make'), { CLAUDE_CODE_ENTRYPOINT: 'sdk-ts' }],
    ['in a subagent, while the user is here', { ...bash('make'), agent_id: 'a1' }, {}],
    ['for a request too long to be shown whole', bash('x'.repeat(3_000_000)), {}],
  ])('%s', async (_, call, env) => {
    const { box, store } = await running();
    expect(await wait(box, call, env)).toEqual(SILENT);
    await until('the request', () => store.openRequests().length === 1);
  });
});

test("a script's request is listed, but it is neither held nor waited for", async () => {
  const { box, store, events } = await running();
  expect(await wait(box, bash('make'), { CLAUDE_CODE_ENTRYPOINT: 'sdk-cli' })).toEqual(SILENT);
  await until('the request', () => events.some((event) => 'signal' in event && event.signal === 'approval'));
  expect(store.openRequests()).toEqual([]);
});

test("`claude -p` is not held, though it has an editor session's variables", { tags: ['sh'] }, async () => {
  const { box } = await running();
  const argv = JSON.stringify([CLI, 'agent', 'claude', '--wait', payload('PermissionRequest', bash('make'))]);
  const folder = box.workspace('bin', {
    claude: `process.env.CLAUDE_PID = process.pid; require('child_process').execFileSync(process.execPath, ${argv}, { stdio: 'inherit' })`,
  });
  const env = { ...box.env, CLAUDE_CODE_ENTRYPOINT: 'claude-vscode' };
  const ran = await promisify(execFile)(process.execPath, [`${folder}/claude`, '-p', 'build it'], { env });
  expect(ran).toEqual({ stdout: '', stderr: '' });
});

test('a subagent is held while the user is away, whatever the main agent does meanwhile', async () => {
  const { box, held, asUser, events } = await running({ isPresent: false });
  const hook = wait(box, { ...bash('make'), agent_id: 'a1' });
  await held();
  await tell(box, 'UserPromptSubmit', { prompt: 'and the docs' });
  await tell(box, 'StopFailure', { error: 'overloaded' });
  await until('the failure', () => events.some(({ signal }) => signal === 'failed'));
  // Without the mark, the end of its tool would start no hook.
  expect(existsSync(path.join(box.state, 'waiting/claude'))).toBe(true);
  await asUser('answerRequest', { requestId: (await held())[0], answer: ALLOW });
  expect(decisionIn(await hook)).toEqual({ behavior: 'allow' });
});

test('each of 100 requests held at once gets its own answer', async () => {
  const { box, held, asUser } = await running();
  const { details } = holdOf(bash('make'))!;
  const ids = Array.from({ length: 100 }, (_, index) => `r${index}`);
  const holders = ids.map((id, index) => {
    const event = {
      kind: 'agent',
      key: id,
      at: Date.now(),
      agent: 'Claude Code',
      session: `s${index % 7}`,
    } as const;
    const input = {
      event: { ...event, signal: 'approval', prompt: 'same', requestId: id },
      details,
    } as const;
    return callApp('holdRequest', input, { home: box.state, scope: 'agent', timeoutMs: 0 });
  });
  for (const requestId of (await held(100)).reverse())
    await asUser('answerRequest', { requestId, answer: { choice: 'deny', reason: requestId } });
  expect(await Promise.all(holders)).toEqual(ids.map((reason) => ({ answer: { choice: 'deny', reason } })));
});

test("the installed mod submits each reply as the user's own", { tags: ['sh'] }, async () => {
  const { box, asUser } = await running();
  await box.ok(['setup', 'claude']);
  await tell(box, 'Stop', { last_assistant_message: 'Push it?' });
  const submitted: object[] = [];
  const engine = {
    session: { id: async () => 's' },
    prompt: { submit: async (prompt: object) => submitted.push(prompt) },
    process: {
      async *spawn({ argv, input }: { argv: string[]; input: string }) {
        box.command = argv;
        const child = box.spawn([]);
        child.stdin.end(input);
        for await (const text of child.stdout.setEncoding('utf8')) yield { stream: 'stdout', text };
      },
    },
  };
  const { register } = await import(path.join(box.home, '.claude/skills/aide-notify/hooks/replies.js'));
  register(
    (name: string, hook: (...given: unknown[]) => void) =>
      name === 'session.start' && hook(engine, { isInteractive: true }, () => {}),
  );

  const texts = ['yes,\n"go ahead"', 'and tag it'];
  for (const text of texts) {
    const { thread } = await until('a listener', async () =>
      (await asUser('listSessions', {})).find(({ takesReply }) => takesReply),
    );
    await asUser('replyToSession', { thread, text });
  }
  await expect.poll(() => submitted).toEqual(texts.map((text) => ({ text, asUser: true })));
});
