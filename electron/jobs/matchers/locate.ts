import { readdirSync, statSync, type Dirent } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Problem } from '../../../shared/problem';
import { contains } from '../../platform/files/folder';
import { readJsoncFile } from '../../platform/files/jsonc';
import type { Whereabouts } from '../cause/folders';
import type { FileLocation } from './matcher';
import type { Found } from './scanner';

const MAX_SEARCHED_ENTRIES = 50_000;
const MAX_FOLDERS_SEARCHED_FOR_PACKAGE = 2_000;
const NEVER_SEARCHED = ['.git', 'node_modules'];

type Search = Extract<FileLocation, { kind: 'search' }>;

/** Works out which file a tool meant by the name that it printed. */
export class FileLocator {
  private readonly listings = new Map<Search, string[]>();
  private readonly packages = new Map<string, string | undefined>();

  constructor(
    private readonly workspace: string,
    private readonly cwd: string,
  ) {}

  place({ fileLocation, whereabouts, ...problem }: Found): Problem {
    return { ...problem, file: this.resolve(problem.file, whereabouts, fileLocation) };
  }

  /** The path is relative to the workspace when inside it, and else absolute. */
  resolve(printed: string, whereabouts: Whereabouts, location: FileLocation = { kind: 'relative' }): string {
    const name = asPath(printed);
    const implied = this.foldersOf(whereabouts).map((folder) => path.resolve(this.cwd, folder, name));
    const usual = this.candidates(name, location);
    // A log from another machine names folders that are not here.
    const guess = implied.find((each) => contains(this.workspace, each)) ?? usual[0] ?? printed;
    const file = [...implied, ...usual].find((each) => this.isFile(each)) ?? guess;
    return contains(this.workspace, file)
      ? path.relative(this.workspace, file).replaceAll(path.sep, '/')
      : file;
  }

  private foldersOf({ folders, packageName }: Whereabouts): string[] {
    if (folders.length > 0 || !packageName) return folders;
    if (!this.packages.has(packageName))
      this.packages.set(packageName, findPackage(packageName, [this.cwd, this.workspace]));
    return [this.packages.get(packageName) ?? []].flat();
  }

  /** The absolute path of the file, if there is one. */
  find(printed: string): string | undefined {
    const name = asPath(printed);
    const search: Search = { kind: 'search', include: ['.'], exclude: [] };
    const firstIn = (location: FileLocation): string | undefined =>
      this.candidates(name, location).find((each) => this.isFile(each));
    return firstIn({ kind: 'relative' }) ?? firstIn(search);
  }

  private candidates(name: string, location: FileLocation): string[] {
    if (location.kind === 'search') {
      const ending = path.sep + path.normalize(name);
      return [
        ...this.listing(location).filter((file) => file.endsWith(ending)),
        path.resolve(this.cwd, name),
      ];
    }
    const folders = location.folder ? [path.resolve(this.workspace, location.folder)] : this.foldersUpward();
    // Runners of several commands put a label in front of each line, and bundlers a slash in front of a path.
    const names = new Set([name, name.slice(name.indexOf(' ') + 1), name.replace(/^[\\/]/, '')]);
    // Dart writes `package:shop/cart.dart` for the package's `lib/cart.dart`.
    if (name.endsWith('.dart')) names.add(name.replace(/^\w+\//, 'lib/'));
    return [...names].flatMap((each) => folders.map((folder) => path.resolve(folder, each)));
  }

  // Cargo, for one, prints paths from the root of its workspace wherever it is run.
  private foldersUpward(): string[] {
    const folders = [this.cwd];
    for (let folder = this.cwd; folder !== path.dirname(folder) && contains(this.workspace, folder);)
      folders.push((folder = path.dirname(folder)));
    return [...folders, this.workspace];
  }

  /** The files under the folders of a search, shallowest first. */
  private listing(search: Search): string[] {
    const known = this.listings.get(search);
    if (known) return known;
    const resolve = (folder: string): string => path.resolve(this.workspace, folder);
    const [folders, excluded] = [search.include.map(resolve), search.exclude.map(resolve)];
    const files: string[] = [];
    for (const folder of folders) {
      if (files.length + folders.length > MAX_SEARCHED_ENTRIES) break;
      for (const entry of excluded.includes(folder) ? [] : entriesOf(folder)) {
        if (!NEVER_SEARCHED.includes(entry.name))
          (entry.isDirectory() ? folders : files).push(path.join(folder, entry.name));
      }
    }
    this.listings.set(search, files);
    return files;
  }

  private isFile(file: string): boolean {
    // Windows signs in to whatever server a path names, and any output can name one.
    if (file.startsWith('\\\\') && !contains(this.workspace, file)) return false;
    try {
      return statSync(file, { throwIfNoEntry: false })?.isFile() ?? false;
    } catch {
      return false;
    }
  }
}

/** The folder of the npm package of this name, searched for from the top down. */
function findPackage(name: string, roots: string[]): string | undefined {
  const folders = new Set(roots);
  for (const folder of folders) {
    const entries = entriesOf(folder);
    const isPackage = entries.some((entry) => entry.name === 'package.json');
    if (isPackage && packageNameIn(folder) === name) return folder;
    if (folders.size > MAX_FOLDERS_SEARCHED_FOR_PACKAGE || (isPackage && !roots.includes(folder))) continue;
    for (const entry of entries) {
      if (entry.isDirectory() && !entry.name.startsWith('.') && !NEVER_SEARCHED.includes(entry.name))
        folders.add(path.join(folder, entry.name));
    }
  }
  return undefined;
}

function packageNameIn(folder: string): unknown {
  try {
    return (readJsoncFile(path.join(folder, 'package.json')) as { name?: unknown }).name;
  } catch {
    return undefined;
  }
}

function asPath(printed: string): string {
  try {
    return printed.startsWith('file://') ? fileURLToPath(printed) : printed;
  } catch {
    return printed;
  }
}

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}
