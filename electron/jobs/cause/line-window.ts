import { stripPrefixes, type Labels } from './prefixes';
import { roleOf, type Role } from './roles';

/** The patterns run with no guard, so they get no more of a line than a cause can show. */
export const MAX_LINE = 600;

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
    const stripped = stripPrefixes(whole.slice(0, MAX_LINE));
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
  private lines: (string | Line)[] = [];

  constructor(public start = 0) {}

  get end(): number {
    return this.start + this.lines.length;
  }

  append(lines: string[]): void {
    this.lines = this.lines.concat(lines);
  }

  dropBefore(number: number): void {
    if (number <= this.start) return;
    this.lines = this.lines.slice(number - this.start);
    this.start = number;
  }

  textAt(number: number): string {
    const line = this.lines[number - this.start] ?? '';
    return typeof line === 'string' ? line : line.whole;
  }

  at(number: number): Line | undefined {
    const line = this.lines[number - this.start];
    return typeof line === 'string' ? (this.lines[number - this.start] = new Line(line, number)) : line;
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
