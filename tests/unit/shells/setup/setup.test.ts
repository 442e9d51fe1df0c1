// @module-tag sh
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import which from 'which';
import { shellWord } from '../../../../electron/platform/quote';
import { lastReportAt, noteReport } from '../../../../electron/setup/last-report';
import { sendProbe } from '../../../../electron/setup/probe';
import { openSettings } from '../../../../electron/settings/standalone';
import { connect, integrationNamed, listIntegrations } from '../../../../electron/service/integrations/list';

function machine(platform: NodeJS.Platform = 'linux') {
  const userHome = mkdtempSync(path.join(homedir(), 'user-'));
  const stateHome = path.join(userHome, "it's $é");
  const variables = {
    PATH: process.env.PATH,
    POWERSHELL_TELEMETRY_OPTOUT: '1',
    POWERSHELL_UPDATECHECK: 'Off',
  };
  return { userHome, stateHome, dist: userHome, variables, platform };
}

/** Without this folder, fish starts building completions from the manual in the background. */
const quietFish = ({ userHome }: Machine) =>
  mkdirSync(path.join(userHome, '.local/share/fish/generated_completions'), { recursive: true });

const PROFILE = '.config/powershell/Microsoft.PowerShell_profile.ps1';

type Machine = ReturnType<typeof machine>;
const setUp = (name: string, env: Machine) =>
  connect(integrationNamed(name), env, openSettings(path.join(env.stateHome, 'settings.json')));
const probe = async (name: string, env: Machine) => (await sendProbe(integrationNamed(name), env)).outcome;
const isInstalled = (name: string) => which.sync(name, { nothrow: true }) !== null;
const write = (env: Machine, name: string, text: string, flag = 'w') => {
  mkdirSync(path.dirname(path.join(env.userHome, name)), { recursive: true });
  writeFileSync(path.join(env.userHome, name), text, { flag });
};

describe.each([
  ['bash', '.bashrc', 'unset PROMPT_COMMAND'],
  ['zsh', '.zshrc', 'precmd_functions=()'],
  ['fish', '.config/fish/conf.d/aide-notify.fish', 'functions -e __aide_notify_postexec'],
  ['pwsh', PROFILE, 'function prompt { "> " }'],
])('setup %s', (name, startup, replacesHooks) => {
  const shell = integrationNamed(name);

  test.runIf(isInstalled(name))(
    `proves itself through ${startup}, is repeatable, and is undone`,
    { tags: ['installed'] },
    async () => {
      const env = machine();
      expect(await shell.print(env)).not.toMatch(/@[A-Z_]+@|undefined/);
      expect(readdirSync(env.userHome)).toEqual([]);
      quietFish(env);

      expect(await setUp(name, env)).toEqual({ message: expect.stringContaining('is connected') });
      expect(await shell.connect(env)).toContain('already');
      expect(await shell.state(env)).toMatchObject({ connected: true });
      expect(readFileSync(path.join(env.stateHome, 'shell', 'threshold'), 'utf8')).toBe('1 30000\n');
      expect(readdirSync(path.join(env.stateHome, 'spool'))).toEqual([]);
      expect(lastReportAt(name, env.stateHome)).toBeUndefined();

      await shell.remove(env);
      expect(existsSync(path.join(env.userHome, startup))).toBe(false);
      expect(await shell.state(env)).toMatchObject({ connected: false });
    },
  );

  test.runIf(isInstalled(name))(
    'writes what suits another home, where a later line can still break it',
    { tags: ['installed'] },
    async () => {
      const [here, there] = [machine(), machine()];
      await shell.connect(here);
      const line = readFileSync(path.join(here.userHome, startup), 'utf8');
      expect(line + (await shell.print(here))).not.toContain(here.userHome);

      quietFish(there);
      write(there, startup, line);
      await shell.refresh!(there);
      expect(await probe(name, there)).toBe('arrived');
      write(there, startup, `${replacesHooks}\n`, 'a');
      const { message, failure } = await setUp(name, there);
      expect([message.includes('connected'), failure]).toEqual([
        false,
        expect.stringContaining('did not arrive'),
      ]);
    },
  );
});

test.runIf(isInstalled('zsh'))(
  'a ZDOTDIR that .zshenv sets without exporting it is followed',
  { tags: ['installed'] },
  async () => {
    const env = machine();
    await integrationNamed('zsh').connect(env);
    write(env, '.zshenv', 'echo hello; ZDOTDIR=~/.config/zsh\n');
    expect(await integrationNamed('zsh').state(env)).toMatchObject({
      connected: false,
      problem: expect.any(String),
    });

    expect(await setUp('zsh', env)).toEqual({
      message: expect.stringMatching(/\.config\/zsh\/\.zshrc.*is connected/),
    });
    await integrationNamed('zsh').remove(env);
    expect(
      ['.zshrc', '.config/zsh/.zshrc'].filter((file) => existsSync(path.join(env.userHome, file))),
    ).toEqual([]);
  },
);

test.each([
  ['export A=1 # unlike ~/.bashrc\n', true],
  ['[ -f ~/.bashrc ] && . ~/.bashrc\n', false],
])("bash's login file %j gets the line too: %s", async (text, isAdded) => {
  const env = machine();
  write(env, '.bash_profile', text);
  expect((await integrationNamed('bash').connect(env)).includes('.bash_profile')).toBe(isAdded);
});

test('the line that version 0.1 wrote counts as connected, and so does a pasted snippet when it is probed', async () => {
  const env = machine();
  const bash = integrationNamed('bash');
  await bash.refresh!(env);
  const word = shellWord(path.join(env.stateHome, 'shell', 'aide-notify.bash'));
  write(
    env,
    '.bashrc',
    `if [ -n "\${BASH-}" ] && [ -r ${word} ]; then . ${word}; fi # Added by aide-notify setup\n`,
  );
  expect(await bash.state(env)).toEqual({ found: true, connected: true });
  write(env, '.bashrc', await bash.print(env));
  expect(await probe('bash', env)).toBe('arrived');
});

test('the line for the usual state directory is the same on macOS as on Linux, and works there', async () => {
  const [linux, mac] = [machine(), machine('darwin')];
  linux.stateHome = path.join(linux.userHome, '.local/state/aide-notify');
  mac.stateHome = path.join(mac.userHome, 'Library/Application Support/aide-notify');
  for (const env of [linux, mac]) expect((await setUp('bash', env)).message).toContain('is connected');
  const [first, second] = [linux, mac].map(({ userHome }) =>
    readFileSync(path.join(userHome, '.bashrc'), 'utf8'),
  );
  expect(first).toBe(second);
});

test.each([
  ['no last line break', Buffer.from('$a = 1'), 'latin1'],
  ['a byte order mark and CRLF', Buffer.from('\uFEFF$a = 1\r\n'), 'latin1'],
  ['bytes that are not UTF-8', Buffer.from('# caf\xe9\n', 'latin1'), 'latin1'],
  ['UTF-16', Buffer.from('\uFEFF# café\r\n', 'utf16le'), 'utf16le'],
] as const)('a startup file with %s keeps its bytes', async (_, original, encoding) => {
  const env = machine();
  const shell = integrationNamed('pwsh');
  const file = path.join(env.userHome, PROFILE);
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, original);
  await shell.connect(env);
  expect(readFileSync(file).subarray(0, original.length)).toEqual(original);
  expect(readFileSync(file, encoding)).toMatch(/\nif \(Test-Path [ -~]*\r?\n$/);
  await shell.remove(env);
  expect(readFileSync(file)).toEqual(original);
});

test('a lost snippet is reported, and later edits of the startup file outlive the removal', async () => {
  const env = machine('darwin');
  const shell = integrationNamed('bash');
  const profile = path.join(env.userHome, '.profile');
  writeFileSync(profile, 'a=1\n');
  expect(await shell.connect(env)).toMatch(/\.bashrc and .*\.profile/);
  writeFileSync(profile, 'b=2\n', { flag: 'a' });
  rmSync(env.stateHome, { recursive: true });
  expect(await shell.state(env)).toMatchObject({
    connected: false,
    problem: expect.stringContaining('again'),
  });
  await shell.remove(env);
  expect(readFileSync(profile, 'utf8')).toBe('a=1\nb=2\n');
});

test('what is installed counts as verified only while the newest evidence says so', async () => {
  const env = machine();
  const state = async () => (await listIntegrations(env)).find(({ name }) => name === 'bash');
  await integrationNamed('bash').connect(env);
  expect(await state()).toMatchObject({ connected: true, verified: false, probeFailure: undefined });
  await setUp('bash', env);
  expect(await state()).toMatchObject({ verified: true });
  write(env, '.bashrc', 'unset PROMPT_COMMAND\n', 'a');
  await probe('bash', env);
  expect(await state()).toMatchObject({
    verified: false,
    probeFailure: expect.stringContaining('did not arrive'),
  });
  await expect.poll(() => (noteReport('bash', env.stateHome), state())).toMatchObject({ verified: true });
});
