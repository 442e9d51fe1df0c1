import { spawn } from 'node:child_process';
import { once, type EventEmitter } from 'node:events';
import { app, type BrowserWindow } from 'electron';
import { takeActivationToken } from '../../platform/activation-token';
import { appCommand, HIDDEN } from '../../setup/desktop/app-command';
import { setupEnv } from '../../setup/integration';

const FOCUS_MS = 500;
/** A new window appears once its first frame is drawn, and most compositors then give it the focus unasked. */
const NEW_WINDOW_MS = 2_000;
const SECOND_INSTANCE_MS = 3_000;

export const isWayland = (): boolean => app.commandLine.getSwitchValue('ozone-platform') === 'wayland';

/** Brings the window to the front, with its page as it is. */
export async function raise(window: BrowserWindow, isNew: boolean): Promise<void> {
  if (isWayland()) return raiseOnWayland(window, isNew);
  if (window.isMinimized()) window.restore();
  window.show();
  // An app with no Dock icon does not come to the front by itself.
  if (process.platform === 'darwin') app.focus({ steal: true });
  if (process.platform === 'win32' && !window.isFocused()) {
    // Windows may refuse the focus to an app in the background and only flash its button, but allows this.
    window.setAlwaysOnTop(true);
    window.setAlwaysOnTop(false);
  }
  window.focus();
}

/** Whether it is the active window, or becomes that. */
export async function isInFront(window: BrowserWindow, withinMs = FOCUS_MS): Promise<boolean> {
  if (await gainsFocus(window, withinMs)) return true;
  // On a seat with no keyboard, as on a tablet, sway tells no window that it has the focus.
  const { withSwayWindows } = await import('../../terminals/desktop/sway');
  const isOurs = await withSwayWindows(({ windows, activeId }) =>
    Promise.resolve(windows.some(({ id, pid }) => id === activeId && pid === process.pid)),
  );
  return isOurs ?? false;
}

async function gainsFocus(window: BrowserWindow, withinMs = FOCUS_MS): Promise<boolean> {
  return !window.isDestroyed() && (window.isFocused() || happens(window, 'focus', withinMs));
}

/** There `focus()` alone only makes GNOME say that the window "is ready". */
async function raiseOnWayland(window: BrowserWindow, isNew: boolean): Promise<void> {
  const token = takeActivationToken();
  if (isNew && (await gainsFocus(window, NEW_WINDOW_MS))) return;
  for (const attempt of [askSway, () => useToken(window, token)]) {
    if (window.isDestroyed() || window.isFocused()) return;
    if ((await attempt()) && (await isInFront(window))) return;
  }
  if (window.isDestroyed()) return;
  // Chromium crashes on showing a window that was hidden while minimized.
  if (window.isMinimized()) window.restore();
  // The compositor takes a window that is shown again for a new one, and gives it the focus.
  window.hide();
  window.show();
}

/** By default sway answers a token by marking the window urgent, and a new window would lose its place in the layout. */
async function askSway(): Promise<boolean> {
  const { focusOnSway } = await import('../../terminals/desktop/sway');
  return focusOnSway(`pid=${process.pid}`);
}

/** Electron has no call that takes a token, but it takes over that of a second instance. */
async function useToken(window: BrowserWindow, token: NodeJS.ProcessEnv | undefined): Promise<boolean> {
  if (!token) return false;
  const [program = '', ...args] = appCommand(setupEnv(), process.execPath);
  spawn(program, [...args, HIDDEN], { env: { ...process.env, ...token }, stdio: 'ignore' }).on(
    'error',
    () => {},
  );
  if (!(await happens(app, 'second-instance', SECOND_INSTANCE_MS)) || window.isDestroyed()) return false;
  if (window.isMinimized()) window.restore();
  else window.focus();
  return true;
}

function happens(emitter: EventEmitter, event: string, withinMs: number): Promise<boolean> {
  return once(emitter, event, { signal: AbortSignal.timeout(withinMs) }).then(
    () => true,
    () => false,
  );
}
