import { joinLines } from './log/line-buffer';
import type { PlainLines } from './log/plain-lines';
import type { Block } from './matchers/block';

const KEPT_CHARACTERS = 256 * 1024;
const KEPT_BLOCKS = 4_000;

/** Output that is held in memory, such as a watcher's cycle: all of it, or else its start and its end. */
export class RecentOutput {
  private readonly head: Block[] = [];
  private readonly tail: Block[] = [];
  private headLength = 0;
  private tailLength = 0;

  add(block: Block): void {
    if (this.headLength < KEPT_CHARACTERS && this.head.length < KEPT_BLOCKS) {
      this.head.push(block);
      this.headLength += block.length;
      return;
    }
    this.tail.push(block);
    this.tailLength += block.length;
    while (this.tail.length > 1 && (this.tailLength > KEPT_CHARACTERS || this.tail.length > KEPT_BLOCKS))
      this.tailLength -= this.tail.shift()?.length ?? 0;
  }

  get lines(): PlainLines[] {
    const blocks = [...this.head, ...this.tail];
    return blocks.map(({ lines, firstLine }) => ({
      text: joinLines(lines.map(({ text }) => text)),
      firstLine,
    }));
  }
}
