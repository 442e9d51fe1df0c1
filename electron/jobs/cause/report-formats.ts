// How test runners and some other tools report a failure. A tool that needs its own knowledge is one row here.
import type { Kind } from './finding';

export interface ReportFormat {
  tool?: string;
  /** It is given for a report that is not about a test, or that is whole without a message. */
  kind?: Kind;
  /** It matches the line that names the test, without indentation. Its groups are `name` and perhaps `message`. */
  opens: RegExp;
  /** The line is found by this, if it holds none of the usual words in `FULL_REPORT_CLUES`. */
  clue?: RegExp;
  /** It marks the line among the details that names the test, and is no part of the name. */
  titleMark?: RegExp;
  /** It picks the message among the details, where the general rules would pick another line. */
  message?: RegExp;
  /** That message may go on for this many more lines, up to a blank line or a place. */
  continues?: number;
  /** It matches the line after the details. */
  closes?: RegExp;
  /** The details may stand above the name, back to a line that matches this. */
  since?: RegExp;
  /** The name stands above the nearest earlier line that matches this. */
  titleAbove?: RegExp;
  innermostLast?: boolean;
  /** The places above the message are only those of the test and its groups. */
  placeBelowMessage?: boolean;
  /** All that the test printed comes first, so details that are too long to read whole say nothing. */
  messageLast?: boolean;
  /** Tests that failed alike are named one below the other, above one account. */
  sharesDetails?: boolean;
  /** The details are indented under the name, and the runner may give a fuller account elsewhere. */
  brief?: boolean;
  /** Other lists look the same, so it counts only if its details tell of a failure. */
  ambiguous?: boolean;
}

export const REPORT_FORMATS: ReportFormat[] = [
  {
    tool: 'pytest',
    opens: /^_+ (?!_ |summary)(?<name>\S.*?) _+$/,
    // Only a line's first rule is tried, since each try reads the rest of the line.
    clue: /_ (?<!_ .*?_ )\S.* _+$/,
    message: /^E +(?<message>(?:assert |fixture '|[\w.]+(?::|$)).*)/,
    closes: /^[=-]{3,} \w/,
    innermostLast: true,
    ambiguous: true,
  },
  {
    tool: 'pytest',
    opens: /^(?:FAILED|ERROR) (?<name>\S+\.py(?:::\S+)?)(?: - (?<message>.*))?$/,
    brief: true,
  },
  {
    tool: 'unittest',
    opens: /^(?:FAIL|ERROR): (?<name>\w+) \([\w.]+\)/,
    closes: /^={20}|^Ran \d/,
    innermostLast: true,
  },
  {
    tool: 'jest',
    opens: /^● (?!Console$|\w+ Warning)(?<name>.+)/,
    clue: /●/,
    message: /^(?<message>\S.*)/,
    closes: /^(?:FAIL|Test Suites:|● )/,
  },
  {
    tool: 'vitest',
    opens:
      /^FAIL {2}.+? (?:> (?<name>.+)|\[ .+ \])$|^⎯+ (?:Unhandled Rejection|Uncaught Exception|Unhandled Error) ⎯/,
    clue: /⎯ Un/,
    closes: /^⎯/,
    sharesDetails: true,
  },
  {
    tool: 'cargo test',
    opens: /^---- (?<name>.+) stdout ----$/,
    clue: /stdout -/,
    closes: /^failures:/,
    messageLast: true,
  },
  {
    tool: 'go test',
    opens: /^--- FAIL: (?<name>\S+)/,
    message: /^(?:Error: +|\S+\.go:\d+: |(?=panic: ))(?<message>\S.*)/,
    closes: /^(?:FAIL|=== |--- )/,
    since: /^(?:=== (?:RUN|CONT|NAME)|--- )/,
  },
  {
    tool: 'ginkgo',
    opens: /^•!? (?:\[FAILED\]|\[PANICKED\]|Failure|Panic) /,
    clue: /PANICKED|! Panic /,
    titleMark: /\[(?:It|\w*(?:Before|After)\w+)\]/,
    message:
      /^(?:\[(?:FAILED|PANICKED)\] (?!in \[)|(?=Expected|Unexpected error|Test Panicked))(?<message>.*)/,
    continues: 3,
    placeBelowMessage: true,
    closes: /^-{20}/,
  },
  {
    tool: 'googletest',
    opens: /^\[ {2}FAILED {2}\] (?<name>\S+?),?(?: where .*)? \(\d+ ms\)$/,
    closes: /^/,
    since: /^\[ RUN /,
  },
  { tool: 'catch2', titleAbove: /^-{20}/, opens: /^\S+:\d+: FAILED:$/, closes: /^[-=]{20}/ },
  {
    tool: 'ctest',
    opens: /^\d+\/\d+ Test +#\d+: (?<name>\S+) \.* *\*\*\*(?<message>Timeout|Exception: \w+)?/,
    clue: /\*\*\*[TEN]/,
    closes: /^Start +\d|^\d+\/\d+ Test|^\d+% tests/,
  },
  {
    tool: 'maven',
    opens: /^(?!Tests run)(?<name>\S.*?)(?: --)? +Time elapsed: .*<<< (?:FAILURE|ERROR)!/,
    closes: /^(?:Results|Running|Tests run)/,
  },
  { tool: 'gradle', opens: /^(?<name>\S.* > .+) FAILED$/, closes: /^$/ },
  {
    tool: 'scalatest',
    opens: /^(?:- )?(?<name>.+) \*\*\* (?:FAILED|ABORTED) \*\*\*/,
    clue: /ABORTED/,
    closes: /^- /,
  },
  {
    tool: 'sbt',
    opens: /^(?:==> X|Test(?= \S+ failed: )) (?<name>.+?)(?: failed:| +[\d.]+s) (?<message>.*)/,
    clue: /==> X/,
    closes: /^\+ /,
  },
  {
    tool: 'dotnet test',
    clue: /X \S+ \[/,
    opens: /^(?:Failed|failed|X) (?<name>\S.*) [[(](?:< )?\d[\d ms.]*s[\])]$/,
    closes: /^(?:Failed!|Standard Output)/,
  },
  {
    tool: 'minitest',
    opens: /^(?:\d+\) )?(?:Failure|Error):(?: (?<name>test.*\(\S+\))(?:: (?<message>.*))?)?$/,
    closes: /^(?:\S*rails test|bin\/test|Finished in|\d+ runs)/,
    ambiguous: true,
  },
  // Mocha, Jasmine, Playwright, RSpec, PHPUnit, ExUnit, JUnit, Cucumber and Hspec number their failures.
  {
    opens: /^\d+\) (?<name>\S.*?)(?: ─+)?$/,
    clue: /\) (?<=(?:^|\s)\d+\) )/,
    closes:
      /^(?:Finished in|FAILURES!|ERRORS!|Failed examples|\d+ (?:passing|failing|failed|specs?,|scenarios? ))/,
    ambiguous: true,
  },
  {
    tool: 'perl',
    kind: 'testReport',
    opens: /^# +Failed test(?: '(?<name>.*)'| at .*)?$/,
    message: /^# +(?<message>(?:got:|Structures|Error|'|died).*)/,
    closes: /^(?!#)|^# Looks/,
  },
  {
    tool: 'tap',
    opens: /^not ok(?: \d+)?(?: -)? (?<name>.+?)(?: # time=.*)?$/,
    clue: /not ok/,
    message: /^(?:(?:error|message): (?![|>]-?$|'\d+ subtest)|# +(?=`))(?<message>.+)/,
    closes: /^(?:\.\.\.$|1\.\.\d|# Subtest|# +Failed test)/,
  },
  {
    tool: 'bun',
    opens: /^\(fail\) (?<name>.+?)(?: \[[\d.]+m?s\])?$/,
    clue: /\(fail\) /,
    closes: /^/,
    since: /^\((?:pass|fail|skip)\)|^\S+\.[jt]sx?:$/,
  },
  {
    tool: 'deno',
    opens: /^(?<name>.+) => \S+\.[jt]sx?:\d+:\d+$/,
    clue: /=> \S+:\d/,
    closes: /^FAILURES/,
    ambiguous: true,
  },
  {
    tool: 'dart',
    opens: /^[\d:]+ \+\d+(?: ~\d+)? -\d+: (?<name>.+) \[E\]$/,
    clue: /\[E\]/,
    closes: /^[\d:]+ \+/,
  },
  {
    tool: 'swift',
    opens: /^\S+ +Test (?<name>.+?) recorded an issue.*? at \S+ (?<message>.*)/,
    clue: /recorded an issue/,
    closes: /^/,
  },
  { tool: 'zig', opens: /^error: '(?<name>.+?)' failed:(?: (?<message>.+))?/, closes: /^error: / },
  {
    tool: 'zig',
    opens: /^\d+\/\d+ (?:\S+\.)?test\.(?<name>.+?)\.\.\.(?!OK|SKIP)(?<message>.+)/,
    clue: /\.test\.\w[^.\n]*\.\.\./,
    closes: /^\d+(?:\/\d+| passed)/,
  },
  {
    tool: 'eunit',
    opens: /^(?<name>\S.*?)(?: \(module '.*'\))?\.\.\.\*failed\*$/,
    message: /^\*\*(?<message>\w+:.*)/,
    closes: /^$/,
  },
  { tool: 'clojure', opens: /^(?:FAIL|ERROR) in \((?<name>.+?)\) /, closes: /^$/ },
  {
    tool: 'testthat',
    opens: /^(?:[─-]+ )?(?:\d+\. )?(?:Failure|Error) \(.+:\d+\W*\): (?<name>.+?)[ ─-]*$/,
    closes: /^\[ FAIL/,
  },
  { tool: 'julia', opens: /^(?<name>.+): (?:Test Failed|Error During Test) at /, closes: /^Stacktrace/ },
  { tool: 'hunit', opens: /^### (?:Failure|Error) in: +(?<name>.+)/, closes: /^Cases: / },
  { tool: 'busted', opens: /^(?:Failure|Error) (?:→|->) /, closes: /^$/ },
  {
    tool: 'ert',
    opens: /^Test (?<name>\S+) condition:$/,
    clue: / condition:/,
    message: /^\((?<message>\(should.*)/,
    continues: 8,
    closes: /^(?:FAILED|passed) /,
  },
  { tool: 'pester', opens: /^\[-\] (?<name>.+?) [\d.]+m?s\b/, clue: /\[-\] /, brief: true },
  {
    tool: 'meson',
    opens: /^\d+\/\d+ (?<name>\S.*?) +(?:FAIL|TIMEOUT|ERROR) +[\d.]+s/,
    clue: /TIMEOUT/,
    closes: /^/,
  },
  {
    tool: 'doctest',
    clue: /line \d+, in \w+\./,
    opens: /^File ".+", line \d+, in (?<name>\S+\.\S+)$/,
    message: /^(?<message>Expected.*)/,
    continues: 3,
    closes: /^\*{20}/,
    innermostLast: true,
    ambiguous: true,
  },
  {
    tool: 'common_test',
    opens: /^(?<name>\w+:\w+) failed on line \d+$/,
    message: /^(?<message>Reason: .*)/,
    closes: /^$/,
  },
  {
    tool: 'vim',
    clue: /errors in /,
    opens: /^Found errors in (?<name>\w+\(\)):$/,
    message: /line \d+: (?<message>.*)/,
    closes: /^$/,
  },
  {
    tool: 'gradle',
    kind: 'error',
    opens: /^\* What went wrong:$/,
    clue: /went wrong/,
    message: /^> (?<message>.*)/,
    closes: /^\* /,
  },
  // Most other runners put a cross or a word before or after the name.
  {
    opens:
      /^[✖✗✘✕×⨯❌] +(?! |\[ERROR\]|\S+:\d+:\d+: |.*:$)(?:\[fail\]: |\d+ +)?(?<name>.+?)(?: \(?[\d.]+ ?m?s\)?)?$/,
    clue: /[✖✗✘✕×⨯❌]/,
    brief: true,
  },
  {
    opens:
      /^(?:\[ *)?(?:FAIL|FAILED|ERROR(?= +\]))(?: *\]:?|:| -)? +(?:\[ *[\d.]+s\] +)?(?:\(?\d+\/\d+\)? +)?(?<name>\S.*?)(?: \([\d.]+ ?m?s\))?$/,
    brief: true,
  },
  {
    opens:
      /^(?:\d+\/\d+ +|test )?(?<name>\S.*?)(?: ?\.\.\.+ ?| +|: )(?:\[?FAIL(?:ED)?\]?|(?<=\.\.\. |\s\s|::\S+ )(?:ERROR|TIMEOUT))(?: +[[(].*[\])]| +(?:in )?[\d.]+s\b.*)?$/,
    brief: true,
  },
];

const cluesOf = (formats: ReportFormat[]): RegExp[] => formats.flatMap(({ clue }) => clue ?? []);

export const FULL_REPORT_CLUES = [
  /FAIL|ERROR|[Ff]ail(?:ed|ure)|Error[: ]/,
  ...cluesOf(REPORT_FORMATS.filter(({ brief }) => !brief)),
];
export const BRIEF_REPORT_CLUES = cluesOf(REPORT_FORMATS.filter(({ brief }) => brief));

/** A heading above numbered lists says whether they list failures. */
export const LIST_HEADING =
  /^(?:(?<harmless>Pending:|There w(?:as|ere) \d+ (?:skipped|incomplete|risky|PHPUnit|warning)|\d+ tests? triggered|Warnings:)|Failures:|There w(?:as|ere) \d+ (?:failure|error)|\d+ failing)/;
export const LIST_HEADING_CLUE = /Pending:|There w| triggered |Warnings:| failing/;
