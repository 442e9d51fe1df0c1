import type { Command, Option } from 'commander';
import { Severity } from '../../../shared/notification';
import { SETTING_KEYS } from '../../../shared/settings';

import { printable, printLine } from '../print';
import { buildProgram } from '../program';
import { workspaceFolder } from '../workspace';

/** With none, the shell offers file names. */
export async function printCandidates(words: string[]): Promise<void> {
  const found = await candidates(await buildProgram(words[0]), words).catch(() => []);
  // A task's label comes from the repository.
  for (const word of found) if (word === printable(word)) printLine(word);
}

/** What may follow these words. The shell keeps those that match what has been typed. */
async function candidates(program: Command, words: string[]): Promise<string[]> {
  if (words.includes('--')) return [];
  let command = program;
  let awaited: Option | undefined;
  let workspace = '.';
  const given: string[] = [];
  for (const word of words) {
    const subcommand = command.commands.find((each) => each.name() === word);
    if (awaited) {
      if (awaited.long === '--workspace') workspace = word;
      awaited = undefined;
    } else if (word.startsWith('-'))
      awaited = command.options.find((each) => each.long === word && each.required);
    else if (subcommand) command = subcommand;
    else given.push(word);
  }

  if (awaited) return awaited.long === '--severity' ? [...Severity.options] : [];
  const help = command.createHelp();
  const options = help.visibleOptions(command).flatMap(({ long }) => long ?? []);
  if (given.length > 0) return options;
  const subcommands = help.visibleCommands(command).map((each) => each.name());
  return [...subcommands, ...(await firstArguments(command, workspace)), ...options];
}

async function firstArguments(command: Command, workspace: string): Promise<readonly string[]> {
  const [argument] = command.registeredArguments;
  if (argument?.name() === 'key') return SETTING_KEYS;
  if (command.name() === 'setup')
    return (await import('../../service/integrations/list')).INTEGRATIONS.map(({ name }) => name);
  if (argument?.name() !== 'label') return argument?.argChoices ?? [];
  const { tasks } = (await import('../../tasks/catalog')).listTasks(workspaceFolder(workspace));
  return tasks.filter(({ runnable }) => runnable).map(({ label }) => label);
}
