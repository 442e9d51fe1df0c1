import type { Passage } from './passage';
import { stripPrefixes, type Labels } from './prefixes';
import { roleOf, type Role } from './roles';

/** Terraform draws a bar beside each error, and uv and pip an arrow to its reason. */
const BAR_OR_ARROW = /^(?:│|[╰├]─[>▶])/;
const TO_REASON = /^[╰├]─[>▶]/;

/** A line as its tool printed it. */
export class Line {
  readonly labels: Labels;
  /** It has no prefix and no indentation. */
  readonly text: string;
  readonly indent: number;
  private knownRole?: Role;

  constructor(
    readonly whole: string,
    /** It is counted from 0. */
    readonly number: number,
  ) {
    const stripped = stripPrefixes(whole);
    const text = stripped.text.trimStart();
    this.labels = stripped;
    this.indent = stripped.text.length - text.length;
    this.text = (
      text.charCodeAt(0) > 0xff ? text.replace(this.indent === 0 ? BAR_OR_ARROW : TO_REASON, '') : text
    ).trim();
  }

  get role(): Role {
    if (this.knownRole) return this.knownRole;
    const role = roleOf(this.text);
    return (this.knownRole = role === 'text' && this.labels.level === 'warning' ? 'warning' : role);
  }
}

/** The part of a log that is in memory. A line is taken apart only when it is asked for. */
export class LineWindow {
  start = 0;
  end = 0;
  private passages: Passage[] = [];
  private readonly parsed = new Map<number, Line>();

  /** What came before a gap is dropped. */
  append(passage: Passage): void {
    if (passage.start !== this.end) {
      this.dropBefore(Infinity);
      this.start = passage.start;
    }
    if (passage.count > 0) this.passages.push(passage);
    this.end = passage.end;
  }

  dropBefore(number: number): void {
    if (number <= this.start) return;
    this.start = number;
    this.passages = this.passages.filter(({ end }) => end > number);
    for (const each of this.parsed.keys()) if (each < number) this.parsed.delete(each);
  }

  textAt(number: number): string {
    const passage = this.passages.findLast(({ start }) => start <= number);
    return passage && number < passage.end ? passage.at(number - passage.start) : '';
  }

  at(number: number): Line | undefined {
    if (number < this.start || number >= this.end) return undefined;
    let line = this.parsed.get(number);
    if (!line) this.parsed.set(number, (line = new Line(this.textAt(number), number)));
    return line;
  }

  /** The lines that the same tool printed next, up to the first for which `ends` holds. */
  below(line: Line, count: number, ends?: (line: Line) => unknown): Line[] {
    return this.walk(line, 1, count, ends);
  }

  /** The same upwards, with the nearest first. */
  above(line: Line, count: number, ends?: (line: Line) => unknown): Line[] {
    return this.walk(line, -1, count, ends);
  }

  private walk(from: Line, step: number, count: number, ends?: (line: Line) => unknown): Line[] {
    const lines: Line[] = [];
    const { source } = from.labels;
    for (let taken = 1, line; taken <= count && (line = this.at(from.number + taken * step)); taken++) {
      if (source && line.labels.source && line.labels.source !== source) continue;
      if (ends?.(line)) break;
      lines.push(line);
    }
    return lines;
  }
}
