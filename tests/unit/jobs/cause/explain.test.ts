import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Job } from '../../../../shared/job';
import { formatPlace } from '../../../../shared/places';
import { byteByByte, captured, failedEnd, findingsOf, folderWith, openRecorder } from '../record';

const NPM = {
  before: '\n> shop@1.0.0 build\n> node build.js\n\n',
  after: 'npm error Lifecycle script `build` failed with error:\nnpm error code 1\nnpm ERR! command failed\n',
};

test.each([
  ['cargo-build', 'src/main.rs:3 mismatched types: expected `i32`, found `&str`'],
  ['cargo-test', 'src/lib.rs:4 adds_tax: assertion `left == right` failed (left: 11, right: 12)'],
  [
    'jest',
    'cart.test.js:4 cart › adds tax: expect(received).toBe(expected) // Object.is equality (Expected: 12, Received: 11)',
  ],
  ['pytest', 'tests/test_cart.py:7 test_tax: assert (10 + 1) == 12'],
  ['pytest-short', 'cart.py:2 test_total: ZeroDivisionError: division by zero'],
  [
    'pytest-collect',
    "tests/test_a.py:1 ERROR collecting tests/test_a.py: ModuleNotFoundError: No module named 'nope'",
  ],
  ['esbuild', 'a.js:1 Unexpected ";"'],
  ['npm-missing', 'Missing script: "nope"'],
])('what %s printed', async (name, cause) => {
  const output = captured(name) + NPM.after;
  expect((await findingsOf(output)).cause).toBe(cause);
  expect((await findingsOf(byteByByte(output))).cause).toBe(cause);
});

test.each([
  ['', 'Lifecycle script `build` failed with error'],
  ['building\nthe disk is full\n', 'the disk is full'],
  ['sh: 1: tsc: not found\ncleaning up\n', 'sh: 1: tsc: not found'],
  ['error: first\nerror: second\n2 failed\n', 'error: first'],
  ['CSC : error CS5001: no Main\nBuild FAILED.\n', 'CSC : error CS5001: no Main'],
  ['3 checks failed\n0 errors\nerrors: 0\ndone\n-----\n', '3 checks failed'],
  ['oops\nmake: *** [Makefile:2: all] Error 1\n ELIFECYCLE  Command failed.\n', 'oops'],
  [
    "make: *** No rule to make target 'x'.  Stop.\n",
    "make: *** No rule to make target 'x'.  Stop.".replace('  ', ' '),
  ],
  ['error TS5058: no path\nFound 1 error.\n', 'error TS5058: no path'],
  [
    "a.c:(.text+0x5): undefined reference to `f'\ncollect2: error: ld returned 1\n",
    "a.c:(.text+0x5): undefined reference to `f'",
  ],
  ['FAILED t/a.py::test_x - assert 1 == 2\n1 failed in 1s\n', 't/a.py::test_x: assert 1 == 2'],
  ['--- FAIL: TestTax (0.00s)\n    a_test.go:9: got 11\nFAIL\n', 'a_test.go:9 TestTax: got 11'],
  [
    'Traceback (most recent call last):\n  File "a.py", line 9, in <module>\n    f()\n  File "b.py", line 2, in f\n    g()\nKeyError: 1\n',
    'b.py:2 KeyError: 1',
  ],
  [
    '  File "a.py", line 1\n    def f(:\n          ^\nSyntaxError: invalid syntax\n',
    'a.py:1 SyntaxError: invalid syntax',
  ],
  [
    "a.js:2\nlet a = ;\n        ^\n\nSyntaxError: Unexpected token ';'\n    at wrapSafe (node:internal/x:1:1)\n",
    "a.js:2 SyntaxError: Unexpected token ';'",
  ],
  [
    'a.js:1\nthrow "gave up"\n^\ngave up\n(Use `node --trace-uncaught ...` to show where)\n\nNode.js v20.1.0\n',
    'gave up',
  ],
  [
    ['a', 'b']
      .map(
        (name) =>
          `FAIL: test_${name} (t.T)\n-----\nTraceback (most recent call last):\n  File "${name}.py", line 3, in f\n    g()\nAssertionError: ${name}\n\n`,
      )
      .join(''),
    'a.py:3 test_a: AssertionError: a',
  ],
  [
    "=== ERRORS ===\n___ ERROR at setup of test_a ___\n  def test_a(db):\nE       fixture 'db' not found\n\nt.py:1\n",
    "t.py:1 ERROR at setup of test_a: fixture 'db' not found",
  ],
  ['10%\r50%\r\x1b[31mgave up\x1b[0m', 'gave up'],
])("%j among npm's boilerplate tells %j", async (output, cause) => {
  expect((await findingsOf(`${NPM.before}${output}\n${NPM.after}`)).cause).toBe(cause);
});

test.each([undefined, '$gcc'])(
  "npm's echo of a script is no problem, with the matcher %s",
  async (matcher) => {
    const error = 'src/a.ts:3:1: error: boom';
    expect(await findingsOf(`> echo '${error}'; exit 2\n\n${error}\n`, { matcher })).toMatchObject({
      cause: 'src/a.ts:3 boom',
      problems: [{ file: 'src/a.ts' }],
    });
  },
);

test('an error in the middle of a long log is found, with its line', async () => {
  const noise = 'compiling something\n'.repeat(50_000);
  expect(await findingsOf(`${noise}a.c:3:1: error: x\n${noise}`)).toMatchObject({
    cause: 'a.c:3 x',
    causeLine: 50_000,
  });
});

test("a test's failure is the cause when the task's matcher found only warnings", async () => {
  const output = captured('cargo-test');
  const { problems, cause } = await findingsOf(output, { matcher: '$rustc' });
  expect(problems.map(({ severity }) => severity)).toEqual(['warning', 'error']);
  expect(cause).toContain('src/lib.rs:4');
});

test('a job that passed has no cause, and no problems but those of its matchers', () => {
  const { recorder, print } = openRecorder();
  print('a.c:3:1: error: expected by the test\n');
  expect(recorder.close()).toEqual([]);
});

const SHOP = { workspace: '/home/dev/shop' };

test.each([
  ['ansible', /^a\.yml:6 .*Could not find or access 'logo.svg'/],
  ['bandit', /^a\.py:2 .*insecure function/],
  ['cmake-link', /cannot find -lpaylite/],
  ['exunit', /^a\.exs:5 test counts quantity .*left: 2, right: 6/],
  ['ocaml', /^a\.ml:2 .*has type "int"/],
  ['php-throw', /^a\.php:3 .*RuntimeException: no card/],
  ['run-p', /^a\.js:1 Error: Cannot find module '.\/nope'$/],
  ['valgrind', /^a\.c:3 Invalid read of size 4$/],
  ['asan', /^a\.c:3 .*AddressSanitizer: heap-use-after-free/],
  ['ava', /^test\.js:4 .*counts quantity/],
  ['biome', /^a\.js:2 This is an unexpected use of the debugger statement/],
  ['cargo-dependency', /failed to get `pay`.* caused by No such file or directory/],
  ['cargo-manifest', /^Cargo\.toml:3 invalid float/],
  ['concurrently', /^a\.js:2 TypeError: Cannot read properties of undefined/],
  ['cxx-template', /^a\.cpp:5 no match for ‘operator<’/],
  ['git-merge', /^CONFLICT \(content\): Merge conflict in a$/],
  ['go-panic', /^a_test\.go:5 TestTotal: panic: assignment to entry in nil map/],
  ['go-plain', /^a_test\.go:7 TestTotal\/three: total = 2, want 6$/],
  ['go-task', /^cp: cannot stat 'logo.svg'/],
  ['go-verbose', /^a_test\.go:7 TestTotal\/three: total = 2, want 6$/],
  ['gradle-task', /^the signing key is not set$/],
  ['bun', /^cart\.test\.js:5 cart > adds the tax: .*\(Expected: 11, Received: 12\)$/],
  ['jasmine', /^a\.spec\.js:3 cart counts quantity: Expected 2 to be 6/],
  ['ld', /undefined reference to `pay'$/],
  ['less', /^a\.less:2 NameError: variable @brand is undefined/],
  ['meson', /^meson\.build:2 Dependency "paylite" not found/],
  ['meson-test', /a:totals FAIL/],
  ['node-tap', /^a\.test\.js:3 counts quantity: 2 == 6/],
  ['perl-die', /^a\.pl:2 the price list is empty/],
  ['pip', /Could not find a version that satisfies the requirement paylite/],
  ['pnpm-frozen', /pnpm-lock.yaml is absent$/],
  ['pylint', /^a\.py:3 E0602: Undefined variable 'total'/],
  ['pyright', /^a\.py:2 Type .* is not assignable to return type "int"$/],
  ['python-chain', /^a\.py:9 RuntimeError: the config has no port, caused by KeyError: 'port'$/],
  ['rake', /^Rakefile:2 no database$/],
  ['ruby-raise', /^a\.rb:2 key not found: :card/],
  ['sphinx', /^index\.rst:4 undefined label: 'nope'/],
  ['stylelint', /^a\.css:2 Invalid hex color "#ff"$/],
  ['taplo', /^a\.toml:2 conflicting keys: duplicate key$/],
  ['tcl', /^a\.tcl:2 can't read "price": no such variable$/],
  ['tofu', /^main\.tf:2 Reference to undeclared input variable$/],
  ['uvu', /^test\/a\.js:3 "counts quantity": Expected values to be strictly equal/],
  ['webpack', /^src\/index\.js:2 Module not found: Error: Can't resolve '.\/nope.js'/],
  ['webpack-syntax', /^src\/index\.js:2 Module parse failed: Unexpected token/],
  ['python-group', /^g\.py:3 ValueError: bad price$/],
  ['python-segfault', /^s\.py:4 Fatal Python error: Segmentation fault$/],
  ['cxx-throw', /std::out_of_range.*vector::_M_range_check/],
  ['git-rebase', /^CONFLICT \(content\): Merge conflict in f$/],
  ['tar', /^gzip: stdin: not in gzip format$/],
  ['test-unit', /^tu\.rb:4 test_sum\(T\): <3> expected but was <2>$/],
  ['ruby-yaml', /^\(c\.yml\): mapping values are not allowed/],
  ['dart-analyze', /^a\.dart:3 A value of type 'String' can't be assigned/],
  ['dart-analyze-terminal', /^a\.dart:3 A value of type 'String' can't be assigned/],
  ['dart-compile', /^a\.dart:3 A value of type 'String' can't be assigned/],
  ['dart-throw', /^a\.dart:2 Bad state: no card$/],
  ['deno-test', /^a_test\.ts:3 counts quantity: .*2 is not 6$/],
  ['dotnet-build', /^Program\.cs:2 The name 'total' does not exist in the current context$/],
  ['dotnet-inner', /^Program\.cs:1 .*bad config, caused by System\.FormatException/],
  ['busted', /^a_spec\.lua:3 Expected objects to be equal/],
  ['catch2', /^c\.cc:5 counts quantity: REQUIRE\( total == 6 \)/],
  ['clojure', /^a\.clj:3 counts-quantity: expected: \(= 6 2\)/],
  ['common-test', /^a_SUITE:counts: Reason: \{badmatch,2\}$/],
  ['ctest', /^totals: expected 6, got 2$/],
  ['doctest', /^cart\.py:3 cart\.total: Expected: 6 Got: 2$/],
  ['doctest-throw', /^cart2\.py:6 cart2\.total: KeyError: 'price'$/],
  ['ert', /^counts-quantity: \(should \(= \(\+ 1 1\) 6\)\) :form \(= 2 6\)/],
  ['ginkgo', /^gk\/a_test\.go:6 counts quantity: Expected <int>: 2 to equal <int>: 6$/],
  ['ginkgo-panic', /^gk2\/a_test\.go:10 .*assignment to entry in nil map$/],
  ['googletest', /^g\.cc:4 Cart\.CountsQuantity: Expected equality of these values: 2 and 6$/],
  ['hunit', /^a\.hs:3 0:counts quantity: expected: 6 \(but got: 2\)$/],
  ['unittest', /^test_cart\.py:5 test_counts_quantity: AssertionError: 2 != 6$/],
  ['eunit', /^a\.erl:3 a: total_test: .*assertEqual/],
  ['ghc', /^a\.hs:2 Variable not in scope: total/],
  ['git-check', /^README:2: trailing whitespace/],
  ['julia-test', /^a\.jl:3 cart: .*Evaluated: 2 == 6/],
  ['julia-throw', /^a\.jl:2 .*KeyError: key "card" not found$/],
  ['kotlinc', /^a\.kt:3 unresolved reference 'total'/],
  ['nim-assert', /^a\.nim:2 .*no card/],
  ['node-aggregate', /^a\.js:1 AggregateError: All promises were rejected, caused by Error: db is down$/],
  ['node-cause', /^a\.js:2 Error: bad config, caused by SyntaxError/],
  ['perl-croak', /^a\.pl:2 no card/],
  ['ruby-syntax', /^a\.rb:3 .*expected a `\]` to close the array$/],
  ['shellcheck', /^a\.sh:3 .*Couldn't parse this test expression/],
  ['testthat', /^test-a\.R:2 counts quantity: Expected 2 to equal 6/],
  ['zig-test', /^a\.zig:3 counts quantity: expected 6, found 2$/],
  ['zig', /^a\.zig:2 type 'u8' cannot represent integer value '300'$/],
  ['ginkgo2-verbose', /^cart_test\.go:18 cart counts quantity: Expected <int>: 2 to equal <int>: 6$/],
  ['ginkgo2-setup', /^cart_test\.go:16 cart when saved loads: Test Panicked no database$/],
  ['maven-junit4', /^CartTest\.java:8 countsQuantity\(shop\.CartTest\): .*expected:<6> but was:<2>$/],
  ['maven-release', /^Failed to execute goal .*invalid target release: 21$/],
  [
    'escript-throw',
    /^b\.escript:6 escript: exception error: .* arithmetic expression \(called as 6 div 0\)$/,
  ],
  [
    'escript-badarg',
    /^e\.escript:4 .*bad argument \(called as list_to_integer\("x"\), argument 1: not a textual .*\)$/,
  ],
  ['escript-match', /^escript: exception error: no match of right hand side value \{error,enoent\}$/],
  ['dart-assert', /^bin\/a\.dart:3 Failed assertion: .*the total is wrong$/],
  ['dart-format-syntax', /^lib\/cart\.dart:2 Could not format .*Expected an identifier\.$/],
  ['deno-fmt-backtrace', /^tax\.ts:1 is not formatted$/],
  ['deno-fmt-crlf', /^ok\.ts is not formatted$/],
  ['dotnet-format', /^Program\.cs:1 Fix whitespace formatting\. Insert '\\s'\.$/],
  [
    'dotnet-throw',
    /^Program\.cs:2 System\.Collections\.Generic\.KeyNotFoundException: The given key 'tea' .*$/,
  ],
])('%s is explained, also behind the prefixes of CI and Docker', async (name, cause) => {
  for (const prefix of ['', 'build\tRun it\t2026-03-01T10:00:00.1234567Z ', '#12 0.149 ']) {
    const output = captured(name).replace(/^(?=[^])/gm, prefix);
    expect((await findingsOf(output, SHOP)).cause).toMatch(cause);
  }
});

test.each(['jest-eight', 'vitest-eight', 'pytest-eight'])('%s lists all its failed tests', async (name) => {
  const { problems, errorCount } = await findingsOf(captured(name), SHOP);
  expect(new Set(problems.map(({ message }) => /rounds\W\d/.exec(message)?.[0])).size).toBe(8);
  expect([problems.length, errorCount]).toEqual([8, 8]);
});

test.each([
  [
    'googletest-many',
    [
      'g.cc:5 Cart.CountsQuantity: Expected equality of these values: total(2, 3) (Which is: 2) and 6',
      'g.cc:6 Cart.HasName: Expected equality of these values: name (Which is: "cart") and wanted (Which is: "basket")',
      'g.cc:7 Cart.IsFree: Value of: total(2, 3) == 0 (Actual: false, Expected: true)',
      'g.cc:8 Cart.IsCheap: Expected: (total(2, 3)) < (1), actual: 2 vs 1',
      'Cart.Pays: C++ exception with description "no card" thrown in the test body.',
      "g.cc:10 Cart.Lists: Value of: std::vector<int>({1, 2}) (Expected: has 2 elements where, Actual: { 1, 2 }, whose element #1 doesn't match)",
      'g.cc:11 Cart.Rounds: Expected equality of these values: 7 and total(2, 3) (Which is: 2)',
    ],
  ],
  [
    'ginkgo2',
    [
      'cart_test.go:18 cart counts quantity: Expected <int>: 2 to equal <int>: 6',
      'cart_test.go:23 cart with no card pays: Test Panicked assignment to entry in nil map',
      'cart_test.go:26 cart with no card saves: Unexpected error: the disk is full',
      'cart_test.go:30 cart has a name: Expected <string>: cart to equal <string>: basket',
    ],
  ],
  [
    'maven-junit5',
    [
      'CartTest.java:10 isFree: org.opentest4j.AssertionFailedError: expected: <true> but was: <false>',
      'CartTest.java:8 countsQuantity: org.opentest4j.AssertionFailedError: expected: <6> but was: <2>',
      'CartTest.java:11 readsThePort: java.lang.IllegalStateException: bad config, caused by java.lang.NumberFormatException: For input string: "x"',
      'CartTest.java:9 splitsTheBill: java.lang.ArithmeticException: / by zero',
    ],
  ],
  [
    'maven-compile',
    [
      'src/main/java/shop/Cart.java:4:64 cannot find symbol (symbol: variable count)',
      'src/main/java/shop/Cart.java:5:54 incompatible types: java.lang.String cannot be converted to int',
    ],
  ],
  [
    'scalac',
    [
      'Cart.scala:2 not found: value rate',
      'Cart.scala:3 type mismatch (found : String("none"), required: Int)',
    ],
  ],
  ['dart-format', ['lib/cart.dart is not formatted', 'lib/tax.dart is not formatted']],
  ['deno-fmt', ['tax.ts:1 is not formatted', 'cart.ts:3 is not formatted']],
  [
    'vim',
    [
      'Test_counts_quantity(): Expected 6 but got 2',
      'Test_pays(): Caught exception in Test_pays(): Vim(call):E117: Unknown function: Pay @ command line..script /home/dev/shop/runtest.vim[569]..function RunTheTest[52]..Test_pays, line 1',
    ],
  ],
])('each failure in %s is listed with its place and its own message', async (name, listed) => {
  const { problems, errorCount = 1 } = await findingsOf(captured(name), SHOP);
  expect(problems.map((each) => `${formatPlace(each)} ${each.message}`.trim())).toEqual(listed);
  expect(errorCount).toBe(listed.length);
});

test('errors past the limit of the list are still counted', async () => {
  const output = Array.from({ length: 450 }, (_, line) => `a.c:${line + 1}:1: error: bad\n`).join('');
  const { problems, errorCount, cause } = await findingsOf(output);
  expect([problems.length, errorCount, cause]).toEqual([100, 450, 'a.c:1 bad']);
});

test.each([
  ['a.c:1 bad', (at: number) => `a.c:${at}:1: error: bad\n    1 | x\n`],
  ['a.c:1 bad', (at: number) => `[build] a.c:${at}:1: error: bad\n`],
  ['a.ts:1 bad', (at: number) => `a.ts(${at},1): error TS1: bad\n`.repeat(at > 200 ? 2 : 1)],
  [
    'f1.js:1 bad',
    (at: number) => `${at % 10 === 1 ? `\nf${at}.js\n` : ''}  ${at % 10 || 10}:1  error  bad  rule\n`,
  ],
])('the first of thousands of errors is the cause, %s, and each counts once', async (first, errorAt) => {
  const output = Array.from({ length: 2_000 }, (_, at) => errorAt(at + 1)).join('');
  const { errorCount, cause } = await findingsOf(output);
  expect(cause).toBe(first);
  expect(errorCount).toBe(2_000);
});

test.each([
  '/bin/sh: 1: compile: not found',
  '/bin/sh: 1: ./a.sh: Permission denied',
  '/usr/bin/bash: line 1: compile: command not found',
  '/bin/zsh:1: command not found: compile',
])('a shell is no place: %s', async (cause) => {
  expect(await findingsOf(`${cause}\nmake: *** [Makefile:2: all] Error 127\n`)).toMatchObject({
    cause,
    problems: [],
  });
});

test("a shell's script is a place", async () => {
  expect((await findingsOf('bin/make.sh: 2: compile: not found\n')).cause).toBe(
    'bin/make.sh:2 compile: not found',
  );
});

test.each([
  ['make-subfolder', '$gcc', 'lib/util.c'],
  ['npm-workspaces', '$tsc', 'packages/web/src/index.ts'],
  ['pnpm-recursive', '$tsc', 'packages/web/src/index.ts'],
  ['turbo', '$tsc', 'packages/web/src/index.ts'],
])('the folder that %s implies is part of the path, with and without %s', async (name, own, file) => {
  const workspace = folderWith({
    'package.json': '{"name": "shop"}',
    'packages/api/package.json': '{"name": "@shop/api"}',
    'packages/api/src/index.ts': '',
    'packages/web/package.json': '{"name": "@shop/web"}',
    'src/index.ts': '',
    [file]: '',
  });
  const output = captured(name).replaceAll(SHOP.workspace, workspace);
  for (const matcher of [undefined, own])
    expect((await findingsOf(output, { workspace, matcher })).problems).toMatchObject([{ file }]);
});

test("a frame in a Dart package is placed in the package's lib folder", async () => {
  const workspace = folderWith({ 'lib/cart.dart': '' });
  const { cause } = await findingsOf(captured('dart-package'), { workspace });
  expect(cause).toMatch(/^lib\/cart\.dart:2 .*Bad state: No element$/);
});

test.each([undefined, '$gcc'])(
  'a compiler that speaks German is understood, with the matcher %s',
  async (matcher) => {
    const workspace = folderWith({ 'lib/main.c': '', 'top.c': '' });
    const output = [
      `make[1]: Verzeichnis „${workspace}/lib“ wird betreten`,
      'main.c:3:5: Fehler: »zahl« nicht deklariert',
      `make[1]: Verzeichnis „${workspace}/lib“ wird verlassen`,
      'top.c:1:1: Fehler: unbekannter Typname',
    ];
    expect((await findingsOf(output.join('\n'), { workspace, matcher })).problems).toMatchObject([
      { file: 'lib/main.c', line: 3, severity: 'error', message: '»zahl« nicht deklariert' },
      { file: 'top.c' },
    ]);
  },
);

test("a compiler's error that the build outlived gives way to what ended it", async () => {
  const output = `probe.c:1:1: error: unknown type\n${'compiling a file\n'.repeat(2_000)}error: the disk is full\n`;
  expect((await findingsOf(output)).cause).toBe('error: the disk is full');
});

test("a program's own list of what failed outranks what it logged", async () => {
  const output = 'cannot reach the mirror, skipping\nIssues:\n  1. a.md links to b.md\nWrote report.json\n';
  expect((await findingsOf(output)).cause).toBe('Issues: 1. a.md links to b.md');
});

test('a file that a formatter mended is not why a later step failed', async () => {
  const output = `${captured('dart-format')}the upload failed on its way\n`;
  expect((await findingsOf(output, SHOP)).cause).toBe('the upload failed on its way');
});

test('what a test logged before it passed is not the cause', async () => {
  const output = 'Error: no coupon\n  ✓ works without a coupon\nthe coverage is too low\n';
  expect((await findingsOf(output)).cause).toBe('the coverage is too low');
});

test.each([
  [{ exitCode: null, signal: 'SIGKILL' }, 'linking\n', 'Ended by SIGKILL: linking'],
  [{ exitCode: 139 }, '', 'Ended by SIGSEGV'],
  [{ exitCode: 134 }, "a: a.c:3: main: Assertion `n' failed.\n", "a.c:3 main: Assertion `n' failed."],
])('a crash with %j after %j', async (exit, output, cause) => {
  const { recorder, print } = openRecorder();
  print(output);
  expect((await failedEnd(recorder, exit)).cause).toBe(cause);
});

test('any mix of real lines gives what a job can hold', async () => {
  const lines = ['jest-eight', 'go-verbose', 'node-tap', 'python-chain', 'turbo', 'biome'].flatMap((name) =>
    captured(name).split('\n'),
  );
  const line = fc.constantFrom(
    ...lines,
    'a/'.repeat(5_000),
    `a.c:${'9'.repeat(30)}: error: x`,
    ' '.repeat(9_000),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(line, { maxLength: 80, size: 'max' }), async (mixed) => {
      Job.partial().parse(await findingsOf(mixed.join('\n')));
    }),
    { seed: 3, numRuns: 40 },
  );
});

const printing = (lines: number) =>
  captured('cargo-printing').replace('step 0 is done\n', '$&'.repeat(lines));

test.each([
  ['58 lines', printing(58)],
  ['298 lines', printing(298)],
  ['1,000 lines', printing(1_000)],
  ['with --nocapture', captured('cargo-nocapture')],
  ['so in one thread', captured('cargo-one-thread')],
])('the panic of a Rust test that printed %s is its one failure', async (_, output) => {
  const { cause, problems, errorCount } = await findingsOf(output);
  expect(cause).toMatch(/^src\/lib\.rs:4 (adds: )?assertion `left == right` failed \(left: 2, right: 3\)$/);
  expect([problems.length, errorCount]).toEqual([1, undefined]);
});

test("Perl's failed tests count once, though it tells each in two ways", async () => {
  const { cause, problems, errorCount } = await findingsOf(captured('perl-test-more'));
  expect([cause, errorCount]).toEqual(["b.t:3 two: got: '2' (expected: '3')", 2]);
  expect(problems.map(({ line }) => line)).toEqual([3, 4]);
});
