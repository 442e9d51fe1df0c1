// Claude Code loads a plugin from its skills folder with no marketplace and no entry in its settings.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { COMMAND_NAME } from '../../../shared/identity';
import { systemProgram } from '../../platform/process/windows';
import { wholeFile, type ConfigEdit } from '../../setup/config-file';
import { homeRelativeWord } from '../../setup/home-relative';
import type { SetupEnv } from '../../setup/integration';
import { batchLauncherPath, launcherPath } from '../../setup/launcher';

const MARK = 'Installed by AIDE Notify';
const MODULE = 'replies.js';

const isOurs = (text: string): boolean => text.includes(MARK);

/** A mod starts a program with no shell, and cannot choose how its arguments are quoted. */
function listenerCommand(env: SetupEnv): { argv: string[]; env?: Record<string, string> } {
  const words = ['agent', 'claude', '--replies'];
  if (env.platform !== 'win32')
    return {
      argv: ['/bin/sh', '-c', `exec ${homeRelativeWord(launcherPath(env), env, 'sh')} ${words.join(' ')}`],
    };
  // Only from a variable does cmd.exe get the path with its quotes, whatever characters it has.
  return {
    argv: [systemProgram('cmd.exe', env.variables), '/d', '/v:off', '/c', '%AIDE_NOTIFY_LAUNCHER%', ...words],
    env: { AIDE_NOTIFY_LAUNCHER: `"${batchLauncherPath(env)}"` },
  };
}

export function modFiles(env: SetupEnv, folder: string): ConfigEdit[] {
  const mod = path.join(folder, 'skills', COMMAND_NAME);
  const description = `${MARK}. It delivers the replies that you write there.`;
  const json = (value: unknown) => (): string => `${JSON.stringify(value, null, 2)}\n`;
  const source = (): string => {
    const bundle = readFileSync(path.join(env.dist, 'plugins', 'claude.mjs'), 'utf8');
    return `// ${description}\nconst aideNotifyCommand = ${JSON.stringify(listenerCommand(env))};\n${bundle}`;
  };
  return [
    wholeFile(path.join(mod, 'hooks', MODULE), source, isOurs),
    wholeFile(path.join(mod, 'hooks', 'hooks.json'), json({ description, modules: [`./${MODULE}`] }), isOurs),
    wholeFile(
      path.join(mod, '.claude-plugin', 'plugin.json'),
      json({ name: COMMAND_NAME, description }),
      isOurs,
    ),
  ];
}
