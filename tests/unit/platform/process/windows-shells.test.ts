import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import which from 'which';
import { forCapture } from '../../../../electron/platform/process/windows-shells';

const env = { SystemRoot: 'C:\\W' };
const CHCP = 'C:\\W\\System32\\chcp.com 65001 <nul >nul';

test.each([
  [['cmd', '/c', 'echo "a b" > "c d"'], false, `cmd /e:on /v:off /s /c "${CHCP} & echo "a b" > "c d""`],
  [['cmd', '/C', 'C:\\My Tools\\a.cmd'], false, `cmd /e:on /v:off /s /C "${CHCP} & "C:\\My Tools\\a.cmd""`],
  [['cmd', '/c', 'C:\\a.cmd b.cmd'], false, `cmd /e:on /v:off /s /c "${CHCP} & C:\\a.cmd b.cmd"`],
  [['cmd.exe', '/s', '/d', '/c', '""a b" c"'], true, `cmd.exe /e:on /v:off /s /d /c "${CHCP} & "a b" c"`],
])('cmd.exe gets %j as one line, in UTF-8', (argv, windowsVerbatimArguments, expected) => {
  const launch = forCapture(argv, { env, windowsVerbatimArguments });
  expect([launch.argv.join(' '), launch.options.windowsVerbatimArguments]).toEqual([expected, true]);
});

test.each([
  [['cmd', '/c', 'npm', 'test']],
  [['node', '-c', 'a.js']],
  [['pwsh', '-c', 'param($a) $a']],
  [['pwsh', '-File', 'a.ps1', '-c', 'x']],
  [['cmd', '/c', 'dir', '/c', 'x']],
  [['cmd']],
])('%j is not taken for a line', (argv) =>
  expect(forCapture(argv, { env }, () => undefined).argv).toEqual(argv),
);

test.each([
  ['console', ['a b', 'x"&y', ''], 'C:\\', '^"a b^" ^"x\\^"^&y^" ^"^"'],
  ['batch', ['a b', 'x"&y'], 'C:\\', '"a b" "x""&y"'],
  ['console', ['%OS%'], 'C:\\', undefined],
  ['console', ['a\nb'], 'C:\\', undefined],
  ['console', ['x'.repeat(8_000)], 'C:\\', undefined],
  ['console', [], '\\\\wsl$\\Debian', undefined],
  ['script', [], 'C:\\', undefined],
] as const)(
  'a %s program gets a UTF-8 console only if its arguments and folder stay whole: %#',
  (kind, args, cwd, words) => {
    const { argv } = forCapture(['tool', ...args], { env, cwd }, () => ({ file: 'C:\\my tool', kind }));
    if (words) expect(argv.at(-1)).toBe(`"${CHCP} & "C:\\my tool" ${words}"`);
    else expect(argv).toEqual(['tool', ...args]);
  },
);

test('a graphical program is not hidden, and any other is', { tags: ['windows'] }, () => {
  const launches = ['notepad', 'where'].map((name) => forCapture([name], { env: process.env }));
  expect(launches.map(({ options }) => options.windowsHide)).toEqual([false, undefined]);
});

test("Python is told to write UTF-8, unless the user's environment says otherwise", () => {
  const encodings = [{}, { PYTHONIOENCODING: 'cp1252' }].map(
    (given) => forCapture(['python'], { env: given }).options.env?.PYTHONIOENCODING,
  );
  expect(encodings).toEqual(['utf-8', 'cp1252']);
});

test.skipIf(!which.sync('pwsh', { nothrow: true }))('PowerShell writes UTF-8 with no byte order mark', () => {
  const [program, ...args] = forCapture(['pwsh', '-NoProfile', '-Command', "'größe'"], {}).argv;
  const printed = execFileSync(program, args, {
    env: { ...process.env, LC_ALL: 'en_US.ISO-8859-1' },
    windowsHide: true,
  });
  expect(printed.toString('latin1').trim()).toBe(Buffer.from('größe').toString('latin1'));
});
