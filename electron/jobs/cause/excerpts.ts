import type { PlainLines } from '../log/plain-lines';
import { Block, lastLines } from '../matchers/block';
import { RecentOutput } from '../recent-output';

/** So far from the end only a failed test, a compiler's error or a crash can be the cause. */
const SIGN = /FAIL|rror(?:\[\w+\]| [A-Z]+\d+)?: |Traceback|panic|not ok |[●✖✗✘] /;
const LINES = { before: 10, after: 60 };

/** Holds the lines around the signs of a failure, from the part of a log that its cap may remove. */
export class Excerpts {
  private readonly kept = new RecentOutput();
  private earlier: Block[] = [];
  /** Lines before the first of these are kept or passed over, and those before the second are wanted. */
  private takenTo = 0;
  private wantedTo = 0;

  get lines(): PlainLines[] {
    return this.kept.lines;
  }

  take(block: Block): void {
    this.keepWanted(block);
    for (const { number } of block.holds(SIGN) ? block.linesHolding(SIGN) : []) {
      if (number < this.wantedTo - LINES.after / 2) continue;
      this.takenTo = Math.max(this.takenTo, number - LINES.before);
      this.wantedTo = number + LINES.after;
      const missed = block.firstLine - this.takenTo;
      const before = missed > 0 ? lastLines(this.earlier, missed).map(({ text }) => text) : [];
      if (before.length > 0) this.kept.add(Block.of(before, block.firstLine - before.length));
      this.keepWanted(block);
    }
    this.earlier = [...this.earlier.slice(1 - LINES.before), block];
  }

  private keepWanted(block: Block): void {
    const from = Math.max(this.takenTo - block.firstLine, 0);
    const to = this.wantedTo - block.firstLine;
    if (from >= to || from >= block.lines.length) return;
    this.kept.add(block.slice(from, to));
    this.takenTo = block.firstLine + Math.min(to, block.lines.length);
  }
}
