import { checked } from '../../../shared/errors';
import type { Command } from '../task';
import { CommandSettings, Entry, type Options } from './schema';

export interface Reading {
  platform: NodeJS.Platform;
  /** Version 0.1.0 of the format. */
  legacy: boolean;
}

export function platformSection(platform: NodeJS.Platform): 'windows' | 'osx' | 'linux' {
  return platform === 'win32' ? 'windows' : platform === 'darwin' ? 'osx' : 'linux';
}

/** The settings of the file or of a task, with this platform's section laid over them. */
export function readSettings(entry: Entry, { platform, legacy }: Reading): CommandSettings {
  const section = platformSection(platform);
  const base = checked(CommandSettings, entry);
  const own = checked(CommandSettings, checked(Entry, entry[section] ?? {}, section), section);
  return {
    ...overlay(base, own),
    ...(legacy && base.args && own.args && { args: [...base.args, ...own.args] }),
    options: mergeOptions(base.options, own.options),
  };
}

export function mergeOptions(base: Options = {}, over: Options = {}): Options {
  return {
    cwd: over.cwd ?? base.cwd,
    env: { ...base.env, ...over.env },
    shell: overlay(base.shell ?? {}, over.shell ?? {}),
  };
}

/** A `shell` or `process` task's command. One that names no program uses the file's, arguments first. */
export function commandOf(
  label: string,
  own: CommandSettings,
  defaults: CommandSettings,
  legacy: boolean,
): Command | undefined {
  const program = own.command ?? defaults.command;
  if (!program) return undefined;
  const { taskSelector = '', suppressTaskName = !legacy, isShellCommand } = overlay(defaults, own);
  const inherited = [...(defaults.args ?? []), ...(suppressTaskName ? [] : [taskSelector + label])];
  const legacyShell = typeof isShellCommand === 'object' ? isShellCommand : undefined;
  return {
    runtime: runtimeOf(own) ?? runtimeOf(defaults) ?? 'process',
    program,
    args: [...(own.command === undefined ? inherited : []), ...(own.args ?? [])],
    ...mergeOptions({ shell: legacyShell }, mergeOptions(defaults.options, own.options)),
  };
}

function runtimeOf({ type, isShellCommand }: CommandSettings): Command['runtime'] | undefined {
  if (isShellCommand !== undefined) return isShellCommand ? 'shell' : 'process';
  if (type === 'cppbuild') return 'shell';
  return type === 'shell' || type === 'process' ? type : undefined;
}

function overlay<Value extends object>(base: Value, over: Value): Value {
  return { ...base, ...Object.fromEntries(Object.entries(over).filter(([, value]) => value !== undefined)) };
}
