import { stripPrefixes } from '../cause/prefixes';
import type { SearchResult } from '../cause/search';
import type { Findings } from '../findings';
import type { PlainLines } from '../log/plain-lines';
import type { Block } from '../matchers/block';
import { RecentOutput } from '../recent-output';
import { WATCHERS, type Watcher } from './watchers';

const CLUE = new RegExp(
  Object.values(WATCHERS)
    .map(({ clue }) => clue.source)
    .join('|'),
);
/** The rest of an error follows its first line within this time. */
const SETTLE_MS = 200;
/** A cycle that has begun and stays this quiet may have ended in an error, for which some tools print no end. */
const QUIET_MS = 1_000;
const MAX_TOOLS = 32;
/**
 * A watcher falls silent after a cycle, so its mark is near the end of a block. Once a job has printed
 * this much with no mark, only the ends are searched, until one is found.
 */
const FLOOD = { characters: 1024 * 1024, searchedEnd: 1024 };
/** npm, pnpm and yarn echo a script before they run it, at the start of the output. */
const ECHO_LINES = 40;
const ECHOED_WATCH =
  /^[>$] (?!\S+@).*(?:--watch(?:All)?(?:=true)?|webpack(?: serve|-dev-server|.* -w)|(?:scripts|service|ng) (?:start|serve))(?:\s|$)/;

interface Tool {
  output: RecentOutput;
  /** It is set while its last cycle failed. */
  broken?: Findings;
  timer?: NodeJS.Timeout;
  state: 'idle' | 'running' | 'failing';
}

export interface WatchScriptOptions {
  /** The command line asks for watching. */
  isAsked: boolean;
  search: (output: PlainLines[]) => Promise<SearchResult>;
  onCycle: (broken: boolean, findings: Findings) => void;
}

/** Follows the cycles of the watchers that it knows, in a job that has no matcher for them. */
export class WatchScript {
  /** One script may run several tools. It is broken while any of them is. */
  private readonly tools = new Map<string, Tool>();
  /** What was printed since any tool last marked a cycle. */
  private recent = new RecentOutput();
  private isAsked: boolean;
  private hasCycled = false;
  private characters = 0;
  /** It resolves once every cycle that has ended so far is announced. They are announced in order. */
  settled = Promise.resolve();

  constructor(private readonly options: WatchScriptOptions) {
    this.isAsked = options.isAsked;
  }

  take(block: Block): void {
    if (block.firstLine < ECHO_LINES && !this.isAsked)
      this.isAsked = block.lines
        .slice(0, ECHO_LINES)
        .some(({ text }) => ECHOED_WATCH.test(stripPrefixes(text).text));
    this.characters += block.length;
    const isFlood = this.tools.size === 0 && this.characters > FLOOD.characters;
    const hasClue = isFlood ? block.endHolds(CLUE, FLOOD.searchedEnd) : block.holds(CLUE);
    let from = 0;
    for (const line of hasClue ? block.linesHolding(CLUE) : []) {
      const at = line.number - block.firstLine + 1;
      this.keep(block.slice(from, at));
      from = at;
      this.read(line.text);
    }
    if (from === 0) this.keep(block);
    else if (from < block.lines.length) this.keep(block.slice(from));
  }

  /** A watcher's exit code repeats its last cycle. It failed by itself only if it gave a new error. */
  async wasQuit(): Promise<boolean> {
    return this.hasCycled && ((await this.search(this.recent)).certainty ?? 'guessed') === 'guessed';
  }

  stop(): void {
    for (const { timer } of this.tools.values()) clearTimeout(timer);
  }

  private keep(block: Block): void {
    this.recent.add(block);
    for (const { output, state, timer } of this.tools.values()) {
      if (output !== this.recent) output.add(block);
      if (state === 'running') timer?.refresh();
    }
  }

  private read(line: string): void {
    const stripped = stripPrefixes(line);
    const says = (pattern?: RegExp): boolean =>
      Boolean(pattern?.test(stripped.text.trim()) || pattern?.test(line));
    for (const [name, watcher] of Object.entries(WATCHERS)) {
      const mark = (['begins', 'fails', 'passes', 'ends'] as const).find((each) => says(watcher[each]));
      if (!mark || (watcher.alsoOnce && !this.isAsked)) continue;
      const key = `${name} ${stripped.source}`;
      const tool = this.tools.get(key) ?? { output: this.recent, state: 'idle' };
      if (this.tools.size < MAX_TOOLS) this.tools.set(key, tool);
      this.recent = new RecentOutput();
      return this.follow(tool, watcher, mark);
    }
  }

  private follow(tool: Tool, watcher: Watcher, mark: 'begins' | 'fails' | 'passes' | 'ends'): void {
    const later = (ms: number, work: () => void): void => void (tool.timer = setTimeout(work, ms).unref());
    if (mark === 'fails' && tool.state === 'failing') return;
    clearTimeout(tool.timer);
    if (tool.state === 'failing') this.conclude(tool, true);
    tool.state = 'idle';
    if (mark === 'begins' || (mark === 'passes' && watcher.doubtMs)) tool.output = new RecentOutput();

    if (mark === 'begins') {
      if (watcher.fails || watcher.ends) return;
      tool.state = 'running';
      later(QUIET_MS, () => this.concludeIfReported(tool));
    } else if (!watcher.doubtMs) {
      this.conclude(tool, mark === 'ends' ? 'ifReported' : mark === 'fails');
    } else if (mark === 'fails') {
      tool.state = 'failing';
      later(SETTLE_MS, () => this.conclude(tool, true));
    } else {
      later(watcher.doubtMs, () => this.conclude(tool, false));
    }
  }

  private concludeIfReported(tool: Tool): void {
    const { output } = tool;
    this.inTurn(async () => {
      const result = await this.search(output);
      if (tool.output !== output || !isReported(result)) return;
      this.endCycle(tool);
      this.announce(tool, result.findings);
    });
  }

  private conclude(tool: Tool, isBroken: boolean | 'ifReported'): void {
    // The search starts now, since the output may be shared with a tool that adds to it.
    const searched = isBroken && this.search(tool.output);
    this.endCycle(tool);
    this.inTurn(async () => {
      const result = await searched;
      this.announce(tool, result && (isBroken === true || isReported(result)) ? result.findings : undefined);
    });
  }

  private endCycle(tool: Tool): void {
    tool.output = new RecentOutput();
    tool.state = 'idle';
    this.recent = new RecentOutput();
    this.hasCycled = true;
  }

  private announce(tool: Tool, findings: Findings | undefined): void {
    tool.broken = findings;
    const broken = findings ?? [...this.tools.values()].find((each) => each.broken)?.broken;
    this.options.onCycle(broken !== undefined, broken ?? { problems: [] });
  }

  private search(output: RecentOutput): Promise<SearchResult> {
    return this.options.search(output.lines).catch(() => ({ findings: { problems: [] } }));
  }

  private inTurn(work: () => Promise<void>): void {
    this.settled = this.settled.then(work);
  }
}

function isReported({ certainty, findings }: SearchResult): boolean {
  return certainty === 'reported' || (certainty === 'stated' && findings.problems.some(({ file }) => file));
}
