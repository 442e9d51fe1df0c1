import { readFileSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { outputFile } from '../../../../electron/jobs/log/log-format';
import { BUILT_IN } from '../../../../electron/jobs/matchers/built-in';
import { matcherNames, parseProblems, resolveMatchers } from '../../../../electron/jobs/matchers/matchers';
import { Job } from '../../../../shared/job';
import { failedEnd, byteByByte, cutAt, findingsOf, folderWith, openRecorder, problemsOf } from '../record';

const TSC = ['a.ts(3,7): warning TS6133: unused', 'a.ts:3:7 warning TS6133 unused'];
const RUSTC = ['error[E0308]: mismatched\n  --> src/a.rs:3:18', 'src/a.rs:3:18 error E0308 mismatched'];
const MSBUILD = [
  '  2>A (x86).cs(3,7,3,9): error CS1002: ; expected',
  'A (x86).cs:3:7 error CS1002 ; expected',
];
const SAMPLES: Record<keyof typeof BUILT_IN, string[]> = {
  tsc: TSC,
  'tsc-watch': TSC,
  'tsgo-watch': TSC,
  'gulp-tsc': ['a.ts(3,7): 2322 bad type', 'a.ts:3:7 error 2322 bad type'],
  'eslint-stylish': [
    'a.js\n  3:7  warning  Use  const  prefer-const',
    'a.js:3:7 warning prefer-const Use  const',
  ],
  'eslint-compact': ['a.js: line 3, col 7, Error - No (x) here (no-x)', 'a.js:3:7 error no-x No (x) here'],
  jshint: ['a.js: line 1, col 10, Missing semicolon. (W033)', 'a.js:1:10 warning W033 Missing semicolon.'],
  'jshint-stylish': ['a.js\n  line 1  col 10  Missing semicolon.', 'a.js:1:10 error null Missing semicolon.'],
  go: ['# shop\nvet: ./a.go:3:7: undefined: x', 'a.go:3:7 error null undefined: x'],
  msCompile: MSBUILD,
  msbuild: ['a.cpp(3): fatal error C1083: no file', 'a.cpp:3:null error C1083 no file'],
  lessc: [
    'NameError: variable @x is undefined in a.less on line 1, column 13:',
    'a.less:1:13 error null NameError: variable @x is undefined',
  ],
  lessCompile: ['missing } in file a.less line no. 3', 'a.less:3:null error null missing }'],
  'node-sass': [
    '{\n  "status": 1,\n  "file": "a.scss",\n  "line": 3,\n  "column": 7,\n  "message": "no mixin",',
    'a.scss:3:7 error null no mixin',
  ],
  gcc: ['a.c:3:7: note: here\na.c:3: fatal error: x.h: missing', 'a.c:3:null error null x.h: missing'],
  rustc: RUSTC,
  'rustc-watch': RUSTC,
  'cargo-rustc': ['src/a.rs:3:9: warning: unused', 'src/a.rs:3:9 warning null unused'],
  esbuild: ['✘ [ERROR] Unexpected ";"\n\n    a.js:1:8:', 'a.js:1:8 error null Unexpected ";"'],
  'esbuild-watch': ['▲ [WARNING] Twice\n    a.js:1:8:', 'a.js:1:8 warning null Twice'],
  'node-trace': ['Error: no\n    at async f (a.js:3:7)\n    at b.js:1:1', 'a.js:3:7 error null Error: no'],
};

describe('built-in matchers', () => {
  test.each(Object.entries(SAMPLES))('$%s, plain and in colour with CRLF', (name, [output, problem]) => {
    expect(problemsOf(output, `$${name}`)).toEqual([problem]);
    const coloured = output.replace(/\w+/g, '\x1b[1;31m$&\x1b[m\x1b[K').replaceAll('\n', '\r\n');
    expect(problemsOf(`${coloured}\r\n`, `$${name}`)).toEqual([problem]);
  });

  test('find the same however the output is cut into reads', async () => {
    const bytes = Buffer.from(
      Object.values(SAMPLES)
        .map(([output]) => output)
        .join('\n\n'),
    );
    const setup = { workspace: folderWith(), matcher: Object.keys(SAMPLES) };
    const whole = await findingsOf([bytes], setup);
    expect(whole.problems.length).toBeGreaterThan(15);
    expect(await findingsOf(byteByByte(bytes), setup)).toEqual(whole);
    await fc.assert(
      fc.asyncProperty(
        fc.array(fc.nat()),
        async (places) => void expect(await findingsOf(cutAt(bytes, places), setup)).toEqual(whole),
      ),
      { seed: 1, numRuns: 25 },
    );
  });

  test('make of any output only what a job can hold', async () => {
    const pieces = Object.values(SAMPLES).flatMap(([output]) => output.split(/\b/));
    const piece = fc.constantFrom(...pieces, '\n', '\r', '\0', '9'.repeat(30), 'x'.repeat(9_000));
    const mutated = fc.tuple(fc.constantFrom(...Object.values(SAMPLES)), fc.nat(20), piece);
    const setup = { workspace: folderWith(), matcher: Object.keys(SAMPLES) };
    const Findings = Job.partial();
    await fc.assert(
      fc.asyncProperty(fc.array(mutated), async (samples) => {
        const lines = samples.map(([[output], at, text]) =>
          output.split(/\b/).toSpliced(at, 1, text).join(''),
        );
        Findings.parse(await findingsOf(lines.join('\n'), setup));
      }),
      { seed: 2, numRuns: 40 },
    );
  });

  test('a problem is listed once, and the first error survives a flood of warnings', async () => {
    const warnings = Array.from({ length: 5_000 }, (_, line) => `a.c:${line + 1}:1: warning: w\n`.repeat(2));
    const { problems, cause, causeLine } = await findingsOf(
      `${warnings.join('')}b.c:1:1: error: x\nb.c:2:1: error: y`,
      {
        matcher: ['$gcc', '$gcc'],
      },
    );
    expect(problems.map(({ line }) => line)).toEqual([...Array.from({ length: 99 }, (_, at) => at + 1), 1]);
    expect([cause, causeLine]).toEqual(['b.c:1 x', 10_000]);
  });
});

test('an error is found after a flood of one warning', async () => {
  const output = `${'a.c:1:1: warning: w\n'.repeat(50_000)}b.c:1:1: error: x`;
  expect((await findingsOf(output, { matcher: '$gcc' })).problems).toMatchObject([
    { logLine: 0 },
    { logLine: 50_000 },
  ]);
});

describe('inline matchers', () => {
  test('one pattern has the default groups, and the severity of its matcher', () => {
    const matcher = { severity: 'warning', pattern: { regexp: '^(\\S+)@(\\d+),(\\d+)' }, unknownKey: 1 };
    expect(problemsOf('a.x@3,7 odd', matcher)).toEqual(['a.x:3:7 warning null a.x@3,7']);
  });

  test('a loop takes each row, and ends at the first line that is none', () => {
    const pattern = [
      { regexp: '^In (.*)$', file: 1 },
      { regexp: '^ (\\w) (\\S+) (.*)$', severity: 1, location: 2, message: 3, loop: true },
    ];
    expect(
      problemsOf('In a\n E 1,2 one\n W 3 two\n\n E 4 stray\nIn b\n I 5,6,7,8 three', { pattern }),
    ).toEqual(['a:1:2 error null one', 'a:3:null warning null two', 'b:5:6 info null three']);
  });

  test('a problem can be about a whole file', () => {
    const pattern = { regexp: '^(\\S+) (is unsorted)', kind: 'file', message: '2' };
    expect(problemsOf('a.py is unsorted', { pattern })).toEqual(['a.py:1:null error null is unsorted']);
  });

  test.each([
    [{ base: '$tsc', fileLocation: ['relative', '${workspaceFolder}/web/'] }, 'web/a.ts'],
    [{ pattern: '$tsc', fileLocation: ['autoDetect', 'web'] }, 'web/a.ts'],
    [{ base: '$tsc', fileLocation: 'search' }, 'old/a.ts'],
    [
      { base: '$tsc', fileLocation: ['search', { include: '${workspaceFolder}', exclude: ['old'] }] },
      'web/a.ts',
    ],
  ])('%j finds %s', async (matcher, file) => {
    const workspace = folderWith({ 'old/a.ts': '', 'web/a.ts': '' });
    expect((await findingsOf(TSC[0], { matcher, workspace })).problems).toMatchObject([{ file }]);
  });

  test('a file is looked for from where the job ran up to the workspace, and stays absolute outside', async () => {
    const workspace = folderWith({ 'pkg/a.c': '', 'top.c': '' });
    const outside = path.resolve('/usr/include/x.h');
    const printed = ['a.c', 'top.c', '[build] top.c', path.join(workspace, 'gone.c'), outside];
    const output = printed.map((file) => `${file}:1:1: error: x\n`).join('');
    const { problems } = await findingsOf(output, {
      matcher: '$gcc',
      workspace,
      cwd: path.join(workspace, 'pkg'),
    });
    expect(problems.map(({ file }) => file)).toEqual(['pkg/a.c', 'top.c', 'gone.c', outside]);
  });

  test.each([
    ['$nope', 'Unknown problem matcher "$nope"'],
    ['$constructor', 'Unknown problem matcher'],
    [{ base: '$nope' }, 'Unknown problem matcher "$nope"'],
    [{ pattern: { regexp: '(' } }, 'number 1: pattern[0].regexp: Invalid regular expression'],
    [{ pattern: [{ regexp: 'a' }, { regexp: 'b' }] }, 'must give a "file"'],
    [{ pattern: { regexp: 'a', file: 'one' } }, 'pattern[0].file'],
    [{ base: '$tsc', fileLocation: 'nearby' }, 'fileLocation[0]'],
    [{}, 'needs a "pattern"'],
    [7, 'expected object'],
  ])('%j is a warning, and the other matchers work', (matcher, warning) => {
    expect(resolveMatchers([matcher, '$gcc'], folderWith())).toEqual({
      matchers: [BUILT_IN.gcc],
      warnings: [expect.stringContaining(warning)],
    });
  });

  test('no value makes reading throw', () => {
    const workspace = folderWith();
    const keys = fc.constantFrom('base', 'pattern', 'background', 'fileLocation', 'severity', 'watching');
    const inner = fc.dictionary(fc.constantFrom('regexp', 'file', 'endsPattern', 'loop'), fc.jsonValue());
    fc.assert(
      fc.property(fc.dictionary(keys, fc.oneof(inner, fc.jsonValue())), (value) => {
        const { matchers, warnings } = resolveMatchers(value, workspace);
        expect(matchers.length + warnings.length).toBeGreaterThan(0);
      }),
      { seed: 3 },
    );
  });

  test.each([0, 15, 16, 17, 200])(
    'a problem and its folder are found after %i other lines with a colon',
    (count) => {
      const steps = 'step: done\n'.repeat(count);
      const output = `${steps}make: Entering directory '/home/dev/shop/lib'\n${steps}a.c:1:2: error: x\n`;
      expect(problemsOf(output, '$gcc', { workspace: '/home/dev/shop' })).toEqual([
        'lib/a.c:1:2 error null x',
      ]);
    },
  );

  test('a runaway pattern is turned off with a note, and the other matchers go on', async () => {
    const { recorder, print, directory } = openRecorder({
      matcher: [{ owner: 'slow', pattern: { regexp: '^(a+)+:(\\d+)$' } }, '$gcc'],
    });
    print(`${'a'.repeat(60)}!\n`.repeat(1_000));
    print('a.c:1:1: error: x\n');
    expect((await failedEnd(recorder)).cause).toBe('a.c:1 x');
    expect(readFileSync(outputFile(directory), 'utf8').match(/"slow" was turned off/g)).toHaveLength(1);
  });

  test('one line on which a pattern runs away costs only that line', () => {
    const pattern = { regexp: '^(a+)+:(\\d+)$' };
    expect(problemsOf(`${'a'.repeat(60)}!\naa:3`, { pattern })).toEqual(['aa:3:null error null aa:3']);
  });
});

describe('.aide/matchers.json', () => {
  const lint = { owner: 'shop', pattern: { regexp: '^(\\S+)#(\\d+) (.*)', message: 3 } };
  const withFile = (content: string | Buffer) => folderWith({ '.aide/matchers.json': content });

  test.each([
    ['by name', JSON.stringify({ lint })],
    ['as a list', JSON.stringify([{ name: 'lint', ...lint }])],
    ['under "matchers"', JSON.stringify({ matchers: [{ name: '$lint', ...lint }] })],
    ['with comments in UTF-16', Buffer.from(`\ufeff// ours\r\n{"lint":${JSON.stringify(lint)},}`, 'utf16le')],
  ])('is read %s', (_, content) => {
    const workspace = withFile(content);
    expect(problemsOf('a#3 odd', '$lint', { workspace })).toEqual(['a:3:null error null odd']);
    expect(matcherNames(workspace)).toContainEqual({ name: 'lint', owner: 'shop' });
  });

  test('extends a built-in under its own name, and refuses a circle', () => {
    const workspace = withFile(
      JSON.stringify({
        tsc: { base: '$tsc', fileLocation: ['relative', 'web'] },
        a: { base: 'b' },
        b: { base: 'a' },
      }),
    );
    expect(problemsOf(TSC[0], '$tsc', { workspace })).toEqual([`web/${TSC[1]}`]);
    expect(resolveMatchers('$a', workspace).warnings).toEqual([expect.stringContaining('a → b → a')]);
  });

  test('when broken is reported with its place, and leaves the built-ins working', () => {
    expect(resolveMatchers('$gcc', withFile('{\n  "lint": ]'))).toEqual({
      matchers: [BUILT_IN.gcc],
      warnings: [expect.stringContaining('matchers.json:2:11')],
    });
  });
});

test('parsing a text counts what it leaves out, and refuses an unknown matcher', () => {
  const text = Array.from({ length: 1_500 }, (_, at) => `${at === 0 ? '../' : ''}a.c:${at}:1: error: x`).join(
    '\n',
  );
  const { problems, dropped } = parseProblems('$gcc', text, folderWith());
  expect([problems.length, dropped]).toEqual([999, 501]);
  expect(() => parseProblems('$nope', text, folderWith())).toThrow('Unknown problem matcher');
});

test.each([
  ['$ts-webpack', '[tsl] ERROR in src/a.ts(3,7)\n      TS2322: bad\n', 'src/a.ts:3:7 error TS2322 bad'],
  ['$ts-checker-webpack', 'ERROR in ./src/a.ts:3:7\nTS2322: bad\n', 'src/a.ts:3:7 error TS2322 bad'],
  ['$ts-checker-eslint-webpack', 'WARNING in src/a.ts:3:7\nno-var: bad\n', 'src/a.ts:3:7 warning no-var bad'],
  [
    '$python',
    '  File "a.py", line 3, in f\n    1/0\n    ~^~\nZeroDivisionError: bad\n',
    'a.py:3:null error null ZeroDivisionError: bad',
  ],
  [
    '$pester',
    '[-] adds 9ms (8ms|1ms)\n bad\n at 2 | Should -Be 3, a.Tests.ps1:3\n',
    'a.Tests.ps1:3:null error null adds\nbad',
  ],
])("an extension's matcher %s is built in", (matcher, output, problem) => {
  expect(problemsOf(output, matcher)).toEqual([problem]);
});
