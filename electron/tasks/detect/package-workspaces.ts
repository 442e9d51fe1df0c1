import path from 'node:path';
import { z } from 'zod';
import { AppError, messageOf } from '../../../shared/errors';
import { isFolder, namesIn } from '../../platform/files/folder';
import { readTextFile } from '../../platform/files/text-file';
import type { Place } from '../task';
import type { Report } from './detected';
import { tinyglobby, yaml } from './libraries';
import { PNPM_WORKSPACE, readManifest } from './package-json';

/** A pattern with `**` would otherwise have us walk all of a build's output. */
const MAX_DEPTH = 6;
const MAX_PATTERNS = 1_000;

/** The system has only so many file watches, for all of the user's programs. */
const MAX_WATCHED_FOLDERS = 200;

const List = z.array(z.string());
/** A pnpm-workspace.yaml may hold only settings, and yarn's object only `nohoist`. */
const Patterns = z
  .union([List, z.object({ packages: List.nullish() }).transform(({ packages }) => packages)])
  .nullish();

/** The folders of a monorepo's packages, relative to its root and with forward slashes. */
export function workspacePackages(place: Place, report: Report): string[] {
  const patterns = declaredPatterns(place)
    .slice(0, MAX_PATTERNS)
    .map((pattern) => ({
      isExcluded: pattern.startsWith('!'),
      glob: path.posix.join(pattern.replace(/^!/, ''), 'package.json'),
    }))
    .filter(({ glob }) => !path.isAbsolute(glob) && !glob.includes('..'));
  const globs = (isExcluded: boolean): string[] =>
    patterns.filter((pattern) => pattern.isExcluded === isExcluded).map(({ glob }) => glob);
  if (globs(false).length === 0) return [];
  const packages = tinyglobby()
    .globSync(globs(false), {
      cwd: place.workspace,
      ignore: ['**/node_modules/**', ...globs(true)],
      deep: MAX_DEPTH,
      expandDirectories: false,
      followSymbolicLinks: false,
    })
    .map((file) => path.posix.dirname(file))
    .filter((folder) => folder !== '.')
    .sort();
  const known = new Set(packages.map((folder) => path.join(place.workspace, folder)));
  for (const folder of known) report.watch(path.join(folder, 'package.json'));
  watchForPackages(place.workspace, globs(false), known, report);
  return packages;
}

/** Watches the folders in which a glob could come to match. It does not look inside the packages that are known. */
function watchForPackages(root: string, globs: string[], known: Set<string>, report: Report): void {
  const queue = globs.map((glob) => ({ folder: root, parts: glob.split('/') }));
  // The queue grows as it is read, so the nearest folders come first.
  for (const [index, { folder, parts }] of queue.entries()) {
    if (index >= globs.length + MAX_WATCHED_FOLDERS) return;
    const wildcard = parts.findIndex((part) => tinyglobby().isDynamicPattern(part));
    if (wildcard < 0) {
      report.watch(path.join(folder, ...parts));
      continue;
    }
    const parent = path.join(folder, ...parts.slice(0, wildcard));
    const isCandidate = (name: string): boolean =>
      name !== 'node_modules' && !name.startsWith('.') && isFolder(path.join(parent, name));
    const present = new Set(namesIn(parent).filter(isCandidate));
    report.watch({ folder: parent, matches: (name) => !present.has(name) && isCandidate(name) });
    const rest = parts.slice(wildcard + 1);
    const isRecursive = parts[wildcard] === '**';
    if (isRecursive) queue.push({ folder: parent, parts: rest });
    for (const name of present) {
      const child = path.join(parent, name);
      if (!known.has(child)) queue.push({ folder: child, parts: isRecursive ? ['**', ...rest] : rest });
    }
  }
}

function declaredPatterns(place: Place): string[] {
  const ofPnpm = readYaml(path.join(place.workspace, PNPM_WORKSPACE));
  const found = Patterns.safeParse(ofPnpm ?? readManifest(place.workspace, place)?.workspaces);
  if (found.success) return found.data ?? [];
  const [file, key] = ofPnpm ? [PNPM_WORKSPACE, 'packages'] : ['package.json', 'workspaces'];
  throw new AppError(
    'BAD_REQUEST',
    `${path.join(place.workspace, file)}: "${key}" must be a list of folders`,
  );
}

function readYaml(file: string): unknown {
  // YAML takes a lone CR for a line break, and this parser does not.
  const text = readTextFile(file)?.replace(/\r\n?/g, '\n');
  try {
    return text === undefined ? undefined : yaml().parse(text, { logLevel: 'error' });
  } catch (error) {
    throw new AppError('BAD_REQUEST', `${file}: ${messageOf(error).split(':\n')[0]}`);
  }
}
