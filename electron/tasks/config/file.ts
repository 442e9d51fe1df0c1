import { existsSync } from 'node:fs';
import path from 'node:path';
import { AppError, checked, messageOf } from '../../../shared/errors';
import { readJsoncFile } from '../../platform/files/jsonc';
import { wordText, type Place, type Task } from '../task';
import { readEntry } from './entry';
import { Declared, Entry, Input, List } from './schema';
import { platformSection, readSettings } from './settings';

/** In order of precedence. Only the first that exists is read. */
export const TASKS_FILES = [path.join('.aide', 'tasks.json'), path.join('.vscode', 'tasks.json')];

/** What tasks share, counted once for each of them, so that a small file cannot be a huge job to list. */
export const MAX_SHARED = 16 * 1024 * 1024;

export interface TasksFile {
  path?: string;
  tasks: Task[];
  inputs: Input[];
  warnings: string[];
  /** Why none of it could be read. */
  broken?: string;
}

export function readFolderTasks(place: Place): TasksFile {
  const file = TASKS_FILES.map((name) => path.join(place.workspace, name)).find((name) => existsSync(name));
  return file ? readTasks(file, place) : { tasks: [], inputs: [], warnings: [] };
}

/** `read` gives the part of the file that has the form of a tasks.json. */
export function readTasks(file: string, place: Place, read = readJsoncFile): TasksFile {
  try {
    const { tasks, inputs, warnings } = interpret(read(file) ?? {}, place);
    return {
      path: file,
      tasks: tasks.map((task) => ({ ...task, inputs })),
      inputs,
      warnings: warnings.map((warning) => `${file}: ${warning}`),
    };
  } catch (error) {
    return faultIn(file, error);
  }
}

export function faultIn(file: string, error: unknown): TasksFile {
  const message = messageOf(error);
  const broken = message.includes(file) ? message : `${file}: ${message}`;
  return { path: file, tasks: [], inputs: [], warnings: [broken], broken };
}

function interpret(value: unknown, place: Place): TasksFile {
  if (Array.isArray(value))
    throw new AppError('BAD_REQUEST', 'expected an object with the list under "tasks"');
  const root = checked(Entry, value);
  const reading = { ...place, legacy: root.version === '0.1.0' };
  const matchers = new Map(Declared.parse(root.declares).map((matcher) => [`$${matcher.name}`, matcher]));
  const context = { ...reading, defaults: readSettings(root, reading), matchers };
  const section = platformSection(place.platform);
  const sharedSize = JSON.stringify([context.defaults, root.inputs, root.declares]).length;
  const read = (list: unknown, name: string): Task[] => {
    const entries = checked(List, list, name);
    if (entries.length * sharedSize > MAX_SHARED)
      throw new AppError(
        'BAD_REQUEST',
        'its defaults and inputs, repeated for each task, exceed the limit of 16 MiB',
      );
    return entries.map((entry, index) => readEntry(entry, `${name}[${index}]`, context));
  };

  const special = read(checked(Entry, root[section] ?? {}, section).tasks, `${section}.tasks`);
  const replaced = new Set(special.map(({ label }) => label));
  const tasks = [...read(root.tasks, 'tasks').filter(({ label }) => !replaced.has(label)), ...special];

  const { command } = context.defaults;
  if (tasks.length === 0 && command) {
    const { isBackground, isWatching, group = 'build' } = root;
    const only = { label: wordText(command), suppressTaskName: true, isBackground, isWatching, group };
    tasks.push(readEntry(only, 'command', context));
  }

  const warnings: string[] = [];
  const misspelt = Object.keys(root).find((key) => /^\s*tasks?\s*$/i.test(key));
  if (misspelt && root.tasks === undefined) warnings.push(`"${misspelt}" is ignored: the key is "tasks"`);
  return { tasks, inputs: readInputs(root.inputs, warnings), warnings };
}

function readInputs(list: unknown, warnings: string[]): Input[] {
  const orWarn = <Item>(read: () => Item[]): Item[] => {
    try {
      return read();
    } catch (error) {
      warnings.push(messageOf(error));
      return [];
    }
  };
  return orWarn(() => checked(List, list, 'inputs')).flatMap((input, index) =>
    orWarn(() => [checked(Input, input, 'inputs', index)]),
  );
}
