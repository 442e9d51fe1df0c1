import type { Place } from '../terminal';
import type { DesktopWindow, WindowList, WindowSource } from './window-list';

type Choose = (windows: DesktopWindow[]) => DesktopWindow | undefined;

export interface ActiveWindow extends DesktopWindow {
  /** False if the origin's terminal has several windows and does not say which is the origin's. */
  isCertain: boolean;
}

/** The active window, if it is the origin's or one of several that the origin's terminal has. */
export function activeWindowAt(place: Place): Promise<ActiveWindow | undefined> {
  return withWindowsOf(place, (windows, { activeId }) => {
    const active = windows.find(({ id }) => id === activeId);
    return Promise.resolve(active && { ...active, isCertain: windows.length === 1 });
  });
}

/** If the terminal has several windows and does not say which, `choose` does, or none is raised. */
export async function raiseLinuxWindow(place: Place, choose?: Choose): Promise<boolean> {
  const raised = await withWindowsOf(place, async (windows, list) => {
    const window = windows.length === 1 ? windows[0] : choose?.(windows);
    return window && list.activate(window.id);
  });
  return raised ?? false;
}

/** For a window that no process here leads to. `choose` is given all of the desktop's. */
export async function raiseLinuxWindowWhere(place: Place, choose: Choose): Promise<boolean> {
  const activate = async ([window]: DesktopWindow[], list: WindowList): Promise<boolean> =>
    window !== undefined && list.activate(window.id);
  return (await withWindowsOf(place, activate, (windows) => [choose(windows) ?? []].flat())) ?? false;
}

/** WINDOWID is inherited by whatever a terminal starts, so a window of a nearer ancestor outranks it. */
export function candidates(
  { origin, lineage }: Pick<Place, 'origin' | 'lineage'>,
  windows: DesktopWindow[],
): DesktopWindow[] {
  const owner = lineage.find((pid) => windows.some((window) => window.pid === pid));
  const owned = windows.filter(({ pid }) => owner !== undefined && pid === owner);
  // X gives a closed window's id to the next program that connects.
  const hasClosed = origin.pid !== undefined && lineage.length === 0;
  const pool = owner !== undefined || hasClosed ? owned : windows;
  const named = pool.filter(({ id }) => id === Number(origin.WINDOWID));
  return named.length > 0 ? named : owned;
}

/** Uses the origin's windows from the first source that has any. */
async function withWindowsOf<Result>(
  place: Place,
  use: (windows: DesktopWindow[], list: WindowList) => Promise<Result>,
  select = (windows: DesktopWindow[]) => candidates(place, windows),
): Promise<Result | undefined> {
  for await (const source of sourcesFor(place)) {
    const found = await source(async (list) => {
      const windows = select(list.windows);
      return windows.length > 0 ? { result: await use(windows, list) } : undefined;
    });
    if (found) return found.result;
  }
  return undefined;
}

/** Only the app's own desktop is ever asked: a window on another is not before this user. */
async function* sourcesFor({ origin, host, emulator }: Place): AsyncGenerator<WindowSource, void, void> {
  if (host.platform !== 'linux') return;
  const { DISPLAY, SWAYSOCK, WAYLAND_DISPLAY, XDG_CURRENT_DESKTOP = '' } = process.env;
  // These two list the windows of Xwayland as well.
  if (SWAYSOCK) return yield (await import('./sway')).withSwayWindows;
  if (WAYLAND_DISPLAY && XDG_CURRENT_DESKTOP.includes('KDE'))
    return yield (await import('./kwin')).withKwinWindows;

  const server = (name: string): string => name.replace(/\.\d+$/, '');
  if (DISPLAY && server(origin.DISPLAY ?? DISPLAY) === server(DISPLAY)) {
    const { withX11Windows } = await import('./x11');
    yield (use) => withX11Windows(DISPLAY, use);
  }
  if (WAYLAND_DISPLAY && emulator) {
    const { withAccessibleWindows } = await import('./accessibility');
    yield (use) => withAccessibleWindows(emulator, use);
  }
}
