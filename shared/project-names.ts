import type { Notification } from './notification';

interface Project {
  path: string;
  project: string;
  daemon?: { name: string; machine?: string };
}

/** A name for each project that tells it from the others: `web`, `api (work)`, `api on gpu-box`. */
export function distinctNames(projects: readonly Project[]): string[] {
  const described = projects.map(({ path, project, daemon }) => ({
    path,
    server: daemon?.name,
    name: daemon?.machine ? `${project} on ${daemon.machine}` : project,
    parents: path.split(/[/\\]/).filter(Boolean).slice(0, -1),
  }));
  return described.map((one) => {
    const namesakes = described.filter((other) => other !== one && other.name === one.name);
    const elsewhere = namesakes.filter(({ path }) => path !== one.path);
    // A folder can be listed twice: as itself, and as the project of a server.
    const server = elsewhere.length < namesakes.length && one.server;
    // The nearest folder above it that none of the others is in, else all of them.
    const own = one.parents.findLast((folder) => elsewhere.every(({ parents }) => !parents.includes(folder)));
    const hints = [elsewhere.length > 0 && (own ?? one.parents.join('/')), server].filter(Boolean);
    return hints.length > 0 ? `${one.name} (${hints.join(', ')})` : one.name;
  });
}

/** The names that cover a project, its own first: `api (fix-login)`, then `api`, then its repository's. */
export function coveringNames({
  project,
  repository,
  branch,
}: Pick<Notification, 'project' | 'repository' | 'branch'>): string[] {
  if (project === undefined) return [];
  const [, folder, worktree] = /^(.+) \((\S+)\)$/.exec(project) ?? [];
  // A worktree with no branch checked out goes by a name that only git knows.
  const isWorktree = repository !== undefined && repository !== project && worktree === (branch ?? worktree);
  return [
    ...new Set([project, isWorktree ? folder : undefined, repository].filter((name) => name !== undefined)),
  ];
}

/** Names a task of one project as `notifications.mute.tasks` lists it. */
export function mutedTaskName(project: string | undefined, label: string): string {
  return project === undefined ? label : `${project}: ${label}`;
}
