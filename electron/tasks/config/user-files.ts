// Where VS Code, and the editors that are made from it, keep the user's own settings and tasks.
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { z } from 'zod';
import { readJsoncFile } from '../../platform/files/jsonc';
import { xdgConfigHome } from '../../platform/files/paths';

/** In order of precedence. Only the first that the user has is read. */
const EDITORS = ['Code', 'Code - Insiders', 'Code - OSS', 'VSCodium', 'Cursor', 'Windsurf'];

const Storage = z.object({ profileAssociations: z.object({ workspaces: z.record(z.string(), z.string()) }) });

export interface UserFiles {
  tasks: string;
  /** The later override the earlier. */
  settings: string[];
}

export function homeOf(env: NodeJS.ProcessEnv): string {
  return (process.platform === 'win32' ? env.USERPROFILE : env.HOME) || homedir();
}

/** `opened` is the folder or workspace file, which may have a profile of its own. */
export function userFiles(opened: string, env: NodeJS.ProcessEnv): UserFiles {
  const folders = EDITORS.map((editor) => path.join(configFolder(env), editor, 'User'));
  const user = folders.find((folder) => existsSync(folder)) ?? folders[0] ?? '';
  const profile = profileOf(opened, user);
  // A profile that lacks a file shares the default profile's.
  const locate = (name: string): string =>
    profile && existsSync(path.join(profile, name)) ? path.join(profile, name) : path.join(user, name);
  const remote = path.join(homeOf(env), '.vscode-server', 'data', 'Machine', 'settings.json');
  return { tasks: locate('tasks.json'), settings: [locate('settings.json'), remote] };
}

function configFolder(env: NodeJS.ProcessEnv): string {
  if (process.platform === 'win32') return env.APPDATA || path.join(homeOf(env), 'AppData', 'Roaming');
  if (process.platform === 'darwin') return path.join(homeOf(env), 'Library', 'Application Support');
  return xdgConfigHome(env, homeOf(env));
}

function profileOf(opened: string, user: string): string | undefined {
  if (!existsSync(path.join(user, 'profiles'))) return undefined;
  try {
    const { workspaces } = Storage.parse(
      readJsoncFile(path.join(user, 'globalStorage', 'storage.json')),
    ).profileAssociations;
    // The editor escapes more of a URL than Node does, and writes a drive's letter in lower case.
    const plain = (url: string): string => decodeURIComponent(url).toLowerCase();
    const wanted = plain(pathToFileURL(opened).href);
    const id = Object.entries(workspaces).find(([url]) => plain(url) === wanted)?.[1];
    return id && path.join(user, 'profiles', id);
  } catch {
    // The editor's own state is not the user's to fix. Without it, the default profile applies.
    return undefined;
  }
}
