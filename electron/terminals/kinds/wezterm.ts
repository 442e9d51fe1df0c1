import { z } from 'zod';
import { parseJsonAs } from '../../../shared/json';
import type { Place, Terminal } from '../terminal';
import { isMacAppInFront } from '../desktop/macos';
import { activeWindowAt } from '../desktop/linux';
import { raiseWindow } from './plain-window';

const Clients = z.array(z.object({ focused_pane_id: z.number().nullable() }));

/** On macOS the command is on PATH only if the user has put it there. */
const IN_MAC_APP = '/Applications/WezTerm.app/Contents/MacOS/wezterm';

async function control({ origin, host }: Place, ...args: string[]): Promise<string | undefined> {
  const { WEZTERM_UNIX_SOCKET } = origin;
  const ask = (program: string): Promise<string | undefined> =>
    host.ask([program, 'cli', '--no-auto-start', ...args], { WEZTERM_UNIX_SOCKET });
  return (await ask('wezterm')) ?? (host.platform === 'darwin' ? ask(IN_MAC_APP) : undefined);
}

export const wezterm: Terminal = {
  holds: ({ origin }) => origin.TERM_PROGRAM === 'WezTerm' && /^\d+$/.test(origin.WEZTERM_PANE ?? ''),
  async isInFront(place) {
    // WezTerm names the pane that last had the keyboard, even once another app has taken it.
    if (!(await isMacAppInFront(place)) && !(await activeWindowAt(place))) return false;
    const clients = parseJsonAs(Clients, await control(place, 'list-clients', '--format', 'json')) ?? [];
    return clients.some((client) => client.focused_pane_id === Number(place.origin.WEZTERM_PANE));
  },
  async raise(place) {
    await control(place, 'activate-pane', `--pane-id=${place.origin.WEZTERM_PANE}`);
    return raiseWindow(place);
  },
};
