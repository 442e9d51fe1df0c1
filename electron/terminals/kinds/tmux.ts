import type { Origin } from '../../../shared/origin';
import type { Found } from '../terminal';
import type { Host } from '../host';
import { originOf } from '../origin';
import type { Place } from '../terminal';
import { readTmux, type TmuxClient, type TmuxPane } from '../tmux-state';

export const MAX_NESTED_TMUX = 3;

export async function tmuxPaneAt({ origin, lineage, host }: Place): Promise<TmuxPane | undefined> {
  const pane = await readTmux(origin, host);
  if (!pane) return undefined;
  // A later server on the same socket numbers its panes from 0 again.
  const isSameServer = origin.TMUX?.split(',').at(-2) === String(pane.serverPid);
  // A terminal that was started from a pane passes that pane's variables on.
  const isInherited = lineage.length > 0 && !lineage.includes(pane.serverPid);
  return isSameServer && !isInherited ? pane : undefined;
}

/** A pane is shown by whichever terminal is attached now, not by the one whose variables it has. */
export function tmuxTerminal(pane: TmuxPane, host: Host, find: (origin: Origin) => Promise<Found>): Found {
  const attached = pane.clients.filter(({ session }) => session === pane.session);
  const terminalOf = async ({ pid }: TmuxClient): Promise<Found> =>
    find(originOf(await host.environment(pid), pid));

  return {
    async isInFront() {
      if (!pane.isCurrent) return false;
      for (const client of attached) if (await (await terminalOf(client)).isInFront()) return true;
      return false;
    },
    async raise() {
      const client = await selectPane(pane);
      return client !== undefined && (await terminalOf(client)).raise();
    },
  };
}

/** Brings the pane before a client, and returns that one. Undefined if none is attached. */
export async function selectPane(pane: TmuxPane): Promise<TmuxClient | undefined> {
  const attached = pane.clients.find(({ session }) => session === pane.session);
  const client = attached ?? pane.clients[0];
  const select = ['select-window', '-t', pane.id, ';', 'select-pane', '-t', pane.id];
  const bring = client && !attached ? [';', 'switch-client', '-c', client.tty, '-t', pane.id] : [];
  return (await pane.command(...select, ...bring)) === undefined ? undefined : client;
}
