import { spawn as spawnNative, type ChildProcess, type SpawnOptions } from 'node:child_process';
import spawn from 'cross-spawn';
import { AppError } from '../../../shared/errors';
import { withoutInheritedDescriptors } from './descriptors';
import { environmentFor } from './output';
import { trackLeader } from './windows';
import { isMissingProgram } from './windows-program';

/** On Windows cross-spawn leaves a missing program to cmd.exe, whose complaint repeats a name that may hold a secret. */
export function spawnProgram(program: string, args: string[], options: SpawnOptions): ChildProcess {
  const isMissing =
    process.platform === 'win32' &&
    isMissingProgram(program, options.cwd?.toString() ?? '.', options.env ?? process.env);
  return (isMissing ? spawnNative : spawn)(program, args, options);
}

/**
 * Starts a program by argv, as the leader of a tree that `killTree` can end. On Windows a `.cmd` runs
 * by its absolute path, with its arguments escaped for cmd.exe.
 */
export function spawnTree(
  argv: string[],
  { asNode, ...options }: SpawnOptions & { asNode?: boolean },
): ChildProcess {
  const [wanted] = argv;
  if (!wanted) throw new AppError('BAD_REQUEST', 'The command is empty');
  // Inherited, they would make any Electron app that the child starts run as plain Node, or under our name.
  const { ELECTRON_RUN_AS_NODE, CHROME_DESKTOP, ...env } = environmentFor(wanted, options.env ?? process.env);
  if (asNode) env.ELECTRON_RUN_AS_NODE = '1';
  const [program = wanted, ...args] = withoutInheritedDescriptors(
    argv,
    Array.isArray(options.stdio) ? Math.max(3, options.stdio.length) : 3,
    { cwd: options.cwd?.toString(), PATH: env.PATH },
  );
  const isWindows = process.platform === 'win32';
  const startedAt = Date.now();
  // Electron hides consoles unasked. The option also hides a graphical program, so `forCapture` turns it off for one.
  const windowsHide = !process.versions.electron;
  // On Windows `detached` makes no group: it only gives each grandchild a console window of its own.
  const child = spawnProgram(program, args, { detached: !isWindows, windowsHide, ...options, env });
  if (isWindows) trackLeader(child, startedAt);
  return child;
}
