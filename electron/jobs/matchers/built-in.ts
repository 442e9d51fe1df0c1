import type { Background, Matcher, Pattern } from './matcher';
import { ERROR_WORDS, WARNING_WORDS } from './severity';

type Format = Pick<Matcher, 'owner' | 'forms' | 'errorClue' | 'mark'> & { clue: RegExp };

const lines = (...regexps: RegExp[]): Pattern[] => regexps.map((regexp) => ({ regexp }));
const listUnderFile = (row: RegExp): Pattern[] => [
  { regexp: /^(?<file>\S.*)$/ },
  { regexp: row, loop: true },
];
const cycle = (begins: RegExp, ends: RegExp): Background => ({ activeOnStart: true, begins, ends });

// src/a.ts(3,7): error TS2322: text, or with --pretty src/a.ts:3:7 - error TS2322: text
const tsc: Format = {
  owner: 'typescript',
  clue: / TS\d+ ?:/,
  errorClue: /error TS\d/,
  mark: ':',
  forms: [
    lines(
      /^(?<file>\S.*?)[(:](?<location>\d+(?:[,:]\d+){0,3})(?:\):| -) +(?<severity>error|warning|info) (?<code>TS\d+) ?: *(?<message>.*)$/,
    ),
  ],
};

// src/a.ts(3,7): 2322 text
const gulpTsc: Format = {
  owner: 'typescript',
  clue: /\d\): /,
  forms: [
    lines(/^(?<file>\S.*?)\((?<location>\d+(?:,\d+){0,3})\): +(?<code>\d+) +(?<message>.*)$/),
    ...tsc.forms,
  ],
};

/** The colon comes first and looks back at its word, since the engine skips quickly only to a literal. */
const gccClue = (words: string): RegExp =>
  new RegExp(String.raw`[:：](?<=\d:? +(?:fatal |schwerwiegender )?(?:${words})(?: fatale?)?\s?[:：])`);

// a.c:3:7: warning: text, as gcc and clang print it
const gcc: Format = {
  owner: 'gcc',
  clue: gccClue(`${ERROR_WORDS}|${WARNING_WORDS}`),
  errorClue: gccClue(ERROR_WORDS),
  mark: ':',
  forms: [
    lines(
      new RegExp(
        String.raw`^(?<file>\S.*?):(?<line>\d+):(?:(?<column>\d+):?)? +(?:fatal |schwerwiegender )?(?<severity>${ERROR_WORDS}|${WARNING_WORDS})(?: fatale?)?\s?(?:: +|：)(?<message>.*)$`,
      ),
    ),
  ],
};

// error[E0308]: text, and below it --> src/main.rs:3:7; or both in a line with --message-format short
const rustc: Format = {
  owner: 'rustc',
  clue: /--> |\.rs:/,
  forms: [
    lines(
      /^(?<severity>error|warning)(?:\[(?<code>\w+)\])?: (?<message>.*)$/,
      /^ *--> (?<file>.+?):(?<line>\d+):(?<column>\d+)$/,
    ),
    lines(
      /^(?<file>\S.*?\.rs):(?<line>\d+):(?<column>\d+): (?<severity>error|warning)(?:\[(?<code>\w+)\])?: (?<message>.*)$/,
    ),
  ],
};

// A file's name, and below it rows of 3:7  error  text  rule
const eslintStylish: Format = {
  owner: 'eslint',
  clue: / {2}(?:error|warning|info) /,
  forms: [
    listUnderFile(
      /^ +(?<line>\d+):(?<column>\d+) +(?<severity>error|warning|info) +(?<message>\S(?:.*?\S)??)(?: {2,}(?<code>[\w@/-]+))? *$/,
    ),
  ],
};

// a.js: line 3, col 7, Error - text (rule)
const eslintCompact: Format = {
  owner: 'eslint',
  clue: /, col \d/,
  errorClue: /, Error - /,
  forms: [
    lines(
      /^(?<file>.+?): line (?<line>\d+), col (?<column>\d+), (?<severity>Error|Warning|Info) - (?<message>.+?)(?: \((?<code>[\w@/-]+)\))?$/,
    ),
  ],
};

// a.js: line 3, col 7, text (W033)
const jshint: Format = {
  owner: 'jshint',
  clue: /, col \d/,
  forms: [
    lines(
      /^(?<file>.+?): line (?<line>\d+), col (?<column>\d+), (?<message>.+?)(?: \((?<code>(?<severity>[EWI])\d+)\))?$/,
    ),
  ],
};

// A file's name, and below it rows of line 3  col 7  text (W033)
const jshintStylish: Format = {
  owner: 'jshint',
  clue: / col +\d/,
  forms: [
    listUnderFile(
      /^ +line +(?<line>\d+) +col +(?<column>\d+) +(?<message>\S(?:.*?\S)??)(?: +\((?<code>(?<severity>[EWI])\d+)\))? *$/,
    ),
  ],
};

// ./main.go:3:7: text, perhaps after the name of the tool
const go: Format = {
  owner: 'go',
  clue: /\.go:\d/,
  forms: [
    lines(
      /^\s*(?:\w+: )?(?<file>(?:[A-Za-z]:)?[^:\s][^:]*\.go):(?<line>\d+)(?::(?<column>\d+))?: (?<message>.*)$/,
    ),
  ],
};

// MSBuild's canonical form, 1>a.cs(3,7): error CS1002: text [a.csproj]
const msCompile: Format = {
  owner: 'msCompile',
  clue: /(?:error|warning|info) \w*\d ?:|\) ?: (?:error|warning) ?:/,
  errorClue: /error/,
  forms: [
    lines(
      /^\s*(?:\d+(?::\d+)?>)?(?<file>\S.*?)\((?<location>\d+(?:[,-]\d+){0,3})\) ?: (?:\w+ )?(?<severity>error|warning|info)(?: (?<code>\w*\d))? ?: *(?<message>.*)$/,
    ),
  ],
};

// ParseError: text in /a.less on line 3, column 7:
const lessc: Format = {
  owner: 'lessc',
  clue: / on line \d/,
  forms: [lines(/^(?<message>.+) in (?<file>.+?) on line (?<line>\d+), column (?<column>\d+)/)],
};

// text in file /a.less line no. 3
const lessCompile: Format = {
  owner: 'lessCompile',
  clue: / line no\. \d/,
  forms: [lines(/^\s*(?<message>\S.*?) in file (?<file>.+?) line no\. (?<line>\d+)/)],
};

// A JSON object, a key to a line
const nodeSass: Format = {
  owner: 'node-sass',
  clue: /"message": /,
  forms: [
    lines(
      /^\s*"file": "(?<file>.*)",$/,
      /^\s*"line": (?<line>\d+),$/,
      /^\s*"column": (?<column>\d+),$/,
      /^\s*"message": "(?<message>.*)",?$/,
    ),
  ],
};

// ✘ [ERROR] text, and below it src/a.ts:3:7: with or without an empty line between
const esbuildMessage = /^\S \[(?<severity>ERROR|WARNING)\] (?<message>.+)$/;
const esbuildPlace = /^ {4}(?<file>\S.*?):(?<line>\d+):(?<column>\d+):$/;
const esbuild: Format = {
  owner: 'esbuild',
  clue: /:\d+:\d+:[\r\n]/,
  forms: [lines(esbuildMessage, esbuildPlace), lines(esbuildMessage, /^$/, esbuildPlace)],
};

// TypeError: text, and below it the first frame of its stack
const nodeTrace: Format = {
  owner: 'node',
  clue: / at /,
  forms: [
    lines(
      /^(?:Uncaught )?(?<message>\w*(?:Error|Exception)\b.*)$/,
      /^\s+at (?:async )?(?:[^(]* \()?(?<file>(?!node:)[^(].*?):(?<line>\d+):(?<column>\d+)\)?(?: \{)?$/,
    ),
  ],
};

// [tsl] ERROR in /a.ts(3,7), and below it TS2322: text
const tsLoader: Format = {
  owner: 'typescript',
  clue: /TS\d+: /,
  forms: [
    lines(
      /\[tsl\] (?<severity>ERROR|WARNING) in (?<file>.+?)\((?<location>\d+,\d+)\)$/,
      /^\s*(?<code>TS\d+): (?<message>.*)$/,
    ),
  ],
};

// ERROR in src/a.ts:3:7, and below it the code or the rule and the text
const forkedChecker = (owner: string, code: string): Format => ({
  owner,
  clue: /: /,
  forms: [
    lines(
      /^(?<severity>ERROR|WARNING) in (?<file>.+?)[: ](?<line>\d+):(?<column>\d+)(?:-\d+)?$/,
      new RegExp(String.raw`^\s*(?<code>${code}): (?<message>.*)$`),
    ),
  ],
});
const tsChecker = forkedChecker('typescript', String.raw`TS\d+`);
const eslintChecker = forkedChecker('eslint', String.raw`(?!TS\d)[\w@/-]+`);
const webpackCycle = cycle(
  /[Cc]ompiling|[Cc]ompilation .*starting|^assets? /,
  /[Cc]ompiled (?:successfully|with)|[Cc]ompilation .*finished/,
);

// A frame, its source line, and below them the exception
const pythonFrame = /^\s*File "(?<file>[^"]+)", line (?<line>\d+)/;
const pythonException = /^(?<message>[\w.]+(?:Error|Exception)\b.*)$/;
const python: Format = {
  owner: 'python',
  clue: /Error|Exception/,
  forms: [
    lines(pythonFrame, /^ {4}/, pythonException),
    lines(pythonFrame, /^ {4}/, /^ +[~^]+$/, pythonException),
  ],
};

// [-] name 12ms, below it the message, and below that: at <ScriptBlock>, a.Tests.ps1:3
const pester: Format = {
  owner: 'pester',
  clue: /\.ps1/,
  forms: [
    lines(
      /^\s*\[-\] (?<message>.*?) [\d.]+m?s\b/,
      /^\s*(?<message>\S.*)$/,
      /^\s*at .*, (?<file>.+?\.ps1):(?: line )?(?<line>\d+)$/,
    ),
  ],
};

// The time in front of each line is left out, as it differs by locale.
const tscCycle = cycle(/Starting (?:incremental )?compilation/, /Watching for file changes/);

const DEFINITIONS = {
  tsc,
  'tsc-watch': { ...tsc, background: tscCycle },
  'tsgo-watch': {
    ...tsc,
    background: cycle(
      new RegExp(`^build starting at |${tscCycle.begins.source}`),
      new RegExp(`^build finished in |${tscCycle.ends.source}`),
    ),
  },
  'gulp-tsc': gulpTsc,
  'eslint-stylish': eslintStylish,
  'eslint-compact': eslintCompact,
  jshint,
  'jshint-stylish': jshintStylish,
  go,
  msCompile,
  lessc,
  lessCompile,
  'node-sass': nodeSass,
  gcc,
  rustc,
  'rustc-watch': { ...rustc, background: cycle(/^\[Running\b/, /^\[Finished running\b/) },
  esbuild,
  'esbuild-watch': { ...esbuild, background: cycle(/\[watch\] build started/, /\[watch\] build finished/) },
  'ts-webpack': tsLoader,
  'ts-webpack-watch': { ...tsLoader, background: webpackCycle },
  'ts-checker-webpack': tsChecker,
  'ts-checker-webpack-watch': { ...tsChecker, background: webpackCycle },
  'ts-checker-eslint-webpack': eslintChecker,
  'ts-checker-eslint-webpack-watch': { ...eslintChecker, background: webpackCycle },
  python,
  pester,
  // AIDE's names.
  msbuild: { ...msCompile, owner: 'msbuild' },
  'cargo-rustc': rustc,
  'node-trace': nodeTrace,
} satisfies Record<string, Format & Pick<Matcher, 'background'>>;

export const BUILT_IN = Object.fromEntries(
  Object.entries(DEFINITIONS).map(([name, format]) => [
    name,
    { name, severity: 'error', fileLocation: { kind: 'relative' }, ...format },
  ]),
) as Record<keyof typeof DEFINITIONS, Matcher & { clue: RegExp }>;

/** Names that VS Code takes for a `pattern`, though no matcher has them. */
export const PATTERN_ALIASES = new Map(['cpp', 'csc', 'vb'].map((name) => [name, 'msCompile']));
