// The levels at which VS Code reads tasks and settings, and the values that only an editor has.
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect } from 'vitest';
import { folderOpenTasks } from '../../../electron/tasks/catalog';
import { until } from '../../support/until';
import { EDITOR_USER, isWindows, print, script, shell, showCommand, STAY, TASKS, test } from './support';

const SYSTEM = { darwin: 'osx', win32: 'windows' }[process.platform] ?? 'linux';
const ENV = `terminal.integrated.env.${SYSTEM}`;
const CWD = 'console.log(process.cwd())';
const printVariables = (names) =>
  `console.log(${JSON.stringify(names)}.map((name) => process.env[name] ?? 'gone').join(' '))`;
const labels = (bench) => bench.list().tasks.map(({ label }) => label);

describe('a workspace file', () => {
  test('has tasks that run in any of its folders, and brings those of its folders', async ({ bench }) => {
    const shared = bench.workspace('shared', { [TASKS]: { tasks: [script('gen', CWD)] } });
    const own = (name) => ({
      tasks: [shell('build', `echo ${name}`), { label: `${name} all`, dependsOn: 'build' }],
    });
    bench.files({
      'shop.code-workspace': `\uFEFF// The shop\r\n${JSON.stringify({
        folders: [
          { path: 'web' },
          { name: 'api', path: 'services/api' },
          { path: '../shared' },
          { uri: 'ssh://a/b' },
        ],
        settings: { greeting: 'hello' },
        tasks: {
          tasks: [
            script('serve', CWD, { options: { cwd: '${workspaceFolder:api}' }, dependsOn: 'gen' }),
            print('first', ['${config:greeting}', '${workspaceFolderBasename}']),
          ],
        },
      })}`,
      [`web/${TASKS}`]: own('web'),
      'web/package.json': { scripts: { dev: '' } },
      [`services/api/${TASKS}`]: own('api'),
    });
    expect(labels(bench)).toEqual([
      'serve',
      'first',
      'build (web)',
      'web all',
      'npm: dev (web)',
      'build (api)',
      'api all',
      'gen',
    ]);
    expect(await bench.outputOf('serve')).toEqual([path.join(bench.folder, 'services/api')]);
    expect(await bench.output(bench.latest('gen')!)).toEqual([shared]);
    expect(await bench.outputOf('first')).toEqual(['hello web']);
    expect(await bench.outputOf('api all')).toEqual(['[aide-notify] build (api): passed']);
  });

  test("does not repeat the scripts of a monorepo's packages", ({ bench }) => {
    bench.files({
      '.vscode/all.code-workspace': { folders: [{ path: '..' }, { path: '../web' }] },
      'package.json': { workspaces: ['web'] },
      'web/package.json': { scripts: { dev: '' } },
    });
    expect(labels(bench)).toEqual(['npm: dev - web']);
  });
});

describe("the user's level", () => {
  test('has tasks for every workspace, with inputs of their own', async ({ bench }) => {
    bench.workspace(EDITOR_USER, {
      'tasks.json': {
        tasks: [print('where', ['${input:a}', '${workspaceFolderBasename}']), shell('build', 'echo user')],
        inputs: [{ id: 'a', type: 'promptString', default: 'in' }],
      },
    });
    bench.tasks([shell('build', 'echo own')]);
    expect(labels(bench)).toEqual(['build', 'where', 'build (user)']);
    expect(await bench.outputOf('where')).toEqual(['in my app']);
  });

  test("is that of the workspace's profile, for the files that the profile has", async ({ bench }) => {
    bench.workspace(EDITOR_USER, {
      'settings.json': { who: 'default' },
      'tasks.json': { tasks: [shell('who', 'echo ${config:who}')] },
      'profiles/-7a/settings.json': { who: 'work' },
      'globalStorage/storage.json': {
        profileAssociations: { workspaces: { [pathToFileURL(bench.folder).href]: '-7a' } },
      },
    });
    expect(await bench.outputOf('who')).toEqual(['work']);
  });
});

describe('the environment', () => {
  test("has the terminal settings of every level, under the task's own", async ({ bench }) => {
    bench.workspace(EDITOR_USER, {
      'settings.json': { [ENV]: { A: 'user', B: 'user', C: 'user', D: 'user' } },
    });
    bench.files({
      'a.code-workspace': {
        folders: [{ path: '.' }],
        settings: { [ENV]: { B: 'file', C: 'file', BAD: [] } },
      },
      '.vscode/settings.json': { [ENV]: { C: '${workspaceFolderBasename}', AIDE_NOTIFY_DISCOVER: null } },
    });
    bench.tasks([
      script('a', printVariables(['A', 'B', 'C', 'D', 'AIDE_NOTIFY_DISCOVER']), {
        options: { env: { D: 'task' } },
      }),
    ]);
    expect(await bench.outputOf('a')).toEqual(['user file my app task gone']);
  });

  test('has what a settings file with a syntax error still says, and the log tells of it', async ({
    bench,
  }) => {
    bench.files({ '.vscode/settings.json': `{ "a": 1 "${ENV}": { "OUT_DIR": "build-7" } }` });
    bench.tasks([script('a', printVariables(['OUT_DIR']))]);
    expect(await bench.outputOf('a')).toEqual([expect.stringContaining('settings.json:1:10'), 'build-7']);
  });

  test("has the profile's shell, unless this machine lacks it", async ({ bench }) => {
    const profile = (path) => ({
      '.vscode/settings.json': {
        [`terminal.integrated.automationProfile.${SYSTEM}`]: { path, args: ['-x'] },
      },
    });
    bench.files({ ...profile(`\${workspaceFolder}/own${isWindows ? '.cmd' : ''}`), ...showCommand('own') });
    bench.tasks([shell('a', 'echo usual')]);
    expect(await bench.outputOf('a')).toEqual(['[-x]', '[-c]', '[echo usual]']);
    bench.files(profile('/no/such/shell'));
    expect(await bench.outputOf('a')).toEqual(['usual']);
  });

  test("that a workspace's settings give is part of what the user trusts", ({ bench }) => {
    bench.files({
      '.vscode/settings.json': {
        [ENV]: { BASH_ENV: 'x' },
        // Windows knows a profile by its name alone only if VS Code comes with it.
        [`terminal.integrated.defaultProfile.${SYSTEM}`]: './own',
        ...(isWindows && { 'terminal.integrated.profiles.windows': { './own': { path: './own' } } }),
      },
    });
    bench.tasks([shell('a', 'true', { runOptions: { runOn: 'folderOpen' } })]);
    expect(folderOpenTasks(bench.folder)[0].steps).toMatchObject([
      { argv: ['./own', '-c', 'true'], env: { BASH_ENV: 'x' } },
    ]);
  });

  test("is the caller's alone, reaches no file, and is refused by a daemon that others can reach", async ({
    bench,
  }) => {
    bench.workspace('.', { '.profile': 'export FROM_LOGIN=1' });
    bench.tasks([
      script('first', 'process.exit(process.env.SECRET ? 0 : 1)'),
      script(
        'a',
        "console.log(process.env.SECRET.length + ' ${env:SEEN}' + (process.env.FROM_LOGIN ?? ''))",
        { dependsOn: 'first' },
      ),
    ]);
    const caller = { env: { PATH: '/usr/bin:/bin', SHELL: '/bin/sh', SECRET: 'hush-hush', SEEN: 'seen' } };
    const request = { workspace: bench.folder, label: 'a', startedFrom: 'terminal' as const, caller };
    expect(await bench.output(await bench.ended(bench.service.run(request)))).toEqual(['9 seen']);
    const stored = readdirSync(bench.state, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => readFileSync(path.join(entry.parentPath, entry.name), 'latin1'));
    expect(JSON.stringify([stored, bench.events])).not.toContain('hush');
    expect(() => bench.newService(false).run(request)).toThrow(
      expect.objectContaining({ code: 'FORBIDDEN' }),
    );
  });
});

describe('what only an editor knows', () => {
  const show = (...args: string[]) => shell('a', process.execPath, { args: ['show.js', ...args] });
  const SHOW = { 'show.js': 'for (const arg of process.argv.slice(2)) console.log(`[${arg}]`)' };

  test('of a file is one question, whose answer stays text', async ({ bench }) => {
    bench.files(SHOW);
    bench.tasks([show('${file}', '${relativeFileDirname}', '${fileBasenameNoExtension}')]);
    expect(bench.list().tasks).toMatchObject([
      { runnable: true, inputs: [{ id: 'file', kind: 'file', fromEditor: true }] },
    ]);
    expect(() => bench.begin('a')).toThrow('give --input file=VALUE');
    expect(await bench.outputOf('a', { file: 'src/$(id) b.c' })).toEqual([
      `[${path.join(bench.folder, 'src/$(id) b.c')}]`,
      '[src]',
      '[$(id) b]',
    ]);
  });

  test("of a command's result or an unset setting is asked for", async ({ bench }) => {
    bench.files(SHOW);
    bench.tasks([show('${command:cmake.buildType}', '${config:port}', '${input:pick}', '${lineNumber}')], {
      inputs: [{ id: 'pick', type: 'command', command: 'x.pick' }],
    });
    const answers = {
      'command:cmake.buildType': 'Debug',
      'config:port': '22',
      pick: 'a; b',
      lineNumber: '7',
    };
    expect(bench.list().tasks[0].inputs!.map(({ id }) => id)).toEqual(Object.keys(answers));
    expect(await bench.outputOf('a', answers)).toEqual(['[Debug]', '[22]', '[a; b]', '[7]']);
  });

  test("of Python is the virtual environment's, unless the workspace chooses another", async ({ bench }) => {
    const program = isWindows ? 'Scripts/python.exe' : 'bin/python';
    const python = (folder) => path.join(bench.folder, folder, program);
    bench.files({ ...SHOW, [`.venv/${program}`]: '', [`other/${program}`]: '' });
    bench.tasks([show('${command:python.interpreterPath}')]);
    expect(await bench.outputOf('a')).toEqual([`[${python('.venv')}]`]);
    bench.files({
      '.vscode/settings.json': { 'python.defaultInterpreterPath': '${workspaceFolder}/other' },
    });
    expect(await bench.outputOf('a')).toEqual([`[${python('other')}]`]);
  });

  test('a step that terminates tasks stops them, and the build goes on', async ({ bench }) => {
    const terminate = (id, args) => ({
      id,
      type: 'command',
      command: 'workbench.action.tasks.terminate',
      args,
    });
    bench.tasks(
      [
        ...['server', 'other'].map((label) => script(label, STAY)),
        { label: 'stop one', command: '${input:one}' },
        shell('stop all', 'echo ${input:all}'),
        shell('build', 'echo built', { dependsOn: 'stop all' }),
      ],
      { inputs: [terminate('one', 'server'), terminate('all', 'terminateAll')] },
    );
    for (const label of ['server', 'other']) bench.begin(label);
    await until('both to start', () => bench.latest('server')?.pid && bench.latest('other')?.pid);
    expect((await bench.run('stop one')).status).toBe('passed');
    expect([bench.latest('server')?.status, bench.latest('other')?.status]).toEqual(['stopped', 'running']);
    expect(await bench.outputOf('build')).toEqual(['built']);
    expect(bench.latest('other')?.status).toBe('stopped');
  });
});
