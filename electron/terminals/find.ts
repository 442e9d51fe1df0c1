import type { Origin } from '../../shared/origin';
import { emulatorAbove } from './emulator';
import { nearTerminal } from './far';
import type { Host } from './host';
import { appleTerminal } from './kinds/apple-terminal';
import { iterm } from './kinds/iterm';
import { kitty } from './kinds/kitty';
import { konsole } from './kinds/konsole';
import { plainWindow } from './kinds/plain-window';
import { raiseRemoteEditor } from './kinds/remote-editor';
import { MAX_NESTED_TMUX, tmuxPaneAt, tmuxTerminal } from './kinds/tmux';
import { vscode } from './kinds/vscode';
import { wezterm } from './kinds/wezterm';
import { windowsTerminal } from './kinds/windows-terminal';
import { cannotTell, type Found, type Terminal } from './terminal';

/** Those that are known by their process or overwrite TERM_PROGRAM go first: other variables may be inherited. */
const TERMINALS: Terminal[] = [konsole, vscode, iterm, appleTerminal, wezterm, kitty, windowsTerminal];

export async function findTerminal(origin: Origin, host: Host, depth = 0): Promise<Found> {
  // Nothing here tells which of its panes the far side shows.
  if (origin.far) return { isInFront: cannotTell, raise: () => raiseFar(origin, host, depth) };
  const pid = Number(origin.pid ?? origin.VSCODE_PID);
  const ancestors = pid > 0 ? await host.ancestors(pid) : [];
  const lineage = ancestors.map((ancestor) => ancestor.pid);
  const place = { origin, lineage, host, emulator: emulatorAbove(ancestors) };
  const pane = depth < MAX_NESTED_TMUX ? await tmuxPaneAt(place) : undefined;
  if (pane) return tmuxTerminal(pane, host, (outer) => findTerminal(outer, host, depth + 1));

  const terminal = TERMINALS.find((candidate) => candidate.holds(place)) ?? plainWindow;
  // The window may well be showing another pane of a multiplexer that could not be asked.
  const isPaneUnknown = Boolean(origin.TMUX || origin.STY || origin.ZELLIJ);
  return {
    isInFront: async () => !isPaneUnknown && terminal.isInFront(place),
    raise: () => terminal.raise(place),
  };
}

async function raiseFar(far: Origin, host: Host, depth: number): Promise<boolean> {
  if (far.far === 'editor') return raiseRemoteEditor(far, host);
  const near = await nearTerminal(far, host);
  return near !== undefined && (await findTerminal(near, host, depth)).raise();
}
