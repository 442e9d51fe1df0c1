import type { Place } from '../../../shared/places';

/** How surely each kind of block is the cause. `ranking.ts` adds what its position says. */
export const WEIGHTS = {
  /** A test runner's account of one failed test. */
  testReport: 100,
  /** The name of a failed test, with a message under it. */
  testWithMessage: 94,
  /** A compiler's or a linter's error, with its place. */
  diagnostic: 88,
  testName: 84,
  /** An exception with a stack. */
  crash: 70,
  /** A line that calls itself an error. */
  error: 60,
  /** A place and a message with no severity, as linters print. */
  lint: 52,
  /** The first item under a heading such as "Errors:". */
  listed: 50,
  diff: 48,
  /** A line whose words name a fault. */
  fault: 46,
  /** A line whose words only speak of trouble. */
  trouble: 30,
  lastWords: 24,
  warning: 20,
  verdict: 10,
} as const;

export type Kind = keyof typeof WEIGHTS;

/** A block of the log that may be the cause. */
export interface Finding {
  kind: Kind;
  /** It is added to the weight of the kind. */
  bonus?: number;
  message: string;
  /** It names a failed test that has no message, which a runner may word in two ways, or the test that crashed. */
  name?: string;
  place?: Place;
  code?: string;
  tool?: string;
  /** The block's lines, counted from 0. */
  first: number;
  last: number;
  /** It is given where the message stands below the line that opens the block. */
  messageLine?: number;
}
