import { LIMITS } from '../../../shared/limits';
import { truncate } from '../../../shared/text';
import { joinLines, splitBlock } from '../log/line-buffer';
import { countNewlines } from '../log/log-format';
import { plainLine, stripEscapes } from '../log/terminal-text';

export interface Line {
  /** As a matcher sees it: no colours, the last state of a progress bar, cut at the limit. */
  text: string;
  /** In the log, counted from 0. */
  number: number;
}

/** Where more lines than this hold a mark, it is quicker to search all the text. */
const FEW_MARKS = 16;

/** Whole lines of output. Most blocks are only searched for a clue, and never split. */
export class Block {
  private stripped?: string;
  private split?: Line[];

  constructor(
    private readonly raw: string,
    readonly firstLine: number,
  ) {}

  static of(lines: string[], firstLine: number): Block {
    return new Block(joinLines(lines), firstLine);
  }

  get length(): number {
    return this.raw.length;
  }

  get lines(): Line[] {
    return (this.split ??= splitBlock(this.raw).map((raw, index) => this.line(raw, index)));
  }

  /** `mark` is a character of any line with the clue. One character is found far sooner than a pattern. */
  holds(clue: RegExp, mark?: string): boolean {
    const text = (this.stripped ??= stripEscapes(this.raw));
    let from = 0;
    for (let tried = 0; mark && tried < FEW_MARKS; tried++) {
      const at = text.indexOf(mark, from);
      if (at === -1) return false;
      from = text.indexOf('\n', at) + 1;
      if (clue.test(text.slice(text.lastIndexOf('\n', at) + 1, from))) return true;
    }
    return clue.test(text.slice(from));
  }

  endHolds(clue: RegExp, characters: number): boolean {
    return clue.test(stripEscapes(this.raw.slice(-characters)));
  }

  /** Only the lines that hold the clue, without the cost of splitting the others. */
  linesHolding(clue: RegExp): Line[] {
    const { raw } = this;
    if (raw.includes('\x1b')) return this.lines.filter(({ text }) => clue.test(text));
    const lines: Line[] = [];
    const search = new RegExp(clue, 'g');
    for (let index = 0, from = 0, hit; (hit = search.exec(raw)); index++) {
      const start = raw.lastIndexOf('\n', hit.index) + 1;
      index += countNewlines(raw.slice(from, start));
      from = search.lastIndex = raw.indexOf('\n', hit.index) + 1;
      lines.push(this.line(raw.slice(start, from - 1), index));
    }
    return lines;
  }

  /** Its lines from one index up to another, of which there must be at least one. */
  slice(from: number, to?: number): Block {
    const lines = this.lines.slice(from, to).map(({ text }) => text);
    return Block.of(lines, this.firstLine + from);
  }

  private line(raw: string, index: number): Line {
    return { text: truncate(plainLine(raw), LIMITS.line), number: this.firstLine + index };
  }
}

/** The last `count` lines of some blocks, splitting no more of them than it must. */
export function lastLines(blocks: Block[], count: number): Line[] {
  let lines: Line[] = [];
  for (const block of blocks.toReversed()) {
    if (lines.length < count) lines = [...block.lines.slice(lines.length - count), ...lines];
  }
  return lines;
}
