import type { Workspace } from '../../../shared/api/workspaces';
import { AppError } from '../../../shared/errors';
import { isFolder, realFolder } from '../../platform/files/folder';
import { callApp } from '../../transport/socket/client';
import { printable, printJson, printLine, printNote } from '../print';
import { workspaceFolder } from '../workspace';

export async function listProjects(json = false): Promise<void> {
  const projects = (await callApp('listWorkspaces', {})).map((workspace) => ({
    project: workspace.project,
    path: workspace.path,
    tasks: workspace.tasks.length,
    missing: isMissing(workspace),
    temporary: workspace.temporary ?? false,
    daemon: workspace.daemon?.name,
  }));
  if (json) return printJson(projects);
  const width = Math.max(0, ...projects.map(({ project }) => project.length));
  for (const { project, path, missing, temporary, daemon } of projects) {
    const note = missing ? 'its folder is gone' : temporary ? 'temporary' : daemon && `through ${daemon}`;
    printLine(printable(`${project.padEnd(width)}  ${path}${note ? `  (${note})` : ''}`));
  }
  if (projects.length === 0) printNote('There are no projects. "aide-notify project add" adds this folder.');
}

export async function addProject(folder: string): Promise<void> {
  const { path } = await callApp('addWorkspace', { path: workspaceFolder(folder) });
  printLine(printable(path ?? ''));
}

/** With no name, every project whose folder is gone. */
export async function removeProjects(name: string | undefined): Promise<void> {
  const all = await callApp('listWorkspaces', {});
  const paths = name === undefined ? all.filter(isMissing).map(({ path }) => path) : [pathOf(name, all)];
  for (const path of paths) {
    await callApp('removeWorkspace', { path });
    printLine(printable(path));
  }
  if (paths.length === 0) printNote("No project's folder is gone.");
}

function pathOf(name: string, all: Workspace[]): string {
  const path = realFolder(name);
  const atPath = all.filter((each) => each.path === path);
  const matching = atPath.length > 0 ? atPath : all.filter(({ project }) => project === name);
  const [first, second] = matching.filter(({ daemon }) => !daemon);
  if (first && second)
    throw new AppError(
      'CONFLICT',
      `both ${first.path} and ${second.path} are called "${name}": give the folder`,
    );
  if (first) return first.path;
  const daemon = matching[0]?.daemon;
  throw daemon
    ? new AppError('CONFLICT', `"${name}" is listed by the daemon ${daemon.name}: detach that to forget it`)
    : new AppError('NOT_FOUND', `no project is called "${name}", or has that folder`);
}

function isMissing({ path, daemon }: Workspace): boolean {
  return !daemon && !isFolder(path);
}
