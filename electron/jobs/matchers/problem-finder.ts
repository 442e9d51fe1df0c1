import { LIMITS } from '../../../shared/limits';
import type { Problem } from '../../../shared/problem';
import { explainLines } from '../cause/explain';
import { ofExplanation, ofMatchedError, type Findings } from '../findings';
import { RecentOutput } from '../recent-output';
import type { Block } from './block';
import type { FileLocator } from './locate';
import type { Matcher } from './matcher';
import { inLogOrder, Scanner } from './scanner';
import { WatchCycles } from './watch-cycles';

export type CycleSignal =
  { kind: 'cycle.began' } | { kind: 'cycle.ended'; broken: boolean; findings: Findings };

interface FinderOptions {
  locator: () => FileLocator;
  matchers: Matcher[];
  onCycle: (signal: CycleSignal) => void;
  onWarning: (text: string) => void;
}

/** Runs a task's matchers over its output, for its problems and its watch cycles. */
export class ProblemFinder {
  private readonly scanners: Scanner[];
  private readonly watchers: { scanner: Scanner; cycles: WatchCycles }[];
  /** The matchers that are within a cycle. The job's own cycle ends with the last of theirs. */
  private readonly busy: Set<Scanner>;
  private output = new RecentOutput();

  constructor(private readonly options: FinderOptions) {
    const { matchers, onWarning } = options;
    this.scanners = matchers.map((matcher) => new Scanner(matcher, onWarning));
    this.watchers = this.scanners.flatMap((scanner) => {
      const { name, background } = scanner.matcher;
      const warn = (): void =>
        onWarning(
          `Problem matcher "${name}" no longer follows cycles: its background patterns take too long`,
        );
      return background ? { scanner, cycles: new WatchCycles(background, warn) } : [];
    });
    this.busy = new Set(this.scanners.filter(({ matcher }) => matcher.background?.activeOnStart));
  }

  take(block: Block): void {
    const boundaries = this.watchers
      .flatMap(({ scanner, cycles }) => cycles.boundaries(block).map((each) => ({ ...each, scanner })))
      .sort((a, b) => a.at - b.at);
    let from = 0;
    for (const { kind, at, scanner } of boundaries) {
      if (at > from) this.scan(block.slice(from, at));
      from = at;
      if (kind === 'began') this.beginCycle(scanner);
      else this.endCycle(scanner);
    }
    if (from === 0) this.scan(block);
    else if (from < block.lines.length) this.scan(block.slice(from));
  }

  /** Those of the job, or of its latest cycle. */
  problems(): Problem[] {
    const all = inLogOrder(this.scanners.flatMap(({ found }) => found));
    const kept = all.slice(0, LIMITS.problems);
    const firstError = all.find(({ severity }) => severity === 'error');
    // A hundred warnings must not hide the error after them.
    if (firstError && !kept.includes(firstError)) kept.splice(-1, 1, firstError);
    const locator = this.options.locator();
    return kept.map((each) => locator.place(each));
  }

  private scan(block: Block): void {
    for (const scanner of this.scanners) scanner.take(block);
    if (this.watchers.length > 0) this.output.add(block);
  }

  private beginCycle(watcher: Scanner): void {
    watcher.reset();
    if (this.busy.add(watcher).size > 1) return;
    for (const scanner of this.scanners) if (!scanner.matcher.background) scanner.reset();
    this.output = new RecentOutput();
    this.options.onCycle({ kind: 'cycle.began' });
  }

  private endCycle(watcher: Scanner): void {
    this.busy.delete(watcher);
    if (this.busy.size > 0) return;
    const problems = this.problems();
    const broken = ofMatchedError(problems) ?? this.unmatchedError(problems);
    this.options.onCycle({
      kind: 'cycle.ended',
      broken: broken !== undefined,
      findings: broken ?? { problems },
    });
  }

  /** A compiler's or a test runner's error breaks a cycle, unless a matcher has had its say on that line. */
  private unmatchedError(matched: Problem[]): Findings | undefined {
    const explanation = explainLines(this.output.lines, this.options.locator());
    const isMatched = matched.some(({ logLine }) => logLine === explanation?.lines?.[0]);
    return explanation?.certainty === 'reported' && !isMatched
      ? ofExplanation(explanation, matched)
      : undefined;
  }
}
