import { InvalidArgumentError, Option, type Command } from 'commander';
import { LIMITS } from '../../../shared/limits';
import { callApp } from '../../transport/socket/client';
import { realFolder } from '../../platform/files/folder';
import type { RunOptions } from '../task/run';
import { namedFolder } from '../workspace';

export function register(program: Command): void {
  const task = program.command('task').description("list, run or stop a workspace's tasks");
  const subcommand = (name: string, description: string): Command =>
    task
      .command(name)
      .description(description)
      .addOption(
        new Option('--workspace <dir>', 'the folder of the tasks, or a .code-workspace file').default(
          '.',
          'the current one',
        ),
      );

  subcommand('list', 'list the tasks, and why any cannot run; needs no running app')
    .option('--json', 'print JSON')
    .action(async (options: { workspace: string; json?: boolean }) =>
      (await import('../task/list')).printTasks(options),
    );
  subcommand('run', 'run a task with this terminal and its environment, and exit as it did')
    .argument('<label>', 'the task, as "task list" names it', parseLabel)
    .option('--input <id=value>', 'answer one of its inputs; may be repeated', parseInput)
    .option('--detach', "print the job's id and return at once; a toast tells of its end")
    .action(async (label: string, options: RunOptions) =>
      (await import('../task/run')).runTask(label, options),
    );
  subcommand('stop', 'stop a task and all that it started')
    .argument('<label>', 'the task', parseLabel)
    .action((label: string, { workspace }: { workspace: string }) =>
      callApp('stopTask', { workspace: realFolder(namedFolder(workspace)), label }),
    );
}

function parseLabel(label: string): string {
  if (label.length > 0 && label.length <= LIMITS.name) return label;
  throw new InvalidArgumentError(`A label has 1 to ${LIMITS.name} characters.`);
}

function parseInput(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const at = text.indexOf('=');
  if (at < 1) throw new InvalidArgumentError('Write it as ID=VALUE.');
  return { ...earlier, [text.slice(0, at)]: text.slice(at + 1) };
}
