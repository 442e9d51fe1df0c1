import type { PlainLines } from '../log/plain-lines';
import { findClues, type Clue } from './clues';
import { WEIGHTS, type Finding } from './finding';
import { FOLDER_CLUE, FolderTracker } from './folders';
import type { KnownLines } from './known-lines';
import { LineWindow, type Line } from './line-window';
import { readMessage } from './messages';
import { ARROW } from './messages/block';
import { NO_MATCH, Passage } from './passage';
import { withQuickCompilation } from './patterns';
import { stripPrefixes } from './prefixes';
import { isReported, Ranking, type Candidate, type Group } from './ranking';
import { MAX_DETAIL_LINES, formatOf, readReport } from './report';
import { LIST_HEADING, REPORT_FORMATS } from './report-formats';
import { hasPassed } from './roles';
import { Sampler, type Shape } from './sampler';

const LINES_BEFORE_VERDICT = 25;
const LINES_BEFORE_END = 120;
const LINES_TO_PASS = 12;
const STEP_OR_ADDED_LINE = /\.\.\.$|^\+/;
/** Jest and Vitest put this above what a test logged. */
const LOGGED_BY_TEST = /^(?:console\.\w+$|std(?:out|err) \| )/;

const formatIn = (printed: string): number => formatOf(stripPrefixes(printed).text.trim());
const isBrief = (format: number): boolean => Boolean(REPORT_FORMATS[format]?.brief);

/** A line that waits for its turn. */
interface Waiting {
  number: number;
  /** It is given for a line with a clue. */
  shape?: Shape;
  /** It is not read, and counts as the last of its shape did. */
  isSkipped?: boolean;
}

/** Reads a log piece by piece, in bounded memory, and ranks what may be the cause of its failure. */
export class CauseFinder {
  private readonly window = new LineWindow();
  private readonly ranking = new Ranking();
  private readonly folders = new FolderTracker();
  private readonly sampler = new Sampler(formatIn);
  /** It is in the order of the log. */
  private readonly queue: Waiting[] = [];
  /** They wait for the lines below them. */
  private clues: Clue[] = [];
  /** The characters of the log so far, and those that the sampler has been told of. */
  private characters = 0;
  private earnedTo = 0;
  /** Lines before this one belong to a block that has been read. */
  private readTo = 0;
  /** The heading above a numbered list says what it lists. */
  private list?: 'failures' | 'harmless';
  /** When nothing speaks of a failure, the last thing that the program said before its verdict is the best guess. */
  private lastWords?: Line;
  private hasVerdict = false;

  constructor(private readonly passedBefore?: KnownLines) {}

  /** Takes plain lines. A gap in their numbers is a part of the log that was not kept. */
  take(lines: PlainLines): void {
    const { window } = this;
    const passage = new Passage(lines);
    withQuickCompilation(() => {
      if (passage.start !== window.end) {
        this.advance(window.end);
        this.readQueue(Infinity);
      }
      window.append(passage);
      for (const clue of findClues(passage, this.hasFullReport ? 'reports' : 'all')) {
        clue.offset += this.characters;
        this.clues.push(clue);
      }
      this.characters += lines.text.length;
      this.advance(window.end - MAX_DETAIL_LINES);
    });
    window.dropBefore(window.end - 2 * MAX_DETAIL_LINES);
  }

  finish(): ReturnType<Ranking['rank']> {
    const { end } = this.window;
    withQuickCompilation(() => {
      this.advance(end - LINES_BEFORE_END, true);
      this.enqueue(end - 1, LINES_BEFORE_END);
      this.readQueue(Infinity);
      this.addLastWords(this.hasVerdict ? -2 : 0);
    });
    return this.ranking.rank(end);
  }

  /** Nothing that a program merely said can outrank what has been found. */
  private get hasReport(): boolean {
    return this.ranking.topWeight > WEIGHTS.diagnostic;
  }

  /** Only other such reports still matter, for the list. */
  private get hasFullReport(): boolean {
    return this.ranking.topWeight >= WEIGHTS.testReport;
  }

  private advance(to: number, isNearEnd = false): void {
    let taken = 0;
    for (let clue; (clue = this.clues[taken]) && clue.number < to; taken++) this.takeClue(clue, isNearEnd);
    this.clues = this.clues.slice(taken);
    this.readQueue(to - LINES_BEFORE_VERDICT);
  }

  private takeClue({ number, text, column, reportColumn, offset }: Clue, isNearEnd: boolean): void {
    this.readQueue(number - LINES_BEFORE_VERDICT);
    const clueAt = this.hasFullReport ? reportColumn : column;
    if (clueAt === NO_MATCH) return;
    this.sampler.earn(offset - this.earnedTo);
    this.earnedTo = offset;
    const context =
      (this.list === 'failures' ? 2 : 0) + (!this.hasReport && this.passedBefore?.has(text) ? 1 : 0);
    const shape = this.sampler.shapeOf(text, clueAt, context);
    // A line may only start like a brief report.
    if (this.hasFullReport && isBrief(shape.format) && isBrief(formatIn(text))) return;
    if (!this.sampler.admits(shape) && !(isNearEnd && !this.hasReport))
      return void this.queue.push({ number, shape, isSkipped: true });
    const line = this.window.at(number);
    if (!line || hasPassed(line.text)) return;
    const isVerdict = !this.hasReport && line.role === 'verdict';
    const waiting = this.queue.length;
    this.enqueue(number, isVerdict ? LINES_BEFORE_VERDICT : ARROW.test(line.text) ? 1 : 0, shape);
    this.sampler.spend(this.queue.length - waiting - 1);
  }

  /** The line and those before it will all be read. */
  private enqueue(number: number, linesBefore: number, shape?: Shape): void {
    const from = Math.max(number - linesBefore, this.window.start);
    const shapes = new Map([[number, shape]]);
    for (let last; (last = this.queue.at(-1)) && last.number >= from; this.queue.pop())
      shapes.set(last.number, last.shape);
    for (let each = from; each <= number; each++) this.queue.push({ number: each, shape: shapes.get(each) });
  }

  private readQueue(before: number): void {
    for (let next; (next = this.queue[0]) && next.number < before; this.queue.shift()) {
      const { number, shape, isSkipped } = next;
      if (shape && isSkipped) this.skip(number, shape);
      else {
        const line = this.window.at(number);
        const group = line?.text ? this.read(line) : undefined;
        if (shape) shape.group = group;
      }
    }
  }

  private skip(number: number, shape: Shape): void {
    const text = this.window.textAt(number);
    if (shape.group) this.ranking.addAlike(shape.group, number, text);
    else if (FOLDER_CLUE.test(text)) this.folders.take(this.window.at(number)?.text ?? '');
  }

  /** Returns the candidates that the line joined, if it gave one. */
  private read(line: Line): Group | undefined {
    if (FOLDER_CLUE.test(line.text)) this.folders.take(line.text);
    const heading = LIST_HEADING.exec(line.text);
    if (heading) this.list = heading.groups?.harmless ? 'harmless' : 'failures';
    const report = readReport(line, this.window, this.list === 'failures');
    if (!report && (line.number < this.readTo || this.hasReport)) return undefined;
    const finding = report ?? readMessage(line, this.window);
    if (!finding) {
      if (line.role === 'text' && !STEP_OR_ADDED_LINE.test(line.text) && !this.passedBefore?.has(line.whole))
        this.lastWords = line;
      return undefined;
    }
    if (finding.kind !== 'testName') this.readTo = Math.max(this.readTo, finding.last + 1);
    if (finding.kind === 'verdict') {
      this.addLastWords(0);
      this.hasVerdict = true;
    }
    return report && this.list === 'harmless' && /^\d/.test(line.text) ? undefined : this.add(finding, line);
  }

  private add(finding: Finding, line: Line): Group {
    const whereabouts = this.folders.of(line.labels);
    // A heading such as "Traceback" is the same for every failure, so the line with the message counts.
    const printed = this.window.textAt(finding.messageLine ?? line.number);
    const excuse = this.excuseOf(finding, line, printed);
    return this.ranking.add({ ...finding, whereabouts, excuse }, line.whole);
  }

  private excuseOf(finding: Finding, line: Line, printed: string): Candidate['excuse'] {
    const { window, passedBefore } = this;
    const last = window.at(finding.last) ?? line;
    if (passedBefore?.has(printed)) return 'passedBefore';
    if (isReported(finding) || finding.kind === 'verdict' || finding.kind === 'warning') return undefined;
    const after = window
      .below(last, LINES_TO_PASS)
      .find(({ role }) => role === 'passed' || role === 'verdict');
    const isLogged = after?.role === 'passed' || LOGGED_BY_TEST.test(window.at(line.number - 1)?.text ?? '');
    return isLogged ? 'passedAfter' : undefined;
  }

  private addLastWords(bonus: number): void {
    const line = this.lastWords;
    this.lastWords = undefined;
    if (line)
      this.add({ kind: 'lastWords', bonus, message: line.text, first: line.number, last: line.number }, line);
  }
}
