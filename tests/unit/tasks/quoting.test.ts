import { execFileSync, spawnSync } from 'node:child_process';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import which from 'which';
import { EditorSettings } from '../../../electron/tasks/config/editor-settings';
import { applyEnvironment, launchOf } from '../../../electron/tasks/launch';
import { newMemory } from '../../../electron/tasks/memory';
import type { Scope } from '../../../electron/tasks/task';
import { expand } from '../../../electron/tasks/variables';

const scopeWith = ({
  workspace = '/my app',
  platform = 'linux' as NodeJS.Platform,
  shell = 'sh',
  input = (_id: string) => ({ value: '', typed: true }),
} = {}): Scope => ({
  place: {
    workspace,
    platform,
    namedFolders: new Map(),
    settings: new EditorSettings([], []),
    remember: newMemory(),
  },
  inputs: ['x', ...Array(1_000).keys()].map((id) => ({ id: String(id), type: 'promptString' })),
  home: '/home/me',
  terminalEnv: {},
  shell: () => ({ executable: shell, args: [] }),
  env: (name) => ({ A: 'a', B: '${file}' })[name] ?? '',
  setting: (key) => ({ out: '${workspaceFolder}/out', loop: '${config:loop}' })[key],
  ask: ({ id }) => input(id),
  act() {},
});
const launch = (program, args, scope?, shell?) =>
  launchOf({ runtime: 'shell', program, args, shell }, scopeWith(scope));

describe('variables', () => {
  test.each([
    [
      '${workspaceFolder}|${workspaceRoot}|${cwd}|${workspaceFolder:my app}',
      '/my app|/my app|/my app|/my app',
    ],
    ['${workspaceFolderBasename}${/}${pathSeparator}${userHome}', 'my app///home/me'],
    ['${env:A}${env.A}${env:UNSET}${env:B}', 'aa${file}'],
    ['${config:out}', '/my app/out'],
    ['${HOME} ${X:-${env:A}} $ {', '${HOME} ${X:-a} $ {'],
  ])('%s', (template, expanded) => expect(expand(template, scopeWith())).toBe(expanded));

  test('one that refers to itself is refused', () =>
    expect(() => expand('${config:loop}', scopeWith())).toThrow('more than 4 deep'));

  test('any text around one is kept, and what the user typed is never expanded', () => {
    const text = fc.string().filter((value) => !value.includes('${'));
    fc.assert(
      fc.property(text, text, fc.string(), (before, after, typed) => {
        const scope = scopeWith({ input: () => ({ value: `${typed}\${env:A}`, typed: true }) });
        expect(expand(`${before}\${input:x}${after}`, scope)).toBe(`${before}${typed}\${env:A}${after}`);
      }),
    );
  });
});

describe('a shell line', () => {
  test.each([
    ['a && b "c d"', [], 'a && b "c d"'],
    ['a', ['b c', '*.c', '$X', '"d e"', '--f="g h"', '|', 'wc'], `a 'b c' *.c $X "d e" --f="g h" | wc`],
    ['a', ["it's"], `a 'it'\\''s'`],
    [
      'a',
      ['escape', 'strong', 'weak'].map((quoting) => ({ value: '$X y', quoting })),
      `a $X\\ y '$X y' "$X y"`,
    ],
    ['${workspaceFolder}/a', [], `'/my app'/a`],
    ['cd ${workspaceFolder} && ls "${workspaceFolder}"', [], `cd '/my app' && ls "/my app"`],
    ['ls \\${workspaceFolder} "\\${workspaceFolder}"', [], `ls '/my app' "/my app"`],
    ['cc', ['${workspaceFolder}/*.c'], `cc '/my app'/*.c`],
  ])('%s %j', (program, args, line) => expect(launch(program, args).argv).toEqual(['sh', '-c', line]));

  test.each([
    [{ executable: 'zsh' }, ['zsh', '-c', `a 'b c'`]],
    [{ executable: 'bash', args: ['-lc'] }, ['bash', '-lc', `a 'b c'`]],
    [{ args: ['-e'] }, ['sh', '-e', '-c', `a 'b c'`]],
    [{ quoting: { strong: '"' } }, ['sh', '-c', 'a "b c"']],
    [{ executable: 'wsl.exe' }, ['wsl.exe', '-e', 'sh', '-c', `a 'b c'`]],
  ])('with options.shell %j', (shell, argv) => expect(launch('a', ['b c'], {}, shell).argv).toEqual(argv));

  const signs = [...' \n\t\'"`$\\;&|<>()[]{}*?~#!%^=,@-aé’“', '$(echo x)', '$HOME'];
  const values = fc.sample(fc.string({ unit: fc.constantFrom(...signs), minLength: 1 }), 150);
  const places = ['${input:N}', '"${input:N}"', "'${input:N}'"];
  const PRINT = {
    pwsh: '[Console]::OutputEncoding = [Text.UTF8Encoding]::new(); & { foreach ($one in $args) { [Console]::Write("$one`0") } }',
  };

  const forms = [
    ...places,
    ...['strong', 'weak', 'escape'].map((quoting) => ({ value: '${input:N}', quoting })),
  ];
  // A command line on Windows holds 32,767 characters.
  const PER_LINE = process.platform === 'win32' ? 50 : values.length;

  function expectOneWordEach(shell: string) {
    for (let first = 0; first < values.length; first += PER_LINE) {
      const typed = values.slice(first, first + PER_LINE);
      const words = typed.flatMap((_, n) =>
        forms.map((form) => JSON.parse(JSON.stringify(form).replace('N', `${n}`))),
      );
      const input = (id) => ({ value: typed[Number(id)], typed: true });
      const { argv } = launch('PRINT', words, { shell, input });
      const line = argv.pop()!.replace('PRINT', () => PRINT[shell] ?? "printf '%s\\0'");
      const printed = execFileSync(shell, [...argv.slice(1), line], { encoding: 'utf8', windowsHide: true });
      expect(printed.split('\0').slice(0, -1)).toEqual(typed.flatMap((value) => forms.map(() => value)));
    }
  }

  test.for(['sh', 'bash', 'zsh', 'fish'])(
    'gives %s any typed input as one word',
    { tags: ['sh', 'installed'] },
    (shell, { skip }) => {
      skip(!which.sync(shell, { nothrow: true }));
      expectOneWordEach(shell);
    },
  );

  test.runIf(which.sync('pwsh', { nothrow: true }))('gives PowerShell any typed input as one word', () =>
    expectOneWordEach('pwsh'),
  );

  test('gives cmd.exe any typed input as one word', { tags: ['windows'] }, () => {
    const typed = [
      'a b',
      'say "hi"',
      'a&b|c^d',
      '<x> (y)',
      '!OS!',
      'ends\\',
      'a\\"b',
      'größe 日本',
      '*',
      ',;=',
    ];
    const input = (id) => ({ value: typed[Number(id)], typed: true });
    const words = typed.flatMap((_, n) => [`\${input:${n}}`, { value: `\${input:${n}}`, quoting: 'strong' }]);
    const print = ['-p', { value: 'JSON.stringify(process.argv.slice(1))', quoting: 'strong' }];
    const [program, ...args] = launch(process.execPath, [...print, ...words], {
      shell: 'cmd.exe',
      platform: 'win32',
      input,
    }).argv;
    const { stdout } = spawnSync(program, args, { encoding: 'utf8', windowsVerbatimArguments: true });
    expect(JSON.parse(stdout)).toEqual(typed.flatMap((value) => [value, value]));
  });
});

describe('on Windows', () => {
  const windows = { platform: 'win32', workspace: 'C:\\my app' } as const;

  test('PowerShell is told to call a quoted command', () =>
    expect(
      launch('C:\\a b\\c.exe', ['${workspaceFolder}\\d', 'e f'], { ...windows, shell: 'pwsh.exe' }),
    ).toMatchObject({
      argv: ['pwsh.exe', '-Command', "& 'C:\\a b\\c.exe' C:\\my` app\\d 'e f'"],
      cwd: 'C:\\my app',
    }));

  test('cmd.exe gets one quoted line, in which data is never syntax', () => {
    const scope = (value) => ({
      ...windows,
      shell: 'C:/Windows/cmd.exe',
      input: () => ({ value, typed: true }),
    });
    expect(launch('${workspaceFolder}\\a.cmd', ['%OS% b', '${input:x}'], scope('" & %OS%\\'))).toMatchObject({
      argv: [
        'C:\\Windows\\cmd.exe',
        '/s',
        '/d',
        '/c',
        '""C:\\my app"\\a.cmd "%OS% b" """ & %%cd:~,%OS%%cd:~,%\\\\""',
      ],
      verbatim: true,
    });
    expect(() => launch('a', ['${input:x}'], scope('b\nc'))).toThrow('line break');
  });

  test.each(['"${input:x}"', 'to ${input:x}', { value: '${input:x}', quoting: 'weak' }])(
    "in %j, a folder's last backslash does not escape cmd.exe's quote",
    (word) => {
      const scope = { ...windows, shell: 'cmd.exe', input: () => ({ value: 'out\\', typed: true }) };
      expect(launch('a', [word, 'b'], scope).argv.at(-1)).toMatch(/out\\\\" b"$/);
    },
  );

  test('Path and PATH are one variable', () => {
    expect(applyEnvironment({ Path: 'a', B: 'b' }, { PATH: 'c', b: null }, 'win32')).toEqual({ PATH: 'c' });
    expect(applyEnvironment({ Path: 'a' }, { PATH: 'c' }, 'linux')).toEqual({ Path: 'a', PATH: 'c' });
  });
});
