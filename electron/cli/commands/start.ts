import type { Command } from 'commander';
import { callApp } from '../../transport/socket/client';

import { asUsage } from '../exit';
import { printable, printNote } from '../print';
import { workspaceFolder } from '../workspace';

interface Options {
  workspace?: string[];
  aide?: string[];
  hidden?: boolean;
}

const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

async function checkedUrl(typed: string): Promise<string> {
  const { daemonUrl } = await import('../../links/address');
  return asUsage(() => daemonUrl(typed));
}

/** The token goes to one daemon. Of several, that is the first that asks for one. */
async function attach(urls: string[]): Promise<void> {
  let token = process.env.AIDE_NOTIFY_TOKEN || undefined;
  for (const url of urls) {
    let reply = await callApp('addDaemon', { url, token: urls.length === 1 ? token : undefined });
    if (reply.user)
      printNote(
        printable(`The daemon at ${url} belongs to ${reply.user}, and is treated as another machine.`),
      );
    if (reply.needsToken && token && urls.length > 1) {
      reply = await callApp('addDaemon', { url, token });
      token = undefined;
    }
    if (!reply.connected)
      printNote(printable(`Not connected to ${url} yet, and the app keeps trying: ${reply.problem}`));
  }
}

async function start({ workspace = [], aide = [], hidden }: Options): Promise<void> {
  const folders = workspace.map(workspaceFolder);
  const urls = await Promise.all(aide.map(checkedUrl));
  await (await import('../start/launch')).ensureRunning();
  // Agents' hooks start sooner on this Node than on the app's Electron.
  (await import('../../setup/launcher')).writeLauncher((await import('../../setup/integration')).setupEnv());

  for (const path of folders) await callApp('addWorkspace', { path });
  await attach(urls);
  if (!hidden) await callApp('open', {});
}

export function register(program: Command): void {
  program
    .command('start')
    .description('start the tray app in the background, or add to the one that runs')
    .option('--workspace <dir>', 'a project whose tasks to offer; may be repeated', repeated)
    .option(
      '--aide <url>',
      'a daemon to attach, with its token in AIDE_NOTIFY_TOKEN; may be repeated',
      repeated,
    )
    .option('--hidden', 'open no window')
    .action(start);
}
