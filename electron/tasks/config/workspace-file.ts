// VS Code's `.code-workspace` files, each of which joins several folders and may have tasks and settings of its own.
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { z } from 'zod';
import { checked } from '../../../shared/errors';
import { namesIn, realFolder } from '../../platform/files/folder';
import { readJsoncFile } from '../../platform/files/jsonc';
import type { Watched } from '../../platform/files/watch';

export const WORKSPACE_EXTENSION = '.code-workspace';
const MAX_FILES = 20;
const MAX_FOLDERS = 200;

const Content = z.object({
  folders: z
    .array(z.object({ name: z.string().optional(), path: z.string().optional(), uri: z.string().optional() }))
    .max(MAX_FOLDERS, `more entries than the limit of ${MAX_FOLDERS}`)
    .default([]),
  settings: z.unknown().optional(),
  tasks: z.unknown().optional(),
});

export interface WorkspaceFile {
  path: string;
  /** In the file's order. */
  folders: { name: string; path: string }[];
  settings: unknown;
  tasks: unknown;
}

/** They are looked for in the folder and in its `.vscode`. */
export function workspaceFilePlaces(workspace: string): Exclude<Watched, string>[] {
  const matches = (name: string): boolean => name.endsWith(WORKSPACE_EXTENSION);
  return [workspace, path.join(workspace, '.vscode')].map((folder) => ({ folder, matches }));
}

export function findWorkspaceFiles(workspace: string): string[] {
  return workspaceFilePlaces(workspace)
    .flatMap(({ folder, matches }) =>
      namesIn(folder)
        .filter(matches)
        .sort()
        .map((name) => path.join(folder, name)),
    )
    .slice(0, MAX_FILES);
}

export function readWorkspaceFile(file: string): WorkspaceFile {
  const { folders, settings, tasks } = checked(Content, readJsoncFile(file) ?? {});
  const local = folders.flatMap(({ name, path: written, uri }) => {
    // Any other URI is a folder on another machine.
    const place =
      written?.replaceAll('\\', '/') ?? (uri?.startsWith('file:') ? fileURLToPath(uri) : undefined);
    if (place === undefined) return [];
    const folder = path.resolve(path.dirname(file), place);
    return { name: name || path.basename(folder), path: realFolder(folder) };
  });
  return { path: file, folders: local, settings, tasks };
}
