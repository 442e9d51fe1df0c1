import { expect, test } from 'vitest';
import { rank } from '../../../renderer/ui/ranking';
import { listTasks, projectGroups } from '../../../renderer/tasks/groups';
import { distinctNames } from '../../../shared/project-names';
import { aJob } from '../../support/events';

const task = (label, more = {}) => ({ label, source: 'detected', runnable: true, ...more });

function groupsOf(tasks, running = []) {
  const jobs = running.map((label) => aJob({ label, workspace: '/w', status: 'running' }));
  const listed = listTasks({ path: '/w', project: 'w', name: 'w', tasks, warnings: [] }, jobs);
  return projectGroups(listed).map(({ title, keys, folded }) => [
    title,
    folded ? keys.length : keys.map((key) => listed.find((each) => each.key === key).task.label),
  ]);
}

test('running, pinned and recent tasks come first, each task once', () => {
  const tasks = [
    task('lint'),
    task('compile', { group: 'build' }),
    task('old', { lastRunAt: 1 }),
    task('new', { lastRunAt: 2 }),
    task('test', { group: 'test', pinned: true, lastRunAt: 3 }),
    task('helper', { hidden: true }),
    task('secret', { hidden: true }),
  ];
  expect(groupsOf(tasks, ['helper'])).toEqual([
    ['Running', ['helper']],
    ['Pinned', ['test']],
    ['Recent', ['new', 'old']],
    ['Other tasks', ['compile', 'lint']],
  ]);
});

test('a long list is folded by package and by prefix', () => {
  const many = (label, more) => Array.from({ length: 12 }, (_, n) => task(`${label}${n}`, more));
  const tasks = [task('npm: start'), ...many('npm: db:step'), ...many('npm: s', { folder: 'packages/web' })];
  expect(groupsOf(tasks)).toEqual([
    ['db', 12],
    ['packages/web', 12],
    ['Other', ['npm: start']],
  ]);
});

test('projects of one name are told apart by a folder above them, or by their machine', () => {
  const at = (path, machine) => ({
    path,
    project: path.split('/').at(-1),
    daemon: machine && { name: machine, machine },
  });
  expect(
    distinctNames([at('/h/work/svc/api'), at('/h/oss/svc/api'), at('/h/web'), at('/h/web', 'gpu')]),
  ).toEqual(['api (work)', 'api (oss)', 'web', 'web on gpu']);
});

test("a folder that is also a server's project has the server's name on that one", () => {
  const folder = { path: '/h/web', project: 'web' };
  expect(distinctNames([folder, { ...folder, daemon: { name: 'host:4778' } }])).toEqual([
    'web',
    'web (host:4778)',
  ]);
});

test('the palette puts a whole name before a part of one, and takes words in any order', () => {
  const commands = [
    { title: 'lint', project: 'web', detail: 'eslint tests' },
    { title: 'latest', project: 'web' },
    { title: 'npm: test:watch', project: 'web' },
    { title: 'npm: test', project: 'web' },
    { title: 'npm: test', project: 'api' },
  ];
  expect(rank([{ commands }], 'test WEB')[0].commands.map(({ title }) => title)).toEqual([
    'npm: test',
    'npm: test:watch',
    'latest',
    'lint',
  ]);
});
