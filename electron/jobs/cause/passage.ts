import { joinLines, splitBlock } from '../log/line-buffer';
import type { PlainLines } from '../log/plain-lines';

/** The patterns run with no guard, so they get no more of a line than a cause can show. */
export const MAX_LINE = 600;

/** It is past the end of any line. */
export const NO_MATCH = MAX_LINE + 1;

/** Consecutive lines, each cut to the limit. They stay one text, since most of them are only searched. */
export class Passage {
  readonly start: number;
  private text: string;
  /** Where each line starts in the text, and where the last one ends. */
  private readonly offsets = [0];

  constructor({ text, firstLine }: PlainLines) {
    this.start = firstLine;
    this.text = text;
    if (this.measure()) return;
    this.text = joinLines(splitBlock(text).map((line) => line.slice(0, MAX_LINE)));
    this.measure();
  }

  get count(): number {
    return this.offsets.length - 1;
  }

  get end(): number {
    return this.start + this.count;
  }

  /** The characters before this line. */
  offsetOf(index: number): number {
    return this.offsets[index]!;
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

  /** False if a line is too long. */
  private measure(): boolean {
    const { text, offsets } = this;
    offsets.length = 1;
    for (let start = 0, end; (end = text.indexOf('\n', start)) !== -1; offsets.push((start = end + 1)))
      if (end - start > MAX_LINE) return false;
    return true;
  }
}
