import { AppError, checked, messageOf } from '../../../shared/errors';
import { wordText, type Place, type Task } from '../task';
import { provide } from './providers';
import { Dependencies, Description, Entry, type CommandSettings } from './schema';
import { commandOf, mergeOptions, readSettings, type Reading } from './settings';

export interface FileContext extends Place, Reading {
  defaults: CommandSettings;
  /** By their names, with the `$`. */
  matchers: Map<unknown, unknown>;
}

const COMMAND_TYPES = new Set([undefined, 'shell', 'process', 'cppbuild']);

/** One entry of `tasks`. Whatever is wrong with it, it gives a task to list. */
export function readEntry(value: unknown, position: string, context: FileContext): Task {
  const described = Description.safeParse(value).data ?? {};
  const written = described.label ?? described.taskName;
  const label = written ?? fallbackLabel(described) ?? position;
  const task: Task = {
    label,
    source: 'tasks.json',
    identity: described.identifier,
    dependsOn: [],
    background: described.isBackground ?? described.isWatching,
    ...groupOf(described, label),
    detail: described.detail,
    hidden: described.hide,
    runOnFolderOpen: described.runOptions?.runOn?.toLowerCase() === 'folderopen',
  };
  try {
    const entry = checked(Entry, value);
    const own = readSettings(entry, context);
    const { dependsOn = [], dependsOrder } = checked(Dependencies, entry);
    Object.assign(task, { dependsOn, sequence: dependsOrder === 'sequence' });

    if (!COMMAND_TYPES.has(described.type)) {
      const { identity, command, problemMatcher, background } = provide(
        { ...described, args: own.args },
        context,
      );
      return {
        ...task,
        label: written ?? identity,
        identity,
        command: { ...command, ...mergeOptions(command, own.options) },
        problemMatcher: withDeclared(own.problemMatcher ?? problemMatcher, context),
        background: task.background ?? background,
      };
    }
    if (!own.command && dependsOn.length > 0) return task;
    const command = commandOf(label, own, context.defaults, context.legacy);
    if (!command)
      throw new AppError('BAD_REQUEST', 'It has neither a "command" for this system nor "dependsOn"');
    return {
      ...task,
      command,
      problemMatcher: withDeclared(own.problemMatcher ?? context.defaults.problemMatcher, context),
    };
  } catch (error) {
    return { ...task, fault: messageOf(error) };
  }
}

function withDeclared(matcher: unknown, { matchers }: FileContext): unknown {
  const replace = (one: unknown): unknown => matchers.get(one) ?? one;
  return Array.isArray(matcher) ? matcher.map(replace) : replace(matcher);
}

function fallbackLabel({ type, script, task, command }: Description): string | undefined {
  const name = script ?? task ?? (command && wordText(command));
  if (COMMAND_TYPES.has(type)) return name || undefined;
  return name ? `${type}: ${name}` : type;
}

function groupOf(
  { group, isBuildCommand, isTestCommand }: Description,
  label: string,
): Pick<Task, 'group' | 'isDefault'> {
  if (group) return group.kind === 'none' ? {} : { group: group.kind, isDefault: group.isDefault };
  if (isBuildCommand) return { group: 'build', isDefault: true };
  if (isTestCommand) return { group: 'test', isDefault: true };
  return label === 'build' || label === 'test' ? { group: label } : {};
}
