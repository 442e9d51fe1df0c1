import path from 'node:path';
import { InvalidArgumentError, type Command } from 'commander';
import { AIDE_PORT } from '../../../shared/protocol/aide';
import { storedToken } from '../../daemon/token';
import { checkedToken } from '../../links/token';

import { stateDirectory } from '../../platform/files/paths';
import { takeTokens } from '../../platform/tokens';
import { reportFailure } from '../exit';
import { printLine, printNote } from '../print';
import { workspaceFolder } from '../workspace';

interface Options {
  workspace: string;
  port: number;
  token: boolean;
}

export function register(program: Command): void {
  program
    .command('serve')
    .description('run the task daemon alone, on loopback, for a machine with no desktop')
    .option('--workspace <dir>', 'the folder whose tasks it runs', '.')
    .option('--port <n>', 'the port to listen on; 0 takes a free one', parsePort, AIDE_PORT)
    .option('--no-token', 'ask for no bearer token: any user of this machine can then run your tasks')
    .addHelpText(
      'after',
      '\nAIDE_NOTIFY_TOKEN sets the token. Without it one is made, and kept in the state directory.',
    )
    .action(runServe);
}

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError('A port is a number from 0 to 65535.');
}

function chooseToken(wanted: boolean): { token?: string; file?: string; note: string } {
  const given = takeTokens().daemon;
  if (!wanted) return { note: 'No token is asked for.' };
  if (given)
    return { token: checkedToken(given, 'AIDE_NOTIFY_TOKEN'), note: 'The token is AIDE_NOTIFY_TOKEN.' };
  const file = path.join(stateDirectory(), 'serve', 'token');
  return { token: storedToken(file), file, note: `The token is in ${file}` };
}

async function runServe(options: Options): Promise<void> {
  const ntfyToken = takeTokens().ntfy;
  const workspace = workspaceFolder(options.workspace);
  const { token, file, note } = chooseToken(options.token);
  const { serve } = await import('../../daemon/serve');
  const { stderrLog } = await import('../../daemon/stderr-log');

  const signalled = untilSignalled();
  try {
    const log = stderrLog();
    const { refreshInstalled } = await import('../../service/integrations/refresh');
    const env = (await import('../../setup/integration')).setupEnv();
    const onRestored = (): void => {
      if (file) storedToken(file, token);
      void refreshInstalled(env, log);
    };
    const serving = await serve({ workspace, port: options.port, token, ntfyToken, log, onRestored });
    await refreshInstalled(env, log);
    printNote(`Serving ${workspace}. ${note}`);
    printLine(serving.url);
    await signalled;
    await serving.close();
  } catch (error) {
    reportFailure(error);
  }
  // A start that failed half-way may have left its port open.
  process.exit();
}

function untilSignalled(): Promise<unknown> {
  // Node undoes what nohup arranges, so a hang-up ends us only if we write to the terminal that hung up.
  const isAttached = process.stdout.isTTY || process.stderr.isTTY;
  return new Promise((resolve) => {
    process.once('SIGINT', resolve).once('SIGTERM', resolve);
    process.on('SIGHUP', (signal) => isAttached && resolve(signal));
  });
}
