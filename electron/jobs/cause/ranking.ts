import { LIMITS } from '../../../shared/limits';
import { tellsOfFailure } from './roles';
import type { Whereabouts } from './folders';
import { WEIGHTS, type Finding, type Kind } from './finding';

export interface Candidate extends Finding {
  whereabouts: Whereabouts;
  /** It was also in the last passing log, or a test printed it and then passed. */
  excuse?: 'passedBefore' | 'passedAfter';
  /** The line of the first verdict after it. */
  verdictAt?: number;
  /** The last line of the blocks that follow on from it, and that were only counted. */
  reach?: number;
}

const EXCUSES = { passedBefore: 200, passedAfter: 36 };
/** A block loses this much each time that its distance from a verdict or the end doubles. */
const PER_DOUBLING = 3;
const NEAR_LINES = 8;
/** A program that went on for this long after a compiler's error had expected it. */
const SURVIVED = { lines: 400, penalty: 36 };
const EPILOGUE_LINES = 200;
/** Blocks this close together are one failure, and the later ones follow from the first. */
const RUN_GAPS: Partial<Record<Kind, number>> = {
  diagnostic: 400,
  error: 12,
  lint: 12,
  diff: 12,
  warning: 12,
  verdict: 12,
};
/** A crash ends its program, so an earlier one was only logged. A weak sign means more the later it comes. */
const LATEST_WINS: Kind[] = ['crash', 'trouble', 'lastWords'];
const MAX_SEEN = 50_000;
/** A row does not name its file, so two that are alike are still two errors. */
const TABLE_ROW = /^ +\d+:\d+ /;
const KEPT = { first: 150, last: 150 };

/** A runner or a compiler reported it as a failure, so it counts wherever in the log it stands. */
export function isReported({ kind }: Pick<Finding, 'kind'>): boolean {
  return WEIGHTS[kind] >= WEIGHTS.testName;
}

function weightOf({ kind, bonus = 0, excuse }: Candidate): number {
  return WEIGHTS[kind] + bonus - (excuse ? EXCUSES[excuse] : 0);
}

/** `distance` is to the next verdict, or else to the end. */
function decayOf(candidate: Candidate, distance: number, endLine: number): number {
  if (candidate.kind === 'diagnostic') return distance > SURVIVED.lines ? SURVIVED.penalty : 0;
  if (isReported(candidate)) return 0;
  const doublings = (lines: number, near: number): number => Math.log2(Math.max(1, lines / near));
  return (
    PER_DOUBLING * doublings(distance, NEAR_LINES) +
    Math.floor(doublings(endLine - candidate.last, EPILOGUE_LINES))
  );
}

function isInRun({ kind, last, reach = last }: Candidate, line: number): boolean {
  return line - reach <= (RUN_GAPS[kind] ?? -Infinity);
}

/** The first and the last candidates of one kind and excuse. */
export class Group {
  readonly kept: Candidate[] = [];
  /** It includes those that were dropped, or never read. */
  count = 0;
  /** They can be listed as problems. */
  readonly isList: boolean;
  /** Runners repeat their failures in a summary, so each is noted, and so is the line that opened it. */
  private readonly failures = new Set<string>();
  private readonly openings = new Set<string>();
  /** The same line may open different failures, as rustc's "mismatched types" does. */
  private openingsAreShared = false;

  constructor(readonly kind: Kind) {
    this.isList = isReported({ kind }) || kind === 'lint';
  }

  get hasRoom(): boolean {
    return this.isList && this.kept.length < LIMITS.problems;
  }

  add(candidate: Candidate, opening: string): void {
    const { kept } = this;
    const { place, name, message } = candidate;
    const key = `${place?.file}:${place?.line}:${place?.column} ${name ?? message}`;
    if (isReported(candidate) && !this.isNewFailure(key, opening)) return this.extend(candidate.first);
    this.count++;
    if (kept.push(candidate) <= KEPT.first + KEPT.last) return;
    const [before, dropped] = [kept[KEPT.first - 1], ...kept.splice(KEPT.first, 1)];
    if (before && dropped && isInRun(before, dropped.first)) before.reach = dropped.reach ?? dropped.last;
  }

  addAlike(line: number, opening: string): void {
    this.extend(line);
    if (!this.isList) return;
    if (
      this.kind === 'lint' ||
      this.openingsAreShared ||
      TABLE_ROW.test(opening) ||
      isNew(opening, this.openings)
    )
      this.count++;
  }

  private extend(line: number): void {
    const latest = this.kept.at(-1);
    if (latest && isInRun(latest, line)) latest.reach = Math.max(line, latest.reach ?? latest.last);
  }

  private isNewFailure(key: string, opening: string): boolean {
    const isUnread = isNew(key, this.failures);
    if (isNew(opening, this.openings)) return isUnread;
    // It may have been counted when it was skipped.
    if (isUnread && !this.openingsAreShared && this.count > this.kept.length) return false;
    return (this.openingsAreShared = isUnread);
  }
}

function isNew(key: string, seen: Set<string>): boolean {
  if (seen.has(key)) return false;
  // It is copied, since a slice would keep all the text around it in memory.
  if (seen.size < MAX_SEEN) seen.add(structuredClone(key));
  return true;
}

/** Collects candidates, and picks the cause among them. */
export class Ranking {
  private readonly groups = new Map<string, Group>();
  private awaitingVerdict: Candidate[] = [];

  /** The weight of the surest candidate so far. */
  topWeight = 0;

  /** `opening` is the line that led to it, as it was printed. */
  add(candidate: Candidate, opening: string): Group {
    this.topWeight = Math.max(this.topWeight, weightOf(candidate));
    if (candidate.kind === 'verdict' && tellsOfFailure(candidate.message)) this.noteVerdict(candidate.first);
    else if (this.awaitingVerdict.push(candidate) > 2 * KEPT.last) this.awaitingVerdict.splice(0, KEPT.last);

    const name = `${candidate.kind} ${candidate.excuse}`;
    const group = this.groups.get(name) ?? new Group(candidate.kind);
    this.groups.set(name, group);
    group.add(candidate, opening);
    return group;
  }

  /** Takes a line that was not read for one more of a group. */
  addAlike(group: Group, line: number, opening: string): void {
    group.addAlike(line, opening);
    if (group.kind === 'verdict' && this.awaitingVerdict.length > 0 && tellsOfFailure(opening))
      this.noteVerdict(line);
  }

  private noteVerdict(line: number): void {
    for (const each of this.awaitingVerdict) each.verdictAt = line;
    this.awaitingVerdict = [];
  }

  /** The cause, and the other failures of its kind. */
  rank(endLine: number): { best: Candidate; peers: Candidate[]; count: number } | undefined {
    let top: { best: Candidate; peers: Candidate[]; count: number; score: number } | undefined;
    for (const { kept, count } of this.groups.values()) {
      // A run of blocks is as near to the verdict as its last one.
      let distance = 0;
      for (let index = kept.length - 1, candidate; (candidate = kept[index]); index--) {
        const next = kept[index + 1];
        const leadsRun = next && isInRun(candidate, next.first);
        const own = (candidate.verdictAt ?? endLine) - (candidate.reach ?? candidate.last);
        distance = leadsRun ? Math.min(distance, own) : own;
        const decay = decayOf(candidate, distance, endLine);
        const recency = LATEST_WINS.includes(candidate.kind) ? candidate.first / (endLine + 1) : 0;
        const score = weightOf(candidate) - decay + recency;
        if (!top || score > top.score || (score === top.score && candidate.first < top.best.first))
          top = { best: candidate, peers: kept, count, score };
      }
    }
    if (!top) return undefined;
    const { best, peers, count } = top;
    const crashes = [...this.groups.values()].flatMap(({ kind, kept }) => (kind === 'crash' ? kept : []));
    const others = peers.filter((each) => each !== best);
    return { best: withCrash(best, crashes), peers: others.map((each) => withCrash(each, crashes)), count };
  }
}

/** A runner that does not hold back its tests' output only names those that failed. */
function withCrash(test: Candidate, crashes: Candidate[]): Candidate {
  const { kind, name, tool } = test;
  const crash = kind === 'testName' && name ? crashes.find((each) => each.name === name) : undefined;
  return crash ? { ...crash, kind, tool, message: `${name}: ${crash.message}` } : test;
}
