import { z } from 'zod';
import type { Workspace } from '../../shared/api/workspaces';
import { isMachineLink } from '../../shared/machine-link';
import { act } from '../ui/api';
import { createSavedStore } from '../ui/store';

export const OVERVIEW = 'overview';

/** Tasks shows the project with this key, or will open at it. */
export const shownProject = createSavedStore('project', z.string(), '');

export function projectKey({ daemon, path }: Pick<Workspace, 'daemon' | 'path'>): string {
  // A connected machine has many projects, and a server has one, whose path is unknown until it answers.
  return isMachineLink(daemon?.id) ? `${daemon?.id} ${path}` : (daemon?.id ?? path);
}

/** The result is false if the user chose no folder. */
export async function addProject(): Promise<boolean> {
  const reply = await act('addWorkspace', {});
  const path = reply.ok ? reply.data.path : null;
  if (path) shownProject.set(path);
  return path !== null;
}
