import { homedir } from 'node:os';
import path from 'node:path';
import { COMMAND_NAME } from '../../../shared/identity';

export function stateDirectory(
  env: NodeJS.ProcessEnv = process.env,
  platform: NodeJS.Platform = process.platform,
): string {
  if (env.AIDE_NOTIFY_HOME) return path.resolve(env.AIDE_NOTIFY_HOME);
  if (platform === 'win32')
    return path.win32.join(env.LOCALAPPDATA || path.win32.join(homedir(), 'AppData', 'Local'), COMMAND_NAME);
  if (platform === 'darwin') return path.join(homedir(), 'Library', 'Application Support', COMMAND_NAME);
  return path.join(env.XDG_STATE_HOME || path.join(homedir(), '.local', 'state'), COMMAND_NAME);
}

/** Where programs that follow the XDG convention keep their configuration. */
export function xdgConfigHome(env: NodeJS.ProcessEnv, userHome: string): string {
  return env.XDG_CONFIG_HOME || path.join(userHome, '.config');
}

export interface StatePaths {
  home: string;
  settings: string;
  inbox: string;
  spool: string;
  /** One folder for each job. */
  jobs: string;
  logs: string;
  /** Electron's `userData`. */
  chromium: string;
  /** Node's cache of compiled code. */
  compiled: string;
}

export function statePaths(home: string = stateDirectory()): StatePaths {
  const chromium = path.join(home, 'chromium');
  return {
    home,
    settings: path.join(home, 'settings.json'),
    inbox: path.join(home, 'inbox.db'),
    spool: path.join(home, 'spool'),
    jobs: path.join(home, 'jobs'),
    logs: path.join(home, 'logs'),
    chromium,
    compiled: path.join(chromium, 'compiled'),
  };
}
