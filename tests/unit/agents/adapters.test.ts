import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { reportOf } from '../../../electron/agents/agents';
import { eventsOf, fingerprint } from '../../../electron/agents/report';
import { AgentEvent } from '../../../shared/event';
import { ROOT } from '../../support/sandbox';
import { sandbox, told } from '../../support/agents';

const from =
  (agent: string) =>
  (hook_event_name?: string, rest: object = {}) =>
    eventsOf(reportOf(agent, { session_id: 's', cwd: '/src/shop', hook_event_name, ...rest })!);
const [claude, codex, gemini, cursor] = ['claude', 'codex', 'gemini', 'cursor'].map(from);

const bash = (command: string) => ({ tool_name: 'Bash', tool_input: { command } });
const questions = [{ question: 'Which port?', header: 'Port' }, { question: 'TLS?' }, { question: 'Logs?' }];
const ends = (answers: AgentEvent[], waits: AgentEvent[]) =>
  answers.some(
    ({ signal, prompt }) => signal === 'answered' && [undefined, waits.at(-1)!.prompt].includes(prompt),
  );

afterEach(() => void vi.unstubAllEnvs());

describe('Claude Code', () => {
  const ask = { tool_name: 'AskUserQuestion', tool_input: { questions } };
  const task = (type: string) => ({ background_tasks: [{ id: '1', type, status: 'running' }] });

  test.each([
    ['PreToolUse', ask, ['answered', 'question: Which port? (+2 more)']],
    [
      'PreToolUse',
      { tool_name: 'ExitPlanMode', tool_input: { plan: '# Plan\nStep' } },
      ['answered', 'approval: ExitPlanMode: Plan Step'],
    ],
    ['PreToolUse', bash('ls'), []],
    ['PermissionRequest', bash('make db'), ['answered', 'approval: Bash: make db']],
    ['PermissionRequest', { ...bash('make db'), agent_id: 'a1' }, ['answered', 'approval: Bash: make db']],
    ['Notification', { notification_type: 'elicitation_dialog', message: 'Log in' }, ['question: Log in']],
    ['Notification', { notification_type: 'idle_prompt', message: 'waiting' }, []],
    ['Notification', { notification_type: 'auth_success' }, []],
    ['Stop', { last_assistant_message: 'Tests\n\x1b[32mpass\x1b[0m.' }, ['finished: Tests pass.']],
    ['Stop', { agent_type: 'reviewer', background_tasks: [] }, ['finished']],
    ['Stop', task('subagent'), []],
    ['Stop', task('shell'), ['finished: 1 background job still runs']],
    ['Stop', { agent_id: 'a1' }, []],
    ['SubagentStop', { agent_id: 'a1' }, []],
    [
      'StopFailure',
      { error: 'rate_limit', last_assistant_message: 'API Error' },
      ['failed: API Error (rate_limit)'],
    ],
    ['UserPromptSubmit', { prompt: 'carry on' }, ['back']],
    ['UserPromptSubmit', { prompt: '<task-notification>\n<task-id>' }, ['answered']],
    ['UserPromptSubmit', { prompt: 'check CI', source: 'loop_wakeup' }, ['answered']],
    ['Stop', task('teammate'), []],
    ['SessionStart', { source: 'resume' }, ['started']],
    ['SessionStart', { source: 'compact' }, []],
    ['SessionEnd', { reason: 'clear' }, ['ended']],
  ])('%s %j', (event, payload, expected) => {
    expect(told(claude(event, payload))).toEqual(expected);
  });

  test('a prompt that is announced three times is one', () => {
    expect(claude('PermissionRequest', ask)[1].prompt).toBe(
      claude('PreToolUse', { ...ask, tool_use_id: 't' })[1].prompt,
    );
    const reminder = claude('Notification', { notification_type: 'permission_prompt' });
    expect(reminder).toMatchObject([{ reminder: true }]);
    // If that came first, the named prompt takes its place.
    expect(ends(claude('PermissionRequest', ask), reminder)).toBe(true);
  });

  test('a wait ends with its own call, not with one beside it or in a subagent', () => {
    const wait = claude('PermissionRequest', bash('make db'));
    expect(ends(claude('PostToolUse', bash('make db')), wait)).toBe(true);
    expect(ends(claude('PostToolUseFailure', bash('make db')), wait)).toBe(true);
    expect(ends(claude('PostToolBatch', { tool_calls: [bash('ls'), bash('make db')] }), wait)).toBe(true);
    expect(ends(claude('PostToolUse', bash('ls')), wait)).toBe(false);
    expect(ends(claude('PostToolUse', { ...bash('make db'), agent_id: 'a1' }), wait)).toBe(false);
    const answered = { ...ask, tool_input: { questions, answers: { 'Which port?': '8080' } } };
    expect(ends(claude('PostToolUse', answered), claude('PreToolUse', ask))).toBe(true);
  });

  test('two edits of one file are two prompts, and the two reports of an end are one event', () => {
    const edit = (new_string: string) => ({
      tool_name: 'Edit',
      tool_input: { file_path: 'a.ts', new_string },
    });
    const [first, second] = ['1', '2'].map((end) => edit('x'.repeat(30_000) + end));
    const call = { ...first, tool_use_id: 't1' };
    expect(ends(claude('PostToolUse', call), claude('PermissionRequest', first))).toBe(true);
    expect(ends(claude('PostToolUse', call), claude('PermissionRequest', second))).toBe(false);
    expect(claude('PostToolBatch', { tool_calls: [call] })[0].key).toBe(claude('PostToolUse', call)[0].key);
  });

  test('a finish has the whole message, and says whether a script runs it', () => {
    const message = `# Done\n\n${'| a | b |\n'.repeat(500)}`.trim();
    vi.stubEnv('CLAUDE_CODE_ENTRYPOINT', 'sdk-cli');
    expect(claude('Stop', { last_assistant_message: message })).toMatchObject([{ message, scripted: true }]);
    vi.stubEnv('CLAUDE_CODE_ENTRYPOINT', 'cli');
    expect(claude('Stop')[0].scripted).toBeUndefined();
    expect(claude('Stop', { session_crons: [{ id: '1' }] })[0].scripted).toBe(true);
  });

  test("the project is the repository's folder", () => {
    const repository = sandbox().workspace('billing-svc', { '.git/HEAD': '', 'src/a.ts': '' });
    expect(claude('Stop', { cwd: path.join(repository, 'src') })).toMatchObject([
      { agent: 'Claude Code', project: 'billing-svc', workspace: repository, session: 's' },
    ]);
  });
});

describe('Codex', () => {
  const asyncQuestion = {
    tool_name: 'request_user_input_async',
    tool_input: { questions: [{ title: 'Which port?' }] },
  };
  const notify = (prompt: string) =>
    codex(undefined, {
      session_id: undefined,
      type: 'agent-turn-complete',
      'thread-id': 's',
      'turn-id': '3',
      'input-messages': [prompt],
      'last-assistant-message': 'Done.',
    });

  test.each([
    [
      'PreToolUse',
      { tool_name: 'request_user_input', tool_input: { questions } },
      ['question: Which port? (+2 more)'],
    ],
    ['PermissionRequest', bash('make db'), ['approval: Bash: make db']],
    ['PreToolUse', asyncQuestion, ['question: Which port?']],
    ['PostToolUse', asyncQuestion, []],
    ['Stop', { last_assistant_message: null }, ['finished']],
    ['StopFailure', { error: 'overloaded' }, ['failed: overloaded']],
    ['SubagentStop', { agent_id: 'a1' }, []],
    ['UserPromptSubmit', {}, ['back']],
    ['UserPromptSubmit', { model: 'codex-auto-review' }, []],
    ['Interrupt', {}, ['back']],
    ['SessionEnd', {}, ['ended']],
  ])('%s %j', (event, payload, expected) => {
    expect(told(codex(event, payload))).toEqual(expected);
  });

  test('an approval ends with its call, which comes without the reason', () => {
    const wait = codex('PermissionRequest', {
      tool_name: 'Bash',
      tool_input: { command: 'ls', description: 'Look' },
    });
    expect(ends(codex('PostToolUse', bash('ls')), wait)).toBe(true);
  });

  test('Stop and notify tell of one finish', () => {
    const stop = (turn_id: string) => codex('Stop', { turn_id, last_assistant_message: 'Done.' })[0].key;
    expect(notify('fix lint')).toMatchObject([{ signal: 'finished', text: 'Done.', key: stop('3') }]);
    expect(stop('4')).not.toBe(stop('3'));
  });

  test('its own threads for titles and recaps are no finish', () => {
    expect(notify('Generate a concise, single-line task title of at most 36 characters')).toEqual([]);
    expect(notify('Write a brief catch-up for a user returning to this task.')).toEqual([]);
  });
});

describe('Gemini CLI', () => {
  const confirm = (details: object) =>
    gemini('Notification', { notification_type: 'ToolPermission', details });

  test.each([
    ['BeforeTool', { tool_name: 'ask_user', tool_input: { questions } }, ['question: Which port? (+2 more)']],
    ['BeforeTool', { tool_name: 'run_shell_command' }, []],
    ['AfterAgent', { prompt_response: 'Done.' }, ['finished: Done.']],
    ['AfterAgent', { prompt_response: '[no response text]' }, ['failed: The model gave no reply']],
    ['BeforeAgent', { prompt: 'go' }, ['back']],
    ['SessionEnd', {}, ['ended']],
  ])('%s %j', (event, payload, expected) => {
    expect(told(gemini(event, payload))).toEqual(expected);
  });

  test.each([
    [
      { type: 'exec', command: 'make db' },
      'approval: Shell: make db',
      { tool_name: 'run_shell_command', tool_input: { command: 'make db' } },
    ],
    [
      { type: 'edit', filePath: '/src/shop/a.ts', newContent: 'x' },
      'approval: Edit: /src/shop/a.ts',
      { tool_name: 'write_file', tool_input: { file_path: 'a.ts' } },
    ],
    [
      { type: 'mcp', serverName: 'db', toolName: 'drop' },
      'approval: db: drop',
      { tool_name: 'mcp_db_drop', mcp_context: { tool_name: 'drop' } },
    ],
    [{ type: 'ask_user', title: 'Ask User' }, 'question', { tool_name: 'ask_user' }],
  ])('%j waits until its tool ends', (details, words, tool) => {
    const wait = confirm(details);
    expect(told(wait)).toEqual([words]);
    expect(ends(gemini('AfterTool', tool), wait)).toBe(true);
    expect(
      ends(gemini('AfterTool', { tool_name: 'read_file', tool_input: { file_path: 'a.ts' } }), wait),
    ).toBe(false);
  });

  test('a question and its confirmation are one prompt', () => {
    expect(confirm({ type: 'ask_user' })[0].prompt).toBe(
      gemini('BeforeTool', { tool_name: 'ask_user' })[0].prompt,
    );
  });
});

describe('Cursor', () => {
  const turn = {
    conversation_id: 'c1',
    generation_id: 'n4',
    cursor_version: '3.7',
    workspace_roots: ['/c:/src/till'],
  };

  test.each([
    ['stop', { status: 'completed' }, ['finished']],
    ['stop', { status: 'error' }, ['failed']],
    ['stop', { status: 'aborted' }, ['back']],
    ['subagentStop', {}, []],
    ['beforeSubmitPrompt', {}, ['back']],
    ['sessionEnd', {}, ['ended']],
  ])('%s %j', (event, payload, expected) => {
    expect(told(cursor(event, { ...turn, ...payload }))).toEqual(expected);
  });

  test("a finish has the words of its own turn's reply", () => {
    vi.stubEnv('AIDE_NOTIFY_HOME', sandbox().state);
    expect(cursor('afterAgentResponse', { ...turn, text: 'Done.' })).toEqual([]);
    expect(cursor('stop', turn)).toMatchObject([
      { text: 'Done.', project: 'till', workspace: 'c:/src/till' },
    ]);
    expect(told(cursor('stop', { ...turn, generation_id: 'n5' }))).toEqual(['finished']);
  });

  test('a reply that format 1 kept is read', () => {
    const { state } = sandbox();
    vi.stubEnv('AIDE_NOTIFY_HOME', state);
    mkdirSync(path.join(state, 'replies'), { recursive: true });
    const kept = readFileSync(path.join(ROOT, 'tests/fixtures/formats/v1/agent-reply.json'));
    writeFileSync(path.join(state, 'replies', fingerprint('c1', 'n4').slice(-1)), kept);
    expect(told(cursor('stop', turn))).toEqual(['finished: Done.']);
  });

  test("through Claude Code's hooks it is still Cursor, and the same finish", () => {
    expect(claude('Stop', turn)).toMatchObject([{ agent: 'Cursor', key: cursor('stop', turn)[0].key }]);
  });

  test('with no workspace it has no project', () => {
    expect(cursor('stop', { ...turn, workspace_roots: [], cwd: undefined })[0].project).toBeUndefined();
  });
});

test('whatever its fields hold, a payload gives only events that the app accepts', () => {
  const odd = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.constantFrom('x'.repeat(20_000), '\0', '/', 'AskUserQuestion', 'ask_user'),
  );
  const fieldsOf = (names: string) => Object.fromEntries(names.split(' ').map((name) => [name, odd]));
  const some = <Model>(model: Model) =>
    fc.record(model as never, { requiredKeys: [] }) as fc.Arbitrary<object>;
  const inner = fc.oneof(
    odd,
    some({
      ...fieldsOf('command questions plan filePath title urls'),
      type: fc.constantFrom('exec', 'edit', 'mcp', 'info'),
    }),
  );
  const payload = some({
    ...fieldsOf(
      'session_id cwd agent_id tool_name message error last_assistant_message background_tasks tool_calls workspace_roots prompt_response',
    ),
    tool_input: inner,
    details: inner,
    notification_type: fc.constantFrom('ToolPermission', 'permission_prompt', 'elicitation_dialog'),
  });
  const event = fc.constantFrom(
    ...'PreToolUse PermissionRequest PostToolUse PostToolBatch Notification Stop StopFailure stop AfterTool AfterAgent'.split(
      ' ',
    ),
  );
  fc.assert(
    fc.property(fc.constantFrom(claude, codex, gemini, cursor), event, payload, (agent, name, rest) => {
      for (const raised of agent(name, rest)) AgentEvent.parse(raised);
    }),
    { numRuns: 600 },
  );
});
