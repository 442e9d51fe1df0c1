import { LIMITS } from '../../../shared/limits';
import type { Problem } from '../../../shared/problem';
import { truncate } from '../../../shared/text';
import { FOLDER_CLUE, FOLDER_MARKS, FolderTracker, type Whereabouts } from '../cause/folders';
import { stripPrefixes } from '../cause/prefixes';
import { lastLines, type Block, type Line } from './block';
import { FIELDS, type Field, type FileLocation, type Matcher, type Pattern } from './matcher';
import { PatternGuard } from './pattern-guard';
import { readSeverity } from './severity';

/** A problem whose file is still as the tool printed it. */
export type Found = Problem & { logLine: number; fileLocation: FileLocation; whereabouts: Whereabouts };

/** A flood of the same few problems must fill a scanner too, or every line of it would be read. */
const REPEATS_PER_PROBLEM = 100;

/** npm, pnpm and yarn echo a script before they run it, and its text may look like a problem. */
const ECHOED_COMMAND = /^[>$] /;

type Fields = Partial<Record<Field, string>>;

/** Collects one matcher's problems: the first `limit`, and the first error even if it comes after them. */
export class Scanner {
  private readonly problems = new Map<string, Found>();
  private errors = 0;
  private repeats = 0;
  /** The latest blocks, in which a problem of several lines may have begun. */
  private earlier: Block[] = [];
  /** For each form whose last pattern is looping, what the lines above the loop gave. */
  private readonly loops = new Map<Pattern[], Fields>();
  private readonly linesAbove: number;
  private readonly guard: PatternGuard;
  private readonly folders = new FolderTracker();
  /** The lines of the current block that change the folder, and that no problem has passed yet. */
  private folderLines: Line[] = [];

  constructor(
    readonly matcher: Matcher,
    onWarning: (text: string) => void,
    private readonly limit: number = LIMITS.problems,
  ) {
    this.linesAbove = Math.max(1, ...matcher.forms.map((form) => form.length)) - 1;
    this.guard = new PatternGuard(
      () => onWarning(`Problem matcher "${matcher.name}" was turned off: its pattern takes too long`),
      matcher.clue !== undefined,
    );
  }

  get found(): Found[] {
    return [...this.problems.values()];
  }

  get hasError(): boolean {
    return this.errors > 0;
  }

  private get isFull(): boolean {
    return this.problems.size >= this.limit || this.repeats >= this.limit * REPEATS_PER_PROBLEM;
  }

  take(block: Block): void {
    const { isFull } = this;
    if ((isFull && this.hasError) || this.guard.hasGivenUp) return;
    const { forms, clue, errorClue = clue, mark } = this.matcher;
    const wanted = isFull ? errorClue : clue;
    const mayChangeFolder = FOLDER_MARKS.some((each) => block.holds(FOLDER_CLUE, each));
    this.folderLines = mayChangeFolder ? block.linesHolding(FOLDER_CLUE) : [];
    if (wanted && !block.holds(wanted, mark)) {
      this.loops.clear();
    } else {
      for (const form of forms) {
        const standsAlone = form.length === 1 && wanted;
        this.scan(form, standsAlone ? block.linesHolding(wanted) : block.lines);
      }
    }
    this.followFolders(Infinity);
    this.remember(block);
  }

  reset(): void {
    this.problems.clear();
    this.loops.clear();
    this.errors = this.repeats = 0;
    this.earlier = [];
  }

  private followFolders(before: number): void {
    for (let line; (line = this.folderLines[0]) && line.number < before; this.folderLines.shift())
      this.folders.take(stripPrefixes(line.text).text);
  }

  private remember(block: Block): void {
    if (this.earlier.push(block) > this.linesAbove) this.earlier.shift();
  }

  private scan(form: Pattern[], own: Line[]): void {
    const [heads, last] = [form.slice(0, -1), form.at(-1)];
    if (!last) return;
    const endings = this.guard.exec(last.regexp, own);
    if (!endings.some(Boolean)) return void this.loops.delete(form);

    const above = lastLines(this.earlier, heads.length);
    const lines = [...above, ...own];
    const headMatches = heads.map(({ regexp }) => this.guard.exec(regexp, lines));
    const headFrom = (start: number): Fields | undefined =>
      heads.reduce<Fields | undefined>((fields, pattern, index) => {
        const match = headMatches[index]?.[start + index];
        return fields && match ? withFields(fields, pattern, match) : undefined;
      }, {});

    for (const [index, match] of endings.entries()) {
      const start = above.length + index - heads.length;
      const head = match && (this.loops.get(form) ?? headFrom(start));
      if (head && last.loop) this.loops.set(form, head);
      else this.loops.delete(form);
      const line = last.loop ? own[index] : lines[start];
      if (head && line) this.add(withFields(head, last, match), line);
    }
  }

  private add(fields: Fields, { number }: Line): void {
    const severity = readSeverity(fields.severity ?? '') ?? this.matcher.severity;
    if (this.isFull && (this.hasError || severity !== 'error')) return;
    const { message, code } = fields;
    // A pattern takes a runner's prefix for the start of the path.
    const { text: file, ...labels } = stripPrefixes(fields.file ?? '');
    const place = this.matcher.wholeFile ? { line: 1, column: null } : readPlace(fields);
    if (!file || file.length > LIMITS.path || ECHOED_COMMAND.test(file) || !message || !place) return;

    this.followFolders(number);
    const found: Found = {
      file,
      whereabouts: this.folders.of(labels),
      ...place,
      severity,
      message: truncate(message, LIMITS.title),
      code: code ? truncate(code, LIMITS.name) : null,
      logLine: number,
      fileLocation: this.matcher.fileLocation,
    };
    const key = keyOf(found);
    if (this.problems.has(key)) this.repeats++;
    else this.problems.set(key, found);
    if (severity === 'error') this.errors++;
  }
}

/** In the order in which they were printed, each once. */
export function inLogOrder(found: Found[]): Found[] {
  const seen = new Set<string>();
  return found
    .toSorted((a, b) => a.logLine - b.logLine)
    .filter((each) => !seen.has(keyOf(each)) && seen.add(keyOf(each)));
}

function keyOf({ whereabouts, file, line, column, severity, message }: Found): string {
  return [whereabouts.folders[0] ?? whereabouts.packageName, file, line, column, severity, message].join(
    '\0',
  );
}

/** The first line to give a field wins, but a message goes on from line to line. */
function withFields(earlier: Fields, pattern: Pattern, match: RegExpExecArray): Fields {
  const fields = { ...earlier };
  for (const field of FIELDS) {
    const group = pattern[field];
    const value = (group === undefined ? match.groups?.[field] : match[group])?.trim();
    if (!value) continue;
    if (field === 'message' && fields.message) fields.message += `\n${value}`;
    else fields[field] ??= value;
  }
  return fields;
}

function readPlace({
  location,
  line = '',
  column = '',
}: Fields): Pick<Problem, 'line' | 'column'> | undefined {
  const [row, offset] = (location?.split(/[,:]/) ?? [line, column]).map(
    (text) => /^\s*\d{1,9}(?!\d)/.exec(text)?.[0],
  );
  return row ? { line: Number(row), column: offset ? Number(offset) : null } : undefined;
}
