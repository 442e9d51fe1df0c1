// The environment that a new terminal of the user's would have, which an app started from the desktop lacks.
import { randomUUID } from 'node:crypto';
import { closeSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { signalGroup } from './kill';
import { openInput } from './pipes';
import { spawnTree } from './spawn';
import { userShell } from './user-shell';
import { parseVariables } from './variables';

const TIMEOUT_MS = 10_000;
const MAX_OUTPUT = 4 * 1024 * 1024;
/** A daemon may live for days beside a watcher, and its user edits dotfiles meanwhile. */
const FRESH_MS = 60_000;
const SYSTEM_FOLDER = /^(\/usr(\/local)?)?\/s?bin$/;
/** Start-up files can test these to skip what is slow. Many already test the one that VS Code sets. */
const WHILE_RESOLVING = { AIDE_NOTIFY_RESOLVING_ENVIRONMENT: '1', VSCODE_RESOLVING_ENVIRONMENT: '1' };
/** These describe the shell that was asked, and not the user's set-up. */
const OF_THAT_SHELL = ['_', 'SHLVL', 'PWD', 'OLDPWD', 'GPG_TTY', 'AIDE_NOTIFY_SHELL'];

export interface LoginEnvironment {
  env: NodeJS.ProcessEnv;
  /** Why some or all of what the shell's start-up files set is missing. */
  problem?: string;
}

const asked = new Map<string, { answer: Promise<LoginEnvironment>; at: number }>();

/** Never rejects. A complete answer is kept for a while; after a failure the shell is asked again. */
export function loginEnvironment(env: NodeJS.ProcessEnv): Promise<LoginEnvironment> {
  // Windows gives every program the user's whole environment.
  if (process.platform === 'win32') return Promise.resolve({ env });
  const key = JSON.stringify(env);
  const known = asked.get(key);
  if (known && performance.now() - known.at < FRESH_MS) return known.answer;
  const answer = resolve(env).then((found) => {
    if (found.problem) asked.delete(key);
    return found;
  });
  asked.set(key, { answer, at: performance.now() });
  return answer;
}

/** What was put in front on purpose, such as a virtual environment, is kept though a profile resets the PATH. */
export function mergePaths(inherited: string, login: string): string {
  const [own, ofShell] = [inherited.split(':'), login.split(':')];
  const firstSystem = own.findIndex((folder) => SYSTEM_FOLDER.test(folder));
  const front = (firstSystem < 0 ? own : own.slice(0, firstSystem)).filter(
    (folder) => !ofShell.includes(folder),
  );
  return [...new Set([...front, ...ofShell, ...own])].filter(Boolean).join(':');
}

async function resolve(env: NodeJS.ProcessEnv): Promise<LoginEnvironment> {
  const shell = userShell(env);
  const whole = await askShell((line) => interactive(shell, line), env);
  if (typeof whole !== 'string') return { env: tidied(whole, env) };
  // Version managers are set up in the interactive files, but those may also wait for a key or start tmux.
  const partial = shell.endsWith('csh') ? whole : await askShell((line) => [shell, '-l', '-c', line], env);
  return {
    env: typeof partial === 'string' ? env : tidied(partial, env),
    problem: `${shell} ${whole}, so what its start-up files set may be missing`,
  };
}

function interactive(shell: string, line: string): string[] {
  // csh takes -l only on its own.
  if (shell.endsWith('csh')) return [shell, '-i', '-c', line];
  // A login bash does not read .bashrc. On Linux the session reads the profile, and then each terminal reads that.
  if (path.basename(shell) === 'bash' && process.platform === 'linux')
    return [shell, '-l', '-c', 'exec "$0" -i -c "$1"', shell, line];
  return [shell, '-i', '-l', '-c', line];
}

function tidied(found: Record<string, string>, inherited: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const isKept = (name: string): boolean => !OF_THAT_SHELL.includes(name) && !(name in WHILE_RESOLVING);
  return {
    ...Object.fromEntries(Object.entries(found).filter(([name]) => isKept(name))),
    PATH: mergePaths(inherited.PATH ?? '', found.PATH ?? ''),
  };
}

/** The shell's variables, or what it did instead of telling them. */
function askShell(
  argvFor: (line: string) => string[],
  env: NodeJS.ProcessEnv,
): Promise<Record<string, string> | string> {
  const mark = randomUUID();
  // Every shell reads this alike. The leading space keeps it out of most histories.
  const line = ` /bin/sh -c 'printf "%s<" ${mark}; /usr/bin/env -0; printf "%s>" ${mark}'`;
  return new Promise<Record<string, string> | string>((resolve) => {
    // A start-up file that ends in `exec fish` loses the command, and the new shell reads its stdin instead.
    const input = openInput(`${line}\n`);
    const child = spawnTree(argvFor(line), {
      cwd: env.HOME ?? homedir(),
      env: { ...env, ...WHILE_RESOLVING },
      stdio: [input ?? 'ignore', 'pipe', 'ignore'],
    });
    if (input !== undefined) closeSync(input);
    const answer = (found: Record<string, string> | string): void => {
      child.stdout?.destroy();
      resolve(found);
    };
    const timer = setTimeout(() => {
      if (child.pid) signalGroup(child.pid, 'SIGKILL');
      answer(`did not start within ${TIMEOUT_MS / 1000} s`);
    }, TIMEOUT_MS).unref();
    const giveUp = (why: string): void => {
      clearTimeout(timer);
      answer(why);
    };
    let output = '';
    child.stdout?.setEncoding('utf8').on('data', (text: string) => {
      output = output.slice(-MAX_OUTPUT) + text;
      const [from, to] = [output.indexOf(`${mark}<`), output.indexOf(`${mark}>`)];
      if (from >= 0 && to > from)
        answer(parseVariables(output.slice(from + mark.length + 1, to).split('\0')));
    });
    child.on('error', (error) => giveUp(`could not be run (${error.message})`));
    child.on('close', (code, signal) => giveUp(`ended with ${signal ?? `code ${code}`} as it started`));
  }).then((found) =>
    typeof found === 'string' || Object.keys(found).length > 0 ? found : 'told of no variable',
  );
}
