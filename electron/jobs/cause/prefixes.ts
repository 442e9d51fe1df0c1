// Runners and CI systems put labels in front of the lines of the tools that they run.
import { anyOf } from './patterns';

export type Level = 'error' | 'warning' | 'info';

export interface Labels {
  /** Tells apart the tools of one runner, whose lines may be interleaved. */
  source?: string;
  /** The folder in which the tool ran. */
  folder?: string;
  /** The name of the npm package in which the tool ran. */
  packageName?: string;
  level?: Level;
}

const CLOCK = String.raw`\d\d?:\d\d:\d\d(?:[.,]\d+)?(?: [AP]M)?`;
const SCRIPT = String.raw`(?:pre|post)?(?:build|test|lint|dev|start|check|type-?check|compile|watch|install|prepare|bundle|format|e2e)[\w:-]*`;

/** The groups are those of `Labels`. A folder or a package is a source too. */
const PREFIXES = [
  // A spinner's last frame, GitLab's section marks, and what `gh run view --log` adds.
  /[⠀-⣿\uFEFF]+|section_(?:start|end):\d+:\S+|[^\t]{1,80}\t[^\t]{1,120}\t(?=\uFEFF?\d{4}-)/,
  new RegExp(String.raw`\[?(?:\d{4}[-/]\d\d[-/]\d\d[T ])?${CLOCK}(?:Z|[+-]\d\d:?\d\d)?\]?(?: - | |$)`),
  // GitHub Actions and Azure Pipelines.
  /##\[(?<level>error|warning|debug)\]|::(?<level2>error|warning|debug)(?: [^:]*)?::/,
  // Maven, sbt and most loggers.
  /\[(?<level>ERROR|error|FATAL|WARN(?:ING)?|warn(?:ing)?|INFO|info|DEBUG|debug) ?\](?: |$)/,
  /npm (?<level>ERR!|error|WARN|warn|notice)(?: (?:enoent|engine|notarget|notsup|network|JSON\.parse)(?= |$))?(?: |$)/,
  // Docker's BuildKit and Compose, and MSBuild's nodes.
  /(?<source>#\d+) (?:\d+\.\d+(?: |$)|(?=ERROR|DONE|CACHED|\[))|(?<source2>[a-z][\w.-]*[-_]\d+) +\| ?|\d+>(?=\S)/,
  // pnpm, Turborepo, Lerna and Yarn.
  new RegExp(
    String.raw`(?<folder>\.|[\w@.-]+(?:/[\w@.-]+)+|(?!make |go |cargo |docker )[a-z][\w-]*) ${SCRIPT}:(?: |$)`,
  ),
  new RegExp(String.raw`(?<packageName>(?:@[\w.-]+/)?[a-z][\w.-]*):${SCRIPT}:(?: |$)`),
  /(?<packageName>@[\w.-]+\/[\w.-]+):(?: |$)|➤ YN\d{4}: (?:│ )?|\[(?<packageName2>@?[a-z][\w./-]*)\]: /,
  // Valgrind.
  /==\d+==(?: |$)/,
  // concurrently, npm-run-all and Ant.
  /(?:\[(?<source>\d\d?)| {0,9}\[(?<source2>(?!rejected|fail|emerg|crit)[a-z][a-z:-]{0,24}) *)\](?: |$)/,
].map(({ source }) => source);

const GROUP = /\(\?<([a-zA-Z]+)\d?>/g;
const LABEL_OF_GROUP = [...PREFIXES.join('|').matchAll(GROUP)].map(([, name]) => name as keyof Labels);
const PREFIX = anyOf('', `^(?:${PREFIXES.join('|').replace(GROUP, '(')})`);
const MAX_PREFIXES = 5;

/** What the tool itself printed, and what the labels in front of it said. */
export function stripPrefixes(line: string): Labels & { text: string } {
  const stripped: Labels & { text: string } = { text: line };
  for (let count = 0, match; count < MAX_PREFIXES && (match = PREFIX.exec(stripped.text)); count++) {
    stripped.text = stripped.text.slice(match[0].length);
    for (let group = 1; group < match.length; group++) {
      const [label, value] = [LABEL_OF_GROUP[group - 1], match[group]];
      if (!label || !value) continue;
      if (label === 'level')
        stripped.level = /^[ef]/i.test(value) ? 'error' : /^w/i.test(value) ? 'warning' : 'info';
      else stripped.source = stripped[label] = value;
    }
  }
  return stripped;
}
