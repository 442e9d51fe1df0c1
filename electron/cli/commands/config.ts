import type { Command } from 'commander';

const load = (): Promise<typeof import('../config')> => import('../config');

const YES = ['--yes', 'do not ask before a lower limit deletes history'] as const;
type Options = { yes?: boolean };

export function register(program: Command): void {
  const config = program
    .command('config')
    .description('read and change settings, whether or not the app runs');
  config
    .command('get')
    .description("print a setting's value")
    .argument('<key>')
    .action(async (key: string) => (await load()).getSetting(key));
  config
    .command('set')
    .description('change a setting')
    .argument('<key>')
    .argument('<value>', 'JSON or a bare word; "none" unsets')
    .option(...YES)
    .action(async (key: string, value: string, { yes }: Options) =>
      (await load()).setSetting(key, value, yes),
    );
  config
    .command('reset')
    .description('give a setting its default')
    .argument('<key>')
    .option(...YES)
    .action(async (key: string, { yes }: Options) => (await load()).resetSetting(key, yes));
  config
    .command('list')
    .description('print every setting')
    .option('--json', 'print JSON')
    .action(async ({ json }: { json?: boolean }) => (await load()).listSettings(json));
}
