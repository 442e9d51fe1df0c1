import { existsSync } from 'node:fs';
import path from 'node:path';
import { existingFolder, isFolder } from '../platform/files/folder';

/** What `--workspace` names. A `.code-workspace` file stands for the folder that holds it, or holds its `.vscode`. */
export function namedFolder(given: string): string {
  if (!given.endsWith('.code-workspace') || !existsSync(given) || isFolder(given)) return given;
  const folder = path.dirname(path.resolve(given));
  return path.basename(folder) === '.vscode' ? path.dirname(folder) : folder;
}

export function workspaceFolder(given: string): string {
  return existingFolder(namedFolder(given));
}
