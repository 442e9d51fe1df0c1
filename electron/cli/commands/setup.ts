import { Option, type Command } from 'commander';
import { AppError, messageOf } from '../../../shared/errors';
import { statePaths } from '../../platform/files/paths';
import type { Integration } from '../../setup/integration';
import { AGENTS } from '../../agents/agents';
import { UsageError } from '../exit';
import { printLine } from '../print';

export function register(program: Command): void {
  program
    .command('setup')
    .description('connect an agent or a shell, or put this command on PATH')
    .argument('<name>', `${AGENTS.map(({ name }) => name).join(', ')}, bash, zsh, fish, pwsh or path`)
    .addOption(new Option('--remove', 'undo it').conflicts('print'))
    .option('--print', 'write what it would add to stdout, and change nothing')
    .action(setUp);
}

async function setUp(name: string, options: { remove?: boolean; print?: boolean }): Promise<void> {
  const { connect, integrationNamed } = await import('../../service/integrations/list');
  const { setupEnv } = await import('../../setup/integration');
  const { openSettings } = await import('../../settings/standalone');
  let integration: Integration;
  try {
    integration = integrationNamed(name);
  } catch (error) {
    throw new UsageError(messageOf(error));
  }
  const env = setupEnv();
  if (options.print) printLine((await integration.print(env)).trimEnd());
  else if (options.remove) printLine(await integration.remove(env));
  else {
    const { message, failure } = await connect(integration, env, openSettings(statePaths().settings));
    printLine(message);
    if (failure) throw new AppError('UNAVAILABLE', failure);
  }
}
