import type { ActiveJob } from '../../shared/api/inbox';
import type { TaskSummary } from '../../shared/task';
import { refOf, type NamedProject, type ProjectTask } from '../../shared/task-order';
import { taskKey } from '../../shared/task-ref';

/** A longer list is hard to scan, so it is split into groups that start folded. */
const LONG_LIST = 24;
/** A list this short is taken in at a glance, and headings would only lengthen it. */
const SHORT_LIST = 10;
/** Fewer tasks than this are not worth a heading. */
const SMALLEST_FAMILY = 3;

export interface ListedTask extends ProjectTask {
  key: string;
  /** A task has a job while it waits or runs. */
  job?: ActiveJob;
}

export interface Group {
  title: string;
  keys: string[];
  folded?: boolean;
}

export function jobsOf({ path, daemon }: NamedProject, allJobs: ActiveJob[]): ActiveJob[] {
  return allJobs.filter((job) => job.kind === 'task' && job.workspace === path && job.daemon === daemon?.id);
}

/** A hidden task shows only while it runs, and so does one that its file no longer lists. */
export function listTasks(project: NamedProject, allJobs: ActiveJob[]): ListedTask[] {
  const jobs = jobsOf(project, allJobs);
  const unlisted = [...new Set(jobs.map(({ label }) => label))]
    .filter((label) => !project.tasks.some((task) => task.label === label))
    .map((label): TaskSummary => ({ label, source: 'detected', runnable: false }));
  return [...unlisted, ...project.tasks]
    .map((task) => ({
      project,
      task,
      key: taskKey(refOf({ project, task })),
      job: jobs.find(({ label }) => label === task.label),
    }))
    .filter(({ task, job }) => job ?? !task.hidden);
}

const keysOf = (tasks: ListedTask[]): string[] => tasks.map(({ key }) => key);

/** A task is only in the first of these groups that it fits. */
export function leadingGroups(tasks: ListedTask[], recentCount: number): Group[] {
  const idle = tasks.filter(({ job }) => !job);
  const recent = idle
    .filter(({ task }) => !task.pinned && task.lastRunAt !== undefined)
    .sort((a, b) => b.task.lastRunAt! - a.task.lastRunAt!);
  return [
    { title: 'Running', keys: keysOf(tasks.filter(({ job }) => job)) },
    { title: 'Pinned', keys: keysOf(idle.filter(({ task }) => task.pinned)) },
    { title: 'Recent', keys: keysOf(recent.slice(0, recentCount)) },
  ].filter(({ keys }) => keys.length > 0);
}

/** A family is a package of a monorepo, or the prefix that scripts such as `db:seed` and `db:reset` share. */
function familyOf({ label, folder }: TaskSummary): string | undefined {
  return folder ?? /^(?:\w+: )?([\w.]+)[:-]\S/.exec(label)?.[1];
}

function declaredGroup({ group }: TaskSummary): string | undefined {
  return group && group !== 'none' ? group.charAt(0).toUpperCase() + group.slice(1) : undefined;
}

/** The leading groups come first, then Build, Test and the other groups, and last what has none. */
export function projectGroups(tasks: ListedTask[]): Group[] {
  const leading = leadingGroups(tasks, 5);
  const led = new Set(leading.flatMap(({ keys }) => keys));
  const isLong = tasks.length > LONG_LIST;
  const families = tasks.map(({ task }) => (isLong ? familyOf(task) : undefined));

  const named = new Map<string, ListedTask[]>([
    ['Build', []],
    ['Test', []],
  ]);
  const others: ListedTask[] = [];
  tasks.forEach((listed, index) => {
    if (led.has(listed.key)) return;
    const family = families[index];
    const isWorthIt =
      family &&
      (listed.task.folder ?? families.filter((other) => other === family).length >= SMALLEST_FAMILY);
    const title = isWorthIt ? family : declaredGroup(listed.task);
    if (title) named.set(title, [...(named.get(title) ?? []), listed]);
    else others.push(listed);
  });

  const defaultFirst = (a: ListedTask, b: ListedTask): number =>
    Number(b.task.isDefault ?? false) - Number(a.task.isDefault ?? false);
  const groups = [
    ...leading,
    ...[...named].map(([title, members]) => ({
      title,
      keys: keysOf(members.sort(defaultFirst)),
      folded: isLong && (members.length > 5 || families.includes(title)),
    })),
  ].filter(({ keys }) => keys.length > 0);
  if (tasks.length <= SHORT_LIST) {
    const keys = [...groups.slice(leading.length).flatMap((group) => group.keys), ...keysOf(others)];
    return keys.length > 0
      ? [...leading, { title: leading.length > 0 ? 'Other tasks' : 'Tasks', keys }]
      : leading;
  }
  if (others.length === 0) return groups;
  const alone = groups.length === 0;
  return [
    ...groups,
    { title: alone ? 'Tasks' : 'Other', keys: keysOf(others), folded: !alone && others.length > LONG_LIST },
  ];
}
