// What is kept of a terminal on another machine. No name here is one of a local origin, so none can pass for that.
import type { Via } from '../../shared/machine';
import type { Origin } from '../../shared/origin';
import { ShownIn } from '../../shared/protocol/machine';
import type { Connection } from './connection';

/** The user has clicked, and waits for a window. */
const PANE_TIMEOUT_MS = 3_000;

/** The few facts that can lead to the terminal on this machine through which the far one is seen. */
export function nearOrigin(
  far: Origin | undefined,
  daemonId: string,
  via: Via | undefined,
): Origin | undefined {
  // With no terminal over there, there is none here either.
  if (!far?.pid) return undefined;
  const { pid, TMUX, TMUX_PANE } = far;
  const near = wayTo(far, via);
  // Only a machine that `connect` joined can be asked for a pane.
  if (!via || !TMUX || !TMUX_PANE) return near;
  return { far: 'tmux', ...near, link: daemonId, tmux: TMUX, pane: TMUX_PANE, panePid: pid };
}

/** Has the far side select the pane, and returns the way to the terminal that shows it now. */
export async function showPane(
  { http, via }: Connection,
  { tmux, pane, panePid }: Origin,
): Promise<Origin | undefined> {
  const body = { pid: panePid, TMUX: tmux, TMUX_PANE: pane };
  const { origin } = await http.call('/api/ext/pane', ShownIn, { body, timeoutMs: PANE_TIMEOUT_MS });
  return origin && wayTo(origin, via);
}

function wayTo(far: Origin, via: Via | undefined): Origin | undefined {
  const host = via?.kind === 'ssh' ? via.host : '';
  if (far.TERM_PROGRAM === 'vscode') {
    const { PWD: folder = '', VSCODE_GIT_ASKPASS_NODE: server = '' } = far;
    return { far: 'editor', via: via?.kind ?? '', host, folder, server };
  }
  if (via?.kind === 'wsl') return far.WT_SESSION ? { far: 'wsl' } : undefined;
  const port = /^\S+ (\d+) /.exec(far.SSH_CONNECTION ?? '')?.[1];
  return port || host ? { far: 'ssh', host, port: port ?? '' } : undefined;
}
