// What a line is for. Lines are judged without their runner's prefix and their indentation.
import { ERROR_WORDS, WARNING_WORDS } from '../matchers/severity';
import { anyOf } from './patterns';

/** `text` is any other line, and only that can say why something failed. */
export type Role =
  'blank' | 'passed' | 'frame' | 'source' | 'echo' | 'advice' | 'progress' | 'warning' | 'verdict' | 'text';

const PASSED = anyOf(
  '',
  /^(?:[✓✔√]|ok\b|PASS(?:ED)?\b|SKIP(?:PED)?\b|XFAIL\b|--- (?:PASS|SKIP)|\[ +(?:OK|PASSED|SKIPPED) +\]|\((?:pass|skip)\)|Passed |\[\+\] )/,
  /(?:\.\.\.? ?|\s\s)(?:ok|OK|Passed|skipped|ignored)\b| (?:PASS(?:ED)?|SKIPPED|XFAIL)(?: +\[.*\]| in [\d.]+s)?$| # (?:TODO|SKIP)/,
);

/** Among its frames, Erlang gives the arguments of the call that failed. */
export const CALL_DETAIL = /^called as |^\*\*\* argument \d+: /;

const FRAME = anyOf(
  '',
  /^(?:# +)?at \S+(?: \S+){0,4}(?:\)|:\d+|line \d+\.?|\])(?:,| \{| ~?\[.*\])?$|^at .*\(.*\) in .*:line \d+$/,
  /^File ".*", line \d+(?:,? in |$)|^(?:Current t|T)hread 0x\w+ .*:$|^from \S+:\d+|^❯ (?:\S+ )?\S+:\d+|^(?:# )?\S+:\d+:in [`'][^']*'$|^\S+:\d+: in \S/,
  /^#\d+ +(?:0x|\/|\{main|\S.* \((?:file|package|dart):\S+\)$)|^(?:\(.*\) )?\S+\.(?:exs?|erl):\d+: (?:\(test\)|(?:anonymous fn|\S+)\/\d)|^- (?:\/|[A-Z]:\\)\S+$|^(?:at|by) 0x\w+: |^\d+: +(?:0x|\w+::|<unknown>$|_\w+$)|^\S+\.go:\d+(?: \+0x\w+)?$|^\.\.\. \d+ (?:more|common|lines matching)|^\(file ".*" line \d+\)$|^goroutine \d+ \[|^\[C\]: in /,
  CALL_DETAIL,
  // Ginkgo, Julia, Erlang, Zig, Nim and Perl.
  /^In \[\w+\] at: |^@ (?:\S+ )?\S+:\d+|^in (?:function|operator|call from) +\S+\/\d| called at \S+ line \d+$|^\S+:\d+:\d+: 0x\w+ in |^\S+\.nim\(\d+\) \S+$/,
  /^(?:[Ss]tack ?(?:back)?[Tt]race(?:back)?|Backtrace|Call [Ss]tack.*|Require stack|Stack):?$|^In file included from /,
);

/** Quoted source code, the marks under it, and rules. */
const SOURCE =
  /^(?:>? ?\d+ ?[|│] ?|(?:=> )?\d+:(?: {2}|$| (?:class|def|end|import|const|require)\b)|\d+ +[|│]|[|│║╵╷·] ?(?:$|[ ^~|])|throw \w|raise \w)|^[^A-Za-z\u00c0-\u1fff\u3040-\ud7ff]*$/;

const ECHO = anyOf(
  '',
  /^(?:\$|\++|>(?= \S+@| [a-z][\w.-]*(?: |$)| Task )) |^(?:##\[|::)(?:group|endgroup|command)|^\[command\]|^yarn run v/,
  /^(?:libtool: \w+: +)?(?:\S*\/)?(?:[\w-]*g?cc|[\w-]*[gc]\+\+|clang\S*|ld|ar|rustc|javac|cmake|sed|rm|cp|mv|cd|echo|mkdir|install|sh|bash|python[\d.]*) (?:-|["'/]|\S+ -)/,
  / -W[a-z].* -[Wfo]| -[DI]\S+ -[DI]|^(?:Step \d+\/\d+ :|\[[\w -]*\d+\/\d+\] (?:RUN|COPY|FROM)|=== (?:RUN|CONT|PAUSE|NAME)|\[ RUN +\]|# Subtest)/,
);

const ADVICE = anyOf(
  'i',
  /^(?:= )?(?:\S+: )?(?:hint|help|note|notice|tip|info|debug|suggestion)(?::| {2})|^info |^\S+:\d+(?::\d+)?: (?:note|help):/,
  /^(?:[*>(-]+ ?)?(?:for (?:more|further|help|details)|(?:re-?)?run (?:with|`|'|"|\w+ (?:with|using|again))|see (?:also|above|https?:|the |full|[`'"/])|please |try[ :]|use ["'`-]|did you mean|you (?:can|may|might|should)|to (?:see|fix|rerun|get|debug|re-run|view) |if (?:you|this) |make sure|learn more|read more|more info|visit |get more help|consider |check the |this is (?:probably|likely|most)|there is likely)/,
  /^https?:\/\/\S+$|^(?:-> )?\[Help \d\]|complete log of this run|^Node\.js v\d|^Error Context:|^Tasks: TOP|^(?:Randomized with|Run options:)|full log/,
);

/** Probes and steps hold words such as "error" and "not found" when all is well. */
const PROGRESS = anyOf(
  '',
  /^checking .*\.\.\.|^-- (?:Looking for|Performing Test|Check|Detecting|Found|Installing|Could NOT find)|^(?:Checking (?:for|if|whether)|Has header|Compiler for) .*: (?:YES|NO)/,
  /^(?:\[[ \d%/]+\] )?(?:Compiling|Downloading|Downloaded|Building|Built|Linking|Installing|Unpacking|Collecting|Fetching|Resolving|Generating|Running|Starting|Finished|Cloning|Copying|copying|creating|Processing|Setting up|Requirement already|Using|Wrote|Writing|Reading|Loading|Removing|Cleaning|Uploading)\b(?!.*(?:[Ff]ailed|FAILED|[Ee]rror:))/,
  /^\S*make(?:\[\d+\])?: (?:Entering|Leaving|Nothing)|\(ignored\)$|^(?:[Dd]one|DONE|CACHED)\b|^(?:Total time|Time|Duration|Start at|Finished at|real|user|sys)\b:?\s+\d|^Ran (?:all|\d+) test|^[\w ]+: +0$/,
);

const WARNING = anyOf(
  '',
  new RegExp(
    String.raw`(?:^|: |\d:? +|- )(?:${WARNING_WORDS}|Warning|WARN(?:ING)?)(?:\[[\w-]+\]| [A-Z]+\d+)?(?: ?:|\s)`,
  ),
  /\wWarning: |^(?:w|W): |^\(!\)|^[⚠▲]|^\S? ?\[WARN(?:ING)?\]|^(?:CMake|PHP) (?:Warning|Deprecat|Notice)|^DEPRECAT|^Deprecat/,
);

/** A verdict says that something failed or how many did, and never why. */
const VERDICT = anyOf(
  'i',
  /^\S*make(?:\.exe)?(?:\[\d+\])?: (?:\*\*\* (?:\[|Waiting)|Target .* not remade)|recipe (?:for target )?\S+ failed|^ninja: build stopped|^FAILED: (?:\[code=|\S*[./]|\S+$)/,
  /\b(?:exit(?:ed|ing)?|failed|finished|ended|completed|returned(?= (?:an? |with )?(?:non|exit|error)))(?: with)?(?: an?)?(?: non-?zero)?(?: exit| error| return| failure)? ?(?:code|status|value)\b|\(Exit \d+\)|\breturned status \d|\bexiting now$|return code was|\bexited with \d|returned \d+ exit|non-?zero (?:exit|code|status)|exit(?:ed)? \(\d+\)|did(?:n't| not) (?:exit|run|complete|execute) successfully|\bbad exit status|ELIFECYCLE|ERR_PNPM_RECURSIVE|subprocess-exited|^exit \d+$/,
  /\b(?:build|compilation|compile|tests?(?: run| suite| step)?|command|task|job|script|step|process|checks?|checking|linting|run|installation|target)(?: ["'`:]\S+)? (?:has |have |was )?(?:failed|failure|errors?|terminated|aborted|unsuccessful)(?:\W*$|: +# | (?:in|after) \d| with (?:\d|an exception|error|the following|\w+ errors)|[.,;] +(?:see|waiting|to rerun|retrying)|: +\S+ -)/,
  /could not compile|failed to (?:compile\W*$|run custom build|build\W*$|run task)|aborting due to|due to (?:\d+ )?previous|see previous error|see above|error during build|errors? occurred(?! when )|errors while running|found \d+ not formatted|linker command failed|ld returned \d|execution failed for task|there (?:was|were|are) (?:\d+ |test )(?:errors?|failures?)|^failures?:?$|^failed(?: tests| examples)?:?$|tests? failed in|failure generated|^aborting\W*$|failing tests:$|following tests failed|^(?:test )?result: |^fail(?:\s+\S+\s+(?:[\d.]+s|\[.*\]))?$|^failed \(|^\w+ errors:$|^summary of all|^ERROR: Exception\(|^\S+ aborted!$|^=+\d+=+ABORTING|^execution halted|^ERROR SUMMARY|^FOUND \d+ ERROR|encountered error while|-generation-failed|to an installable set|build errors:$|^EXCEPTION: \[Error\('Command/,
  /(?:^|[,;:(|✖✘×#=!ℹ] ?|\b(?:found|with|and|had|generated|failed|caught) )(?:\d+|one|two|three|some) (?:\w+ ){0,2}(?:errors?|failures?|failed|failing|problems?|passed|passing|warnings?|offenses?|issues?)(?:\(s\))?(?:\W*$|[,;.)|(] ?| (?:in|and|found|generated|out|of|detected|emitted|during|test)\b| [|(])/,
  /\b(?:errors?|fail(?:ed|ures?)?|passed|pass)(?::\s*|=| )\d+(?:$|[,;/ ] ?(?:$|\d|[a-z]+[:=]|and |tests?|of ))|^(?:Test Suites|Test Files|Tests|Snapshots|Tasks|Cached)(?::| {2}) *\d|\d+ actionable task|^(?:code|errno|syscall|path|workspace|location|cwd|signal) \S+$|^command (?:sh|cmd|git|\S*[\\/])|^[\w.]+(?: \w+)* ?: ?(?:build|command) failed|^=+ (?:FAILURES|ERRORS|short test summary info) =+$|^⎯+ Failed /,
);

const ROLES: [Role, RegExp][] = [
  ['passed', PASSED],
  ['warning', WARNING],
  ['frame', FRAME],
  ['source', SOURCE],
  ['progress', PROGRESS],
  ['echo', ECHO],
  ['advice', ADVICE],
  ['verdict', VERDICT],
];

/** A line calls itself an error, as in `error: x`, `tool: fatal error: x`, `error[E1]: x` and `ERROR x`. */
export const ERROR_LABEL = anyOf(
  '',
  new RegExp(
    String.raw`(?:^|[\s:=\]])(?:${ERROR_WORDS}|Error|ERROR|[Ff]atal|FATAL|panic|PANIC|CRITICAL|SEVERE)(?: ?\[[\w/-]+\]| ?\([\w/ -]+\)| [A-Z]+-?\d+| \d+)? ?[:!](?!:)`,
  ),
  /^(?:\S{1,6} )?(?:\[(?:ERROR|!)\]|ERROR\b|FATAL\b)|^(?:error|Error|fatal) |^[eE]: |^ERR_\w+ |^\[ERR_\w+\]|^! \[|^\S+: \*\*\* |^\*\*\* \w|^E\d+: |^[✘✖×⨯❌] |^fatal: \[/,
  /^(?:CMake|Parse|Syntax|Runtime|Type) [Ee]rror\b|^\[[A-Z]+_[A-Z_]+\] |\blevel=(?:error|fatal)\b|"level": ?"(?:error|fatal)"|^CONFLICT \(|^Fatal \w+ error: |^Problem(?: \d+)?: |^>> Issue: |undefined reference to |multiple definition of |^Undefined symbols |\b[A-Z]\w+(?:Error|Exception): |\[(?:ERROR|FATAL|emerg|crit)\]|\s(?:ERROR|FATAL)\s+\S/,
);

export const PANIC = /\bpanicked at /;
/** Rust puts the message on the line below this. */
export const PANIC_HEADING = new RegExp(String.raw`${PANIC.source}\S+:$`);

/** A line starts with an exception's name, or ends with it as in Ruby. */
export const EXCEPTION = anyOf(
  '',
  /^(?:Uncaught |Unhandled [Ee]xception[.:] |Exception in thread ".*?" |Caused by: |\[!\] |E +)?(?:[\w$]+(?:\.|::|\\))*(?:[A-Z]\w*)?(?:Error|Exception|Failure|Fault)(?: ?\[[\w ]+\])?(?::(?!:)| at \S+$|$)/,
  /^\*\* \([\w.]+\)|\((?:\w+::)*\w+(?:Error|Exception)\)$|^Exception in thread |^terminate called |^panic: |Uncaught \S+:|\bAssertion [`'].*failed/,
  PANIC,
);

export const namesError = (text: string): boolean => EXCEPTION.test(text) || ERROR_LABEL.test(text);

/** These words name what is wrong. */
export const FAULT = anyOf(
  'i',
  /\bno such |\bnot found\b|\bdenied\b|\brefused\b|segmentation fault|core dumped|\btimed? ?out\b|out of memory|no space left|\bkilled\b|stack overflow|already (?:exists|in use)|unreachable|unauthori[sz]ed|forbidden|(?<!\b0 )\brejected\b|\bconflict/,
  /\b(?:cannot|can't|can not|could not|couldn't|unable to|failed to|does not|doesn't|did not|didn't|must (?:be|not|have)|is required|no rule to|no match|no matching|nothing provides|no \w+ (?:named|found|has|was|were)|unmet)\b/,
  /\b(?:is|are|was|were|has) not \w|\bnot (?:a |an |set|defined|installed|allowed|permitted|supported|recogni[sz]ed|available|formatted)/,
  /\b(?:undefined|undeclared|unresolved|unknown|unrecogni[sz]ed|unexpected|unbound|unsupported|unterminated|invalid|illegal|missing|malformed|duplicate|incompatible|mismatch(?:ed)?|bad|exceed(?:s|ed)|too (?:many|long|large)|syntax error|multiple definition|would (?:be )?reformat\w*)\b(?![.\w/-]\w)/,
);

/** These words say only that something is wrong. A part of a name or a path is none of them. */
export const TROUBLE =
  /(?<![\w./-]|\b(?:0|no|without) )(?:errors?|fail(?:s|ed|ures?|ing)?|fatal|abort(?:ed|ing)?|broken|problems?|issues|violations?|wrong)(?![\w/-]|\.\w|:? 0\b)/i;

/** A test's account of what it wanted and what it got. */
export const ASSERTION =
  /\bassert|\bexpect|\bshould\b|\bnot (?:equal|to )|\bgot\b|\bwant(?:ed)?\b|\bactual\b|\bbut (?:was|is|got)\b|\breceived\b| [!=]==? /i;

export function hasPassed(text: string): boolean {
  return PASSED.test(text);
}

export function roleOf(text: string): Role {
  if (text === '') return 'blank';
  for (const [role, form] of ROLES) {
    if (!form.test(text)) continue;
    // An error may well quote a warning or a command.
    const isQuoted =
      (role === 'warning' || role === 'echo') && text.search(ERROR_LABEL) >>> 0 < text.search(form);
    if (!isQuoted) return role;
  }
  return 'text';
}

/** Some verdicts only count what passed. */
export function tellsOfFailure(verdict: string): boolean {
  return (
    TROUBLE.test(verdict) ||
    /\b(?:code|status|value):? ?-?[1-9]|non-?zero|\bnot |n't |ELIFECYCLE|\*\*\*|unsuccess|stopped|terminated/i.test(
      verdict,
    )
  );
}
