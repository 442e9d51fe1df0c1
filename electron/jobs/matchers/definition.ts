// Reads one problem matcher as tasks.json and .aide/matchers.json write it.
import { z } from 'zod';
import { AppError, checked, messageOf } from '../../../shared/errors';
import { PATTERN_ALIASES } from './built-in';
import { type Background, type Field, type FileLocation, type Matcher, type Pattern } from './matcher';
import { readSeverity } from './severity';

const MAX_PATTERN_LINES = 20;
const MAX_REGEXP_LENGTH = 4_000;
const NEVER = /(?!)/;

const Expression = z
  .string()
  .max(MAX_REGEXP_LENGTH)
  .transform((source, context) => {
    try {
      return new RegExp(source);
    } catch (error) {
      context.addIssue(messageOf(error));
      return z.NEVER;
    }
  });

// VS Code takes a group's number as text too.
const Group = z
  .preprocess(
    (value) => (typeof value === 'string' && /^\d+$/.test(value) ? Number(value) : value),
    z.int().nonnegative(),
  )
  .optional();
const PatternLine = z.object({
  regexp: Expression.optional(),
  kind: z.string().toLowerCase().optional(),
  loop: z.boolean().optional(),
  file: Group,
  location: Group,
  line: Group,
  column: Group,
  severity: Group,
  code: Group,
  message: Group,
});
type PatternLine = z.infer<typeof PatternLine>;

// Each short form is widened before it is checked, since a union's complaint names no place.
const listOf = <Item extends z.ZodType>(item: Item, max: number): z.ZodType<z.output<Item>[]> =>
  z.preprocess((value): unknown => [value].flat(), z.array(item).max(max));
const Boundary = z.preprocess(
  (value) => (typeof value === 'object' && value !== null && 'regexp' in value ? value.regexp : value),
  Expression.optional(),
);
const Cycle = z.object({
  activeOnStart: z.boolean().optional(),
  beginsPattern: Boundary,
  endsPattern: Boundary,
});
const Folders = listOf(z.string(), 100).optional();
const Location = z.preprocess(
  (value): unknown => [value].flat(),
  z.tuple([
    z
      .string()
      .toLowerCase()
      .pipe(z.enum(['absolute', 'relative', 'autodetect', 'search'])),
    z.union([z.string(), z.object({ include: Folders, exclude: Folders })]).optional(),
  ]),
);

const Definition = z.object({
  base: z.string().optional(),
  name: z.string().optional(),
  owner: z.string().optional(),
  severity: z.string().optional(),
  fileLocation: Location.optional(),
  pattern: z.unknown().optional(),
  background: Cycle.optional(),
  // Its earlier spellings.
  watching: Cycle.optional(),
  watchedTaskBeginsRegExp: Boundary,
  watchedTaskEndsRegExp: Boundary,
});
type Definition = z.infer<typeof Definition>;

const WithPatternLines = z.object({ pattern: listOf(PatternLine, MAX_PATTERN_LINES) });

export interface Surroundings {
  /** Throws for a name that no matcher has. */
  named(name: string): Matcher;
  expandVariables(text: string): string;
  warn(text: string): void;
}

/** Throws BAD_REQUEST if nothing of it can be used. */
export function readMatcher(value: unknown, around: Surroundings): Matcher {
  const definition = checked(Definition, value);
  const base = definition.base === undefined ? undefined : around.named(definition.base);
  const background = readBackground(definition, base?.background);
  const { forms, wholeFile, clue, errorClue, mark } = readPatternOrWarn(definition, base, around, background);
  const { name, owner, severity = '', fileLocation } = definition;
  return {
    name: name ?? base?.name ?? owner ?? 'inline',
    owner: owner ?? base?.owner ?? 'external',
    severity: readSeverity(severity) ?? base?.severity ?? 'error',
    fileLocation: fileLocation
      ? readLocation(fileLocation, around)
      : (base?.fileLocation ?? { kind: 'relative' }),
    forms,
    wholeFile,
    clue,
    errorClue,
    mark,
    background,
  };
}

type Recognition = Pick<Matcher, 'forms' | 'wholeFile' | 'clue' | 'errorClue' | 'mark'>;

// Other tasks may wait on a matcher's cycles, so those outlive a pattern that cannot be used.
function readPatternOrWarn(
  { pattern }: Definition,
  base: Matcher | undefined,
  around: Surroundings,
  background: Background | undefined,
): Recognition {
  if (pattern === undefined && base) return base;
  if (pattern === undefined && background) return { forms: [] };
  try {
    return readPattern(pattern, around);
  } catch (error) {
    if (!background) throw error;
    around.warn(`${messageOf(error)}; only its background patterns are used`);
    return { forms: [] };
  }
}

function readPattern(pattern: unknown, around: Surroundings): Recognition {
  if (pattern === undefined) throw new AppError('BAD_REQUEST', 'it needs a "pattern" or a "base"');
  if (typeof pattern === 'string') return around.named(PATTERN_ALIASES.get(pattern.slice(1)) ?? pattern);

  const written = checked(WithPatternLines, { pattern }).pattern;
  // VS Code demands a pattern even of a matcher that only follows cycles, so people give an empty one.
  if (written.every(({ regexp }) => !regexp || regexp.source === '(?:)')) return { forms: [] };
  const wholeFile = written[0]?.kind === 'file';
  const form = written.map((line, index): Pattern => {
    if (!line.regexp) throw new AppError('BAD_REQUEST', `pattern[${index}] needs a "regexp"`);
    const defaults = written.length === 1 ? defaultGroups(line, wholeFile) : {};
    return { ...defaults, ...line, regexp: line.regexp };
  });

  const has = (field: Field): boolean => form.some((line) => line[field] !== undefined);
  if (!has('file') || !has('message') || !(wholeFile || has('line') || has('location')))
    throw new AppError(
      'BAD_REQUEST',
      'its patterns must give a "file", a "message", and a "line" or "location"',
    );
  return { forms: [form], wholeFile };
}

function defaultGroups({ location }: PatternLine, wholeFile: boolean): Partial<Pattern> {
  return { file: 1, message: 0, ...(location === undefined && !wholeFile && { line: 2, column: 3 }) };
}

function readBackground(definition: Definition, inherited: Background | undefined): Background | undefined {
  const { activeOnStart, beginsPattern, endsPattern } = definition.background ??
    definition.watching ?? {
      beginsPattern: definition.watchedTaskBeginsRegExp,
      endsPattern: definition.watchedTaskEndsRegExp,
    };
  const ends = endsPattern ?? inherited?.ends;
  return (
    ends && {
      activeOnStart: activeOnStart ?? (!beginsPattern && (inherited?.activeOnStart ?? true)),
      begins: beginsPattern ?? inherited?.begins ?? NEVER,
      ends,
    }
  );
}

// A path that is absolute is always tried as it stands, so three of the four kinds come to the same.
function readLocation([kind, detail]: z.infer<typeof Location>, around: Surroundings): FileLocation {
  const expand = (text: string): string => around.expandVariables(text);
  if (kind !== 'search')
    return { kind: 'relative', ...(typeof detail === 'string' && { folder: expand(detail) }) };
  const { include = ['.'], exclude = [] } =
    typeof detail === 'string' ? { include: [detail] } : (detail ?? {});
  return { kind, include: include.map(expand), exclude: exclude.map(expand) };
}
