// Reading a line costs many times what finding its clue does, and a log may be nothing but clues.
// So the lines that are read are rationed, and one that is not read is taken to be like the last of its shape.
import type { Group } from './ranking';

/** Lines that start alike up to the word after their clue, or that open the same format of report. */
export interface Shape {
  reads: number;
  /** The number of the format of report that it opens, or -1. */
  format: number;
  /** The candidates that the last such line joined, if it gave one. */
  group?: Group;
}

/** A log may have this many lines read, and one more for each so many characters. */
const ALLOWANCE = { initial: 450, charactersPerLine: 8 * 1024 };
/** A line is read only while more than this is left, so the last of the allowance goes to what is rare. */
const RESERVES = { any: 250, forList: 100, rare: 0 };
const RARE_READS = 2;
const MAX_SHAPES = 20_000;

/** Decides which of the lines that hold a clue are read. */
export class Sampler {
  private left = ALLOWANCE.initial;
  private readonly shapes = new Map<number, Shape>();
  private readonly marks = new Map<number, Shape>();
  private readonly reports = new Map<string, Shape>();

  /** `formatOf` gives the number of the format of report that a line opens, or -1. */
  constructor(private readonly formatOf: (line: string) => number) {}

  /** Lines with a different `context` never have the same shape. */
  shapeOf(line: string, clueAt: number, context: number): Shape {
    // The clue may be in the name of a test, whose outcome follows later.
    const seed = 2 * context + Number(line.includes('FAIL', clueAt));
    const key = hashOfStart(line, clueAt, seed, 2);
    const known = this.shapes.get(key);
    if (known) return known;
    // The word after the clue is often a test's name. Once the list is full, the mark before it is enough.
    const markKey = hashOfStart(line, clueAt, seed, 1);
    const marked = this.marks.get(markKey);
    if (marked?.group?.isList && !marked.group.hasRoom) return marked;

    const format = this.formatOf(line);
    const shape = format === -1 ? { reads: 0, format } : this.shapeOfReport(line, format, context);
    if (this.shapes.size < MAX_SHAPES) {
      this.shapes.set(key, shape);
      if (format !== -1) this.marks.set(markKey, shape);
    }
    return shape;
  }

  admits(shape: Shape): boolean {
    // Once a runner's failures fill the list, the rest of them are only counted.
    if (shape.group?.kind === 'testReport' && !shape.group.hasRoom) return false;
    const need = shape.reads < RARE_READS ? 'rare' : shape.group?.hasRoom ? 'forList' : 'any';
    // The first report of a format is always read, since it may outrank all else.
    if (this.left <= RESERVES[need] && !(shape.format !== -1 && need === 'rare')) return false;
    shape.reads++;
    this.left--;
    return true;
  }

  spend(lines: number): void {
    this.left -= lines;
  }

  earn(characters: number): void {
    this.left = Math.min(ALLOWANCE.initial, this.left + characters / ALLOWANCE.charactersPerLine);
  }

  private shapeOfReport(line: string, format: number, context: number): Shape {
    const key = `${format} ${context} ${line.startsWith(' ')}`;
    const shape = this.reports.get(key) ?? { reads: 0, format };
    this.reports.set(key, shape);
    return shape;
  }
}

const SPACE = 0x20;

/** Covers whether the line is indented, the marks before the clue, and then so many words without their numbers. */
function hashOfStart(line: string, clueAt: number, seed: number, words: number): number {
  let hash = 2 * seed + Number(line.charCodeAt(0) === SPACE);
  for (let at = 0; at < line.length && words > 0; at++) {
    const code = line.charCodeAt(at);
    if (code === SPACE) {
      if (at > clueAt && line.charCodeAt(at - 1) !== SPACE) words--;
    } else if (at < clueAt ? isMark(code) : code < 0x30 || code > 0x39) {
      hash = (Math.imul(hash, 31) + code) | 0;
    }
  }
  return hash & 0x3fffffff;
}

/** It is no part of a word, a number or a path. */
function isMark(code: number): boolean {
  if (code < 0x41) return code < 0x2d || code > 0x39;
  return code === 0x5b || code > 0x7a;
}
