import type { Problem } from '../../../shared/problem';

export const FIELDS = ['file', 'location', 'line', 'column', 'severity', 'code', 'message'] as const;
export type Field = (typeof FIELDS)[number];

/** One line of a problem. A field is in the group whose number it gives, or else in the group of its name. */
export type Pattern = { regexp: RegExp; loop?: boolean } & Partial<Record<Field, number>>;

export type FileLocation =
  /** Relative to `folder`, or else to where the job ran. */
  { kind: 'relative'; folder?: string } | { kind: 'search'; include: string[]; exclude: string[] };

export interface Background {
  activeOnStart: boolean;
  begins: RegExp;
  ends: RegExp;
}

export interface Matcher {
  name: string;
  owner: string;
  /** The ways in which a problem is printed, each as consecutive lines. None, if it only follows cycles. */
  forms: Pattern[][];
  /** Its problems are about a whole file, and need no line. */
  wholeFile?: boolean;
  /** For a problem that names none. */
  severity: Problem['severity'];
  fileLocation: FileLocation;
  background?: Background;
  /** Found in the last line of every problem. Output without it is skipped whole, which is what makes a flood cheap. */
  clue?: RegExp;
  /** The same, for errors alone. */
  errorClue?: RegExp;
  /** A character of every such line. */
  mark?: string;
}
