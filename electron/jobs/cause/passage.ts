import { joinLines, splitBlock } from '../log/line-buffer';
import type { PlainLines } from '../log/plain-lines';

/** The patterns run with no guard, so they get no more of a line than a cause can show. */
const MAX_LINE = 600;

/** It is past the end of any line. */
export const NO_MATCH = MAX_LINE + 1;

/** Consecutive lines, each cut to the limit. They stay one text, since most of them are only searched. */
export class Passage {
  readonly start: number;
  private readonly text: string;
  private readonly offsets: number[];
  private readonly uncutOffsets: number[];

  constructor({ text, firstLine }: PlainLines) {
    const { offsets, longest } = measure(text);
    const isCut = longest > MAX_LINE;
    this.start = firstLine;
    this.text = isCut ? joinLines(splitBlock(text).map((line) => line.slice(0, MAX_LINE))) : text;
    this.offsets = isCut ? measure(this.text).offsets : offsets;
    this.uncutOffsets = offsets;
  }

  get count(): number {
    return this.offsets.length - 1;
  }

  get end(): number {
    return this.start + this.count;
  }

  /** The characters that were printed before this line. */
  offsetOf(index: number): number {
    return this.uncutOffsets[index]!;
  }

  at(index: number): string {
    return this.text.slice(this.offsets[index], this.offsets[index + 1]! - 1);
  }

  /** For each line, where its first match starts. The patterns must have the flags `g` and `m`. */
  search(patterns: RegExp[]): Uint16Array {
    const { text, offsets } = this;
    const columns = new Uint16Array(this.count).fill(NO_MATCH);
    for (const pattern of patterns) {
      pattern.lastIndex = 0;
      for (let line = 0, match; (match = pattern.exec(text)); pattern.lastIndex = offsets[++line]!) {
        while (offsets[line + 1]! <= match.index) line++;
        columns[line] = Math.min(columns[line]!, match.index - offsets[line]!);
      }
    }
    return columns;
  }
}

/** The offsets are where each line starts, and where the last one ends. */
function measure(text: string): { offsets: number[]; longest: number } {
  const offsets = [0];
  let longest = 0;
  for (let start = 0, end; (end = text.indexOf('\n', start)) !== -1; offsets.push((start = end + 1)))
    if (end - start > longest) longest = end - start;
  return { offsets, longest };
}
