// An event of a connected machine came from a terminal over there, which is seen through one here.
import type { Origin } from '../../shared/origin';
import { usesLocalPort } from '../platform/process/listener';
import type { Host } from './host';
import { originOf } from './origin';
import { MAX_NESTED_TMUX, selectPane, tmuxPaneAt } from './kinds/tmux';

/** A line of `ps`: the id, a terminal, and ssh or mosh with its arguments. */
const CLIENT = /^\s*(\d+) +[^?\s]\S* +(?:\S*\/)?(?:ssh|mosh-client) (.*)$/gm;

/** The origin of the terminal here, if that can be known. `far` is what links/far-terminal.ts left of the far one. */
export async function nearTerminal(far: Origin, host: Host): Promise<Origin | undefined> {
  if (far.far === 'wsl') return { WT_SESSION: 'unknown' };
  if (far.far !== 'ssh') return undefined;
  const listed = (await host.ask(['ps', '-A', '-ww', '-o', 'pid=,tty=,args='])) ?? '';
  const clients = [...listed.matchAll(CLIENT)].map(([, pid, args = '']) => ({
    pid: Number(pid),
    words: args.split(' '),
  }));
  const ofPort = await Promise.all(clients.map(({ pid }) => usesLocalPort(pid, Number(far.port))));
  // A router or a jump host changes the port.
  const withoutUser = (address: string): string => address.replace(/^.*@/, '');
  const ofHost = clients.filter(
    ({ words }) => far.host && words.map(withoutUser).includes(withoutUser(far.host)),
  );
  const client = clients[ofPort.indexOf(true)] ?? (ofHost.length === 1 ? ofHost[0] : undefined);
  return client && originOf(await host.environment(client.pid), client.pid);
}

/**
 * Runs on the far machine. It selects a tmux pane there, and returns the origin of the terminal that shows it now: the
 * pane's own variables are those of the login that started it. Undefined if it is no pane, or none is attached.
 */
export async function showFarPane(origin: Origin, host: Host, depth = 0): Promise<Origin | undefined> {
  const lineage = (await host.ancestors(Number(origin.pid))).map(({ pid }) => pid);
  const pane = depth < MAX_NESTED_TMUX ? await tmuxPaneAt({ origin, lineage, host }) : undefined;
  const client = pane && (await selectPane(pane));
  if (!client) return undefined;
  const outer = originOf(await host.environment(client.pid), client.pid);
  return (await showFarPane(outer, host, depth + 1)) ?? outer;
}
