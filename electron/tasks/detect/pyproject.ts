import { existsSync } from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { AppError } from '../../../shared/errors';
import { readTextFile } from '../../platform/files/text-file';
import { VIRTUAL_ENVIRONMENTS, virtualEnvironmentPython } from '../python';
import { processCommand, type Task } from '../task';
import { detected, type Detector } from './detected';
import { toml } from './libraries';

const MANAGERS = new Map([
  ['uv.lock', 'uv'],
  ['poetry.lock', 'poetry'],
  ['pdm.lock', 'pdm'],
]);

const Table = z.record(z.string(), z.unknown()).catch({});
const Project = z.object({
  'build-system': z.unknown().optional(),
  tool: z.record(z.string(), Table).catch({}),
});

export const pyproject: Detector = {
  files: ['pyproject.toml'],
  related: [...MANAGERS.keys(), ...VIRTUAL_ENVIRONMENTS],
  detect(place, file) {
    const content = readToml(file);
    const { tool, 'build-system': buildSystem } = Project.parse(content);
    const has = (name: string): boolean => existsSync(path.join(place.workspace, name));
    const manager = [...MANAGERS].find(([lockfile]) => has(lockfile))?.[1];
    // A manager finds its own environment, wherever it keeps it.
    const [python = '', ...before] =
      manager && !virtualEnvironmentPython(place)
        ? [manager, 'run', 'python']
        : ['${command:python.interpreterPath}'];
    const module = (...args: string[]): Partial<Task> => ({
      command: processCommand(python, [...before, '-m', ...args]),
      detail: `python -m ${args.join(' ')}`,
    });
    const managed = (program: string, ...args: string[]): Partial<Task> => ({
      command: processCommand(program, args),
      detail: [program, ...args].join(' '),
    });
    const usesPytest =
      /\bpytest\b/.test(JSON.stringify(content)) ||
      ['pytest.ini', 'conftest.py', 'tests/conftest.py'].some(has);

    const usual: Record<string, Partial<Task> | false> = {
      test: usesPytest ? module('pytest') : module('unittest', 'discover'),
      lint: 'ruff' in tool && module('ruff', 'check'),
      typecheck:
        'mypy' in tool
          ? module('mypy', ...(tool.mypy?.files ? [] : ['.']))
          : 'pyright' in tool && module('pyright'),
      build: buildSystem !== undefined && (manager ? managed(manager, 'build') : module('build')),
    };
    const named = (table: unknown): string[] =>
      Object.keys(Table.parse(table)).filter((name) => !name.startsWith('_'));
    return [
      ...Object.entries(usual).flatMap(([name, task]) => (task ? detected('python', name, task) : [])),
      ...named(tool.poe?.tasks).map((name) => detected('poe', name, module('poethepoet', name))),
      ...named(tool.pdm?.scripts).map((name) => detected('pdm', name, managed('pdm', 'run', name))),
    ];
  },
};

function readToml(file: string): unknown {
  const { parse, TomlError } = toml();
  try {
    return parse(readTextFile(file) ?? '');
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    throw new AppError(
      'BAD_REQUEST',
      `${file}:${error.line}:${error.column}: ${error.message.split('\n')[0]}`,
    );
  }
}
