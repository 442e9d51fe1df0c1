// Electron's login items do nothing on Linux, and on macOS need a notarized app and take no arguments.
import path from 'node:path';
import { AppError } from '../../../shared/errors';
import { COMMAND_NAME, INSTALLED } from '../../../shared/identity';
import { escapeMarkup } from '../../../shared/markup';
import { stateDirectory, xdgConfigHome } from '../../platform/files/paths';
import { shortHash } from '../../platform/files/short-hash';
import type { SetupEnv } from '../integration';
import { HIDDEN, stateSwitch } from './app-command';
import { desktopEntry } from './desktop-entry';
import { OWN_MARK, removeOwnFile, writeOwnFile } from './own-file';
import {
  commandLine,
  editRegistry,
  hasValue,
  identityOf,
  removeFromRegistry,
  RUN_KEY,
  setValue,
} from './registry';

/** Windows' limit on a command line under the Run key. */
const MAX_RUN_LINE = 260;

/** Each state directory is an app of its own, with its own item. */
function itemName(env: SetupEnv): string {
  const name = env.platform === 'linux' ? COMMAND_NAME : INSTALLED.appId;
  return hasUsualState(env) ? name : `${name}-${shortHash(env.stateHome)}`;
}

function hasUsualState({ stateHome, variables, platform }: SetupEnv): boolean {
  return stateHome === stateDirectory({ ...variables, AIDE_NOTIFY_HOME: '' }, platform);
}

function itemFile(env: SetupEnv): string {
  const { userHome, variables, platform } = env;
  if (platform === 'darwin') return path.join(userHome, 'Library', 'LaunchAgents', `${itemName(env)}.plist`);
  return path.join(xdgConfigHome(variables, userHome), 'autostart', `${itemName(env)}.desktop`);
}

function launchAgent(label: string, command: string[], bundleId: string): string {
  const text = (value: string): string => `<string>${escapeMarkup(value)}</string>`;
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<!-- ${OWN_MARK} -->`,
    '<plist version="1.0"><dict>',
    `<key>Label</key>${text(label)}`,
    `<key>AssociatedBundleIdentifiers</key>${text(bundleId)}`,
    `<key>ProgramArguments</key><array>${command.map(text).join('')}</array>`,
    '<key>RunAtLoad</key><true/>',
    // launchd would otherwise throttle the app, and the builds that it runs.
    `<key>ProcessType</key>${text('Interactive')}`,
    '</dict></plist>',
    '',
  ].join('\n');
}

function loginCommand(app: string[], env: SetupEnv): string[] {
  return [...app, HIDDEN, stateSwitch(env)];
}

/** The paths of an npm install come close to the limit, so the usual state directory may go unsaid. */
export function runKeyLine(app: string[], env: SetupEnv): string {
  const lines = [loginCommand(app, env), ...(hasUsualState(env) ? [[...app, HIDDEN]] : [])].map(commandLine);
  const line = lines.find(({ length }) => length <= MAX_RUN_LINE);
  if (line) return line;
  throw new AppError(
    'BAD_REQUEST',
    `Windows starts no command of over ${MAX_RUN_LINE} characters at login. Move the app or the state directory to a shorter path`,
  );
}

export async function addLoginItem(app: string[], env: SetupEnv): Promise<void> {
  if (env.platform === 'win32') {
    const line = runKeyLine(app, env);
    // A program that the key has started is not to write to it: that disturbs the start of the others.
    if (!(await hasValue(RUN_KEY, itemName(env), line)))
      await editRegistry(setValue(RUN_KEY, itemName(env), line));
    return;
  }
  const command = loginCommand(app, env);
  const text =
    env.platform === 'darwin'
      ? launchAgent(itemName(env), command, identityOf(env).appId)
      : desktopEntry(command, env);
  if (!writeOwnFile(itemFile(env), text))
    throw new AppError('CONFLICT', `${itemFile(env)} is not ours, and was left as it is`);
}

/** False if there was none of ours. */
export async function removeLoginItem(env: SetupEnv): Promise<boolean> {
  if (env.platform === 'win32') return removeFromRegistry(['delete', RUN_KEY, '/v', itemName(env), '/f']);
  return removeOwnFile(itemFile(env));
}
