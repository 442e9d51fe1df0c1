import type { Status } from '../../shared/api/app';
import { COMMAND_NAME } from '../../shared/identity';
import { Source } from '../../shared/notification';
import { mutedTaskName } from '../../shared/project-names';
import { statePaths } from '../platform/files/paths';
import { readStored } from '../settings/file';
import { mutesIn } from '../settings/mutes';
import { parseSettings } from '../settings/parse';
import { callApp } from '../transport/socket/client';
import { changeSetting } from './change-setting';
import { UsageError } from './exit';
import { printable, printLine, printNote } from './print';

type Mutes = Status['mutes'];
type List = 'projects' | 'tasks' | 'sources';
const LISTS: List[] = ['projects', 'tasks', 'sources'];

export interface MuteTarget {
  project?: string;
  task?: string;
  source?: string;
}

function currentMutes(): Mutes {
  return mutesIn(parseSettings(readStored(statePaths().settings)).settings);
}

/** A line that names what is muted, and one on what that means for agents. None if nothing is muted. */
export function describeMutes(mutes: Mutes): string[] {
  const names = LISTS.flatMap((list) => mutes[list].map((name) => `${list.slice(0, -1)} "${name}"`));
  if (names.length === 0) return [];
  return [`Muted: ${names.join(', ')}`, effectOnAgents(mutes) ?? []].flat().map(printable);
}

function effectOnAgents({ projects, sources, exceptWaiting }: Mutes): string | undefined {
  if (projects.length === 0 && !sources.includes('agent')) return undefined;
  return exceptWaiting
    ? "Agents' questions and approvals still get through."
    : `This silences agents' questions and approvals too. To let them through: ${COMMAND_NAME} mute --except-waiting`;
}

export function noteMutes(): void {
  describeMutes(currentMutes()).forEach((line) => printNote(line));
}

function entryOf({ project, task, source }: MuteTarget): { list: List; name: string } | undefined {
  if (source !== undefined) {
    if (project !== undefined || task !== undefined) throw new UsageError('--source goes alone');
    if (!Source.safeParse(source).success)
      throw new UsageError(`--source is one of ${Source.options.join(', ')}, not "${source}"`);
    return { list: 'sources', name: source };
  }
  if (task !== undefined) return { list: 'tasks', name: mutedTaskName(project, task) };
  return project === undefined ? undefined : { list: 'projects', name: project };
}

/** With nothing to change, it only lists. */
export async function mute(target: MuteTarget, exceptWaiting?: boolean): Promise<void> {
  const entry = entryOf(target);
  if (entry) {
    if (!entry.name.trim()) throw new UsageError('the name is empty');
    const names = new Set([...currentMutes()[entry.list], entry.name]);
    await changeSetting(`notifications.mute.${entry.list}`, [...names]);
  }
  if (exceptWaiting !== undefined) await changeSetting('notifications.mute.exceptWaiting', exceptWaiting);
  printLine(describeMutes(currentMutes()).join('\n') || 'Nothing is muted.');
  if (target.project !== undefined) await noteIfUnknown(target.project);
}

/** A misspelt name would mute nothing. A project that has yet to notify can still be muted. */
async function noteIfUnknown(project: string): Promise<void> {
  const known = await callApp('projects', {}).catch(() => undefined);
  if (known && !known.some((name) => name === project || name.startsWith(`${project} (`)))
    printNote(printable(`No notification so far is of a project named "${project}".`));
}

export async function unmute(target: MuteTarget, all = false): Promise<void> {
  const entry = entryOf(target);
  if (all === (entry !== undefined))
    throw new UsageError('unmute takes a project, --task or --source, or else --all');
  const mutes = currentMutes();
  for (const list of entry ? [entry.list] : LISTS) {
    const kept = entry ? mutes[list].filter((name) => name !== entry.name) : [];
    if (kept.length < mutes[list].length) await changeSetting(`notifications.mute.${list}`, kept);
    else if (entry) printNote(printable(`"${entry.name}" was not muted.`));
  }
  printLine(describeMutes(currentMutes()).join('\n') || 'Nothing is muted.');
}
