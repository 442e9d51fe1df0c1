import type { Approvable, ListedHook, OpenTask, Survey } from '../../shared/api/hooks';
import { AppError } from '../../shared/errors';
import type { Hook, Scope } from '../../shared/hook';
import { formatCommand } from '../../shared/hook-command';
import { showInvisible } from '../../shared/invisible';
import { networkUse } from '../../shared/hook-network';
import { hooksFile, readHooks } from './file';
import { changeTrust, grantsFor, trustFor, type Grant, type Trust } from './trust';

/** With the approvals that it lacks. */
export type WithLacks<Item> = Item & { lacks: Grant[] };
export type HookSurvey = Omit<Survey, 'hooks' | 'tasks'> & {
  hooks: WithLacks<ListedHook>[];
  tasks: WithLacks<OpenTask>[];
};

/** A scope's hooks as they stand on disk, and whether each may run. `scope` is a real path. */
export function surveyHooks(home: string, scope: Scope, trust: Trust): HookSurvey {
  const { entries, problems, unreadable } = readHooks(home, scope);
  const hooks = entries.map(({ hook, ref }) => ({
    ...hook,
    ref,
    network: networkUse(hook.command),
    ...approvalOf(trustFor(scope, hook).id, grantsFor(scope, hook), trust),
  }));
  return { workspace: scope, file: hooksFile(home, scope), hooks, tasks: [], problems, unreadable };
}

export function approvalOf(id: string, needs: Grant[], trust: Trust): WithLacks<Approvable> {
  const lacks = needs.filter((needed) => !trust.has(needed.id));
  const lacksConsent = lacks.some(({ kind }) => kind === 'network');
  return {
    id,
    state: lacksConsent ? 'needs consent' : lacks.length > 0 ? 'needs approval' : 'approved',
    approvals: needs.map((needed) => needed.id).filter((needed) => trust.has(needed)),
    lacks,
  };
}

export type Item = WithLacks<ListedHook> | WithLacks<OpenTask>;

export function waitingIn({ hooks, tasks }: HookSurvey): Item[] {
  return [...hooks, ...tasks].filter(({ state }) => state !== 'approved');
}

/** One line, for a notification or a terminal. */
export function describe(item: Pick<Hook, 'event' | 'command'> | OpenTask): string {
  if ('event' in item) return `on ${item.event}: ${formatCommand(item.command)}`;
  const task = `${item.hidden ? 'hidden task' : 'task'} "${showInvisible(item.label)}"`;
  return `on folder open, ${task}: ${item.commands.join('; ')}`;
}

export function approve(home: string, items: Item[]): Promise<void> {
  return changeTrust(home, { give: items.flatMap(({ lacks }) => lacks) });
}

/** The items that were shown under these ids. Throws if one has changed since. */
export function itemsById({ hooks, tasks }: HookSurvey, ids: string[]): Item[] {
  return ids.map((id) => {
    const item = [...hooks, ...tasks].find((candidate) => candidate.id === id);
    if (!item)
      throw new AppError('CONFLICT', 'A command has changed since it was shown, so nothing was approved');
    return item;
  });
}

/** For the window and for `--json`. */
export function withoutLacks(found: HookSurvey): Survey {
  return {
    ...found,
    hooks: found.hooks.map(({ lacks, ...hook }) => hook),
    tasks: found.tasks.map(({ lacks, ...task }) => task),
  };
}
