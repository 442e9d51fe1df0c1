import { execFileSync, spawnSync } from 'node:child_process';
import {
  cpSync,
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
  chmodSync,
} from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseJsonc } from '../../../electron/platform/files/jsonc';
import { integrationNamed } from '../../../electron/service/integrations/list';
import { hookLines, isHookCommand } from '../../../electron/agents/setup/hook-command';
import { hooksEdit } from '../../../electron/agents/setup/hooks-edit';
import type { SetupEnv } from '../../../electron/setup/integration';
import { ROOT } from '../../support/sandbox';
import { sandbox, spooled, told } from '../../support/agents';

const CONFIGS: Record<string, string> = {
  claude: '.claude/settings.json',
  codex: '.codex/hooks.json',
  gemini: '.gemini/settings.json',
  cursor: '.cursor/hooks.json',
  opencode: '.config/opencode/plugins/aide-notify.js',
  pi: '.pi/agent/extensions/aide-notify.js',
  dsh: '.dsh/cordis.patch.yml',
  copilot: '.copilot/settings.json',
};
const MINE = '{"model":"x","hooks":{"Stop":[{"hooks":[{"type":"command","command":"echo mine"}]}]}}';

function user(name: string, content?: string | Buffer, overrides: Partial<SetupEnv> = {}) {
  const box = sandbox();
  if (content !== undefined) box.workspace('.', { [CONFIGS[name]]: content });
  const dist = path.join(ROOT, 'dist');
  const env = {
    userHome: box.home,
    stateHome: box.state,
    dist,
    variables: { PATH: box.home },
    platform: 'linux' as const,
    ...overrides,
  };
  const file = path.join(box.home, CONFIGS[name]);
  const text = () => readFileSync(file, 'utf8');
  const hooks = () =>
    (parseJsonc(text(), file) as { hooks: Record<string, { hooks: { command: string }[] }[]> }).hooks;
  return { box, env, file, text, hooks, agent: integrationNamed(name) };
}

test.each(Object.keys(CONFIGS))('%s is connected once, and leaves no file behind', (name) => {
  const { box, env, text, agent } = user(name);
  expect(agent.state(env)).toEqual({ found: false, connected: false });
  expect(agent.connect(env)).toMatch(/^Wrote/);
  const first = text();
  expect(agent.connect(env)).toMatch(/already set up/);
  expect(text()).toBe(first);
  expect(agent.state(env)).toEqual({ found: true, connected: true });
  expect(agent.remove(env)).toMatch(/^Disconnected/);
  expect(agent.remove(env)).toMatch(/was not connected/);
  expect(
    readdirSync(box.home, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile()),
  ).toEqual([]);
  expect(readdirSync(box.home, { recursive: true }).join()).not.toContain('aide-notify');
});

describe('a config of the user', () => {
  const commented =
    '{\r\n\t// why\r\n\t"model": "x",\r\n\t"hooks": { "Stop": [{ "hooks": [{ "command": "echo mine" }] },], },\r\n}\r\n';

  test.each([
    ['plain', Buffer.from(MINE)],
    ['with comments, commas and CRLF', Buffer.from(commented)],
    ['with a BOM', Buffer.from(`\uFEFF${MINE}`)],
    ['in UTF-16', Buffer.from(`\uFEFF${MINE}`, 'utf16le')],
  ])('%s keeps its hooks, and gets its very bytes back', (_, bytes) => {
    const { env, file, hooks, agent } = user('claude', bytes);
    agent.connect(env);
    agent.connect(env);
    expect(hooks().Stop.map((group) => group.hooks[0].command)).toEqual([
      'echo mine',
      expect.stringContaining('agent claude'),
    ]);
    agent.remove(env);
    expect(readFileSync(file)).toEqual(bytes);
  });

  test('keeps what was added after connecting', () => {
    const { env, file, text, agent } = user('claude', commented);
    agent.connect(env);
    writeFileSync(file, text().replace('"x"', '"y"'));
    agent.remove(env);
    expect(text()).toContain('// why');
    expect(parseJsonc(text(), file)).toEqual(parseJsonc(commented.replace('"x"', '"y"'), file));
  });

  test.each([
    ['claude', '{"model":', /settings.json:1:10: value expected/],
    ['gemini', '[]', /expected object/],
    ['codex', '{"hooks":{"Stop":"x"}}', /hooks.Stop: expected an array/],
    ['claude', '{"hooks":{},"hooks":{"Stop":[]}}', /key twice/],
    ['dsh', '- insert: [', /cordis.patch.yml:1/],
    ['pi', 'export default mine', /not written by AIDE Notify/],
  ])('%s: %s is left untouched, with its cause', (name, content, cause) => {
    const { box, env, text, agent } = user(name, content);
    expect(() => agent.connect(env)).toThrow(cause);
    expect(text()).toBe(content);
    expect(existsSync(path.join(box.home, '.dsh/plugins'))).toBe(false);
  });

  test("holds no stale copy of ours, and keeps the user's own wrapper", () => {
    const group = (command: string) => ({ hooks: [{ type: 'command', command }] });
    const wrapper = 'aide-notify agent claude && say done';
    const { env, hooks, agent } = user(
      'claude',
      JSON.stringify({ hooks: { Stop: [group('aide-notify agent claude'), group(wrapper)] } }),
    );
    agent.connect({ ...env, stateHome: path.join(env.stateHome, "it's old") });
    expect(agent.state(env)).toMatchObject({
      connected: true,
      problem: expect.stringContaining('Connect it again'),
    });
    agent.connect(env);
    expect(hooks().Stop.map((entry) => entry.hooks[0].command)).toEqual([
      wrapper,
      expect.not.stringContaining('old'),
    ]);
  });

  test('stays a link, with its mode', { tags: ['unix-files'] }, () => {
    const { box, env, file, agent } = user('claude', MINE);
    const target = path.join(box.workspace('dotfiles', { 'claude.json': MINE }), 'claude.json');
    chmodSync(target, 0o640);
    rmSync(file);
    symlinkSync(target, file);
    agent.connect(env);
    expect(lstatSync(file).isSymbolicLink()).toBe(true);
    expect(readFileSync(target, 'utf8')).toContain('agent claude');
    expect(statSync(target).mode & 0o777).toBe(0o640);
  });

  test("keeps the harness's other patches and comments", () => {
    const { env, file, text, agent } = user('dsh', '# mine\n- insert:\n    - id: other\n      name: other\n');
    agent.connect(env);
    writeFileSync(file, `${text()}- id: late\n  disabled: true\n`);
    agent.remove(env);
    expect(text()).toBe(
      '# mine\n- insert:\n    - id: other\n      name: other\n- id: late\n  disabled: true\n',
    );
  });

  test('that turns hooks off is pointed out', () => {
    const { box, env, agent } = user('codex');
    box.workspace('.codex', { 'config.toml': '[features]\nhooks = false\n' });
    expect(agent.connect(env)).toMatch(/Hooks are off/);
  });

  test('is restored from an original that format 1 kept, and a newer one is left alone', () => {
    const { box, env, file, text, agent } = user('cursor', '{ }');
    const fixtures = path.join(ROOT, 'tests/fixtures/formats/v1');
    agent.connect(env);
    const [name] = readdirSync(path.join(box.state, 'originals'));
    const kept = path.join(box.state, 'originals', name);
    cpSync(path.join(fixtures, 'agent-original.json'), kept);
    writeFileSync(file, '{"version":1,"hooks":{"stop":[{"command":"aide-notify agent cursor"}]}}');
    agent.remove(env);
    expect(text()).toBe('{ "version": 1 }\n');

    writeFileSync(kept, '{"version":2}');
    expect(() => agent.connect(env)).toThrow(/newer AIDE Notify/);
    agent.remove(env);
    expect(readFileSync(kept, 'utf8')).toBe('{"version":2}');
  });
});

test('adding and stripping our hooks leaves any config meaning what it did', () => {
  const ours = { hooks: [{ command: 'ours' }] };
  const edit = hooksEdit({
    file: 'f',
    entries: { Stop: ours, End: ours },
    isOurs: (command) => command === 'ours',
  });
  const group = fc.record({
    hooks: fc.array(fc.record({ command: fc.constantFrom('a', 'b // c', '"]},') }), { minLength: 1 }),
  });
  const hooks = fc.dictionary(
    fc.constantFrom('Stop', 'End', 'Other'),
    fc.array(group, { minLength: 1, maxLength: 2 }),
    { minKeys: 1 },
  );
  const config = fc.record({ a: fc.string(), hooks, z: fc.nat() }, { requiredKeys: [] });
  fc.assert(
    fc.property(
      config,
      fc.nat(2),
      fc.constantFrom('', ' // note', ' /* note */'),
      (value, indent, comment) => {
        const text = JSON.stringify(value, null, indent).replaceAll('\n', `${comment}\n`);
        const added = edit.add(text);
        expect(edit.presence(added)).toBe('current');
        const stripped = edit.strip(added);
        expect(parseJsonc(stripped, 'f')).toEqual(parseJsonc(text, 'f'));
        expect(stripped.split('note').length).toBe(text.split('note').length);
      },
    ),
    { numRuns: 60 },
  );
});

test.each(['claude', 'codex', 'gemini', 'cursor'])('what %s is given on Windows is known as ours', (name) => {
  const { env, text, agent } = user(name, undefined, { platform: 'win32' });
  agent.connect(env);
  expect(text()).toContain('aide-notify.cmd');
  expect(agent.state(env)).toMatchObject({ connected: true, problem: undefined });
});

test.each(['claude', 'codex', 'gemini', 'cursor'])(
  '%s, as the last release connected it, is offered an upgrade',
  (name) => {
    const { box, env, text, agent } = user(name);
    const command = `${path.join(box.state, 'bin', 'aide-notify')} agent ${name} 2>/dev/null || true`;
    const entry =
      name === 'cursor' ? { command, timeout: 3 } : { hooks: [{ type: 'command', command, timeout: 3 }] };
    const event = { cursor: 'stop', gemini: 'AfterAgent' }[name] ?? 'Stop';
    box.workspace('.', { [CONFIGS[name]]: { hooks: { [event]: [entry] } } });
    expect(agent.state(env)).toEqual({
      found: true,
      connected: true,
      upgrade: expect.stringContaining('again'),
    });
    agent.connect(env);
    expect(agent.state(env)).toEqual({ found: true, connected: true });
    expect(text()).not.toContain(box.home);
  },
);

test('a Windows line suits PowerShell, cmd.exe and Git Bash, even with a space in the path', () => {
  const env = {
    platform: 'win32',
    userHome: 'C:\\Users\\A B',
    stateHome: 'C:\\Users\\A B\\state',
  } as SetupEnv;
  const { report } = hookLines('codex', env, 'any');
  expect(report).toBe('C:/Users/"A B"/state/bin/aide-notify.cmd agent codex');
  for (const shell of ['any', 'bash', 'powershell'] as const)
    for (const line of Object.values(hookLines('codex', env, shell)))
      expect(isHookCommand('codex', line)).toBe(true);
});

test('an update reaches an installed plugin, and installs none', () => {
  const { box, env, file, text, agent } = user('pi');
  const updated = { ...env, dist: box.workspace('next', { 'plugins/pi.mjs': 'export default 2;' }) };
  agent.refresh!(updated);
  expect(existsSync(file)).toBe(false);
  agent.connect(env);
  agent.refresh!(updated);
  expect(text()).toContain('export default 2;');
  agent.remove(updated);
  expect(existsSync(file)).toBe(false);
});

describe('the command', () => {
  test('writes a hook that needs only HOME, and is harmless once the app is gone', { tags: ['sh'] }, () => {
    const { box, hooks } = user('gemini');
    const app = path.join(box.home, 'my app');
    cpSync(path.join(ROOT, 'dist'), app, { recursive: true, filter: (file) => !file.endsWith('renderer') });
    box.env.AIDE_NOTIFY_HOME = path.join(box.home, `it's "$HOME"`);
    execFileSync(process.execPath, [path.join(app, 'cli.cjs'), 'setup', 'gemini'], { env: box.env });
    const fire = () =>
      spawnSync('/bin/sh', ['-c', hooks().AfterAgent[0].hooks[0].command], {
        env: { HOME: box.home },
        input: '{"hook_event_name":"AfterAgent"}',
        encoding: 'utf8',
      });
    const silent = { status: 0, stdout: '', stderr: '' };

    expect(fire()).toMatchObject(silent);
    rmSync(app, { recursive: true });
    expect(fire()).toMatchObject(silent);
    expect(told(spooled(box))).toEqual(['finished']);
    rmSync(box.state, { recursive: true });
    expect(fire()).toMatchObject(silent);
  });

  test("reports a tool's end only while something waits", { tags: ['sh'] }, async () => {
    const { box, hooks } = user('claude');
    expect(await box.ok(['setup', 'claude'])).toMatch(/connected/i);
    const fire = (hook_event_name: string, command: string) => {
      const input = JSON.stringify({
        session_id: 's',
        hook_event_name,
        tool_name: 'Bash',
        tool_input: { command },
      });
      const before = spooled(box).length;
      const result = spawnSync('/bin/sh', ['-c', hooks()[hook_event_name][0].hooks[0].command], {
        env: box.env,
        input,
      });
      expect([result.status, result.error, String(result.stdout)]).toEqual([0, undefined, '']);
      return spooled(box).length > before;
    };
    expect(fire('PostToolUse', 'x'.repeat(1_000_000))).toBe(false);
    for (const command of ['make', 'make']) fire('PermissionRequest', command);
    expect(['ls', 'make', 'make', 'make'].map((command) => fire('PostToolUse', command))).toEqual([
      true,
      true,
      true,
      false,
    ]);
  });

  test('exits 1 on a broken file and 2 on an unknown name, and --print changes nothing', async () => {
    const { box } = user('claude', '{"model":');
    expect(await box.cli(['setup', 'claude'])).toMatchObject({
      code: 1,
      stdout: '',
      stderr: expect.stringContaining('settings.json:1:10'),
    });
    expect(await box.cli(['setup', 'clod'])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('choose from claude'),
    });
    expect(JSON.parse(await box.ok(['setup', 'cursor', '--print']))).toMatchObject({
      version: 1,
      hooks: { stop: [{ timeout: 30 }] },
    });
    expect(existsSync(path.join(box.home, '.cursor'))).toBe(false);
  });
});
