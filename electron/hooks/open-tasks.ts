import type { OpenTask } from '../../shared/api/hooks';
import type { Scope } from '../../shared/hook';
import { formatCommand } from '../../shared/hook-command';
import { showInvisible } from '../../shared/invisible';
import { folderOpenTasks } from '../tasks/catalog';
import type { Launch } from '../tasks/launch';
import { approvalOf, surveyHooks, type HookSurvey, type WithLacks } from './survey';
import { grant, type Trust } from './trust';

/** A scope's hooks, and the tasks that want to run when the folder is opened. */
export function surveyWithTasks(home: string, scope: Scope, trust: Trust): HookSurvey {
  return { ...surveyHooks(home, scope, trust), tasks: scope === null ? [] : openTasks(scope, trust) };
}

function openTasks(workspace: string, trust: Trust): WithLacks<OpenTask>[] {
  return folderOpenTasks(workspace).map(({ label, hidden, steps }) => {
    const commands = steps.map((step) => describeStep(step, workspace));
    const what = [label, steps.map(({ argv, cwd, env }) => [argv, cwd, env])];
    const needed = grant('task', workspace, what, `${showInvisible(label)}: ${commands.join('; ')}`);
    return { label, hidden, commands, ...approvalOf(needed.id, [needed], trust) };
  });
}

function describeStep({ argv, cwd, env }: Launch, workspace: string): string {
  const settings = Object.entries(env).map(([name, value]) => `${name}=${value ?? ''}`);
  return formatCommand([...settings, ...argv]) + (cwd === workspace ? '' : ` (in ${showInvisible(cwd)})`);
}
