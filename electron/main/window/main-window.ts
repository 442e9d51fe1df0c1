import path from 'node:path';
import { BrowserWindow, nativeTheme, type WebContents } from 'electron';
import type { Push } from '../../../shared/api';
import type { Route } from '../../../shared/api/app';
import { messageOf } from '../../../shared/errors';
import { APP_NAME } from '../../../shared/identity';
import type { Log } from '../../../shared/log';
import { iconFile } from '../icons';
import { confine } from './confine';
import { recallWindow } from './memory';
import { raise } from './raise';

/** A page that crashes again this soon is not loaded a third time. */
const CRASH_LOOP_MS = 2_000;

export type Preview = Record<'title' | 'cause', string>;

export interface WindowEvents {
  onClosed(): void;
}

/** The one window. Closing destroys it, which gives its memory back. */
export class MainWindow {
  /** Where its page starts when it loads. */
  route: Route = { view: 'inbox' };
  current?: BrowserWindow;
  /** It resolves when the newest page has loaded, or has failed to. */
  loaded = Promise.resolve();

  constructor(
    private readonly home: string,
    private readonly log: Log,
    private readonly events: WindowEvents,
  ) {}

  /** With no route, an open window stays where it is. A new one paints the preview while its page loads. */
  show(route?: Route, preview?: Preview): void {
    if (route || !this.current) this.route = route ?? { view: 'inbox' };
    if (route) this.push({ kind: 'navigate', route });
    const isNew = !this.current;
    raise((this.current ??= this.create(preview)), isNew).catch((error: unknown) =>
      this.log.warn(`The window was not raised: ${messageOf(error)}`),
    );
  }

  isFocused(): boolean {
    return this.current !== undefined && this.current.isFocused() && !this.current.isMinimized();
  }

  owns(contents: WebContents): boolean {
    return contents === this.current?.webContents;
  }

  push(push: Push): void {
    const contents = this.current?.webContents;
    if (contents && !contents.isDestroyed() && !contents.isCrashed()) contents.send('push', push);
  }

  private create(preview?: Preview): BrowserWindow {
    const memory = recallWindow(this.home, this.log);
    const window = new BrowserWindow({
      ...memory.bounds,
      minWidth: 360,
      minHeight: 360,
      title: APP_NAME,
      icon: iconFile(process.platform === 'win32' ? 'app.ico' : 'app-128.png'),
      autoHideMenuBar: true,
      backgroundColor: nativeTheme.shouldUseDarkColors ? '#17181c' : '#ffffff',
      webPreferences: {
        preload: path.join(__dirname, 'preload.cjs'),
        sandbox: true,
        contextIsolation: true,
        spellcheck: false,
      },
    });
    if (memory.maximized) window.maximize();
    confine(window.webContents);

    const load = (hash?: string): void => {
      if (window.isDestroyed()) return;
      this.loaded = window
        .loadFile(path.join(__dirname, 'renderer', 'index.html'), { hash })
        .catch((error: unknown) => this.log.warn(`The window's page did not load: ${messageOf(error)}`));
    };
    let crashes: number[] = [];
    window.webContents.on('render-process-gone', (_, { reason }) => {
      if (reason === 'clean-exit') return;
      this.log.error(`The window's page ended: ${reason}`);
      crashes = [...crashes.filter((at) => performance.now() - at < CRASH_LOOP_MS), performance.now()];
      setImmediate(crashes.length > 2 ? () => window.destroy() : load);
    });
    window.on('close', () => memory.save(window));
    window.on('closed', () => {
      this.current = undefined;
      this.events.onClosed();
    });
    load(preview && new URLSearchParams(preview).toString());
    return window;
  }
}
