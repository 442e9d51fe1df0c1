import type { Menu } from 'electron';
import type { MenuChange } from './panel-calls';

/** In case the word that it has closed is lost. */
const OPEN_MS = 120_000;
/** Where no such word will come, the menu counts as open for this long after each sign of it. */
const ANNOUNCED_MS = 20_000;

interface Listeners {
  /** It opens, and may be out of date since nothing told that it had closed. */
  onReopening(): void;
  onClosed(): void;
}

/** Knows whether the user has the tray's menu open. */
export class OpenMenu {
  private state: MenuChange = 'closed';
  private timer?: NodeJS.Timeout;
  private readonly watched = new WeakSet<Menu>();

  constructor(private readonly listeners: Listeners) {}

  get isOpen(): boolean {
    return this.state !== 'closed';
  }

  /** On Linux, Electron reports only that a submenu opens. */
  watch(root: Menu): void {
    const opening = process.platform === 'linux' ? 'announced' : 'opened';
    const watchOpening = (menu: Menu): void => {
      if (!this.watched.has(menu)) this.watched.add(menu.on('menu-will-show', () => this.enter(opening)));
      for (const { submenu } of menu.items) if (submenu) watchOpening(submenu);
    };
    if (!this.watched.has(root)) root.on('menu-will-close', () => this.enter('closed'));
    watchOpening(root);
  }

  notePanelCall(change: MenuChange): void {
    if (change !== 'closed' && this.state === 'announced') this.listeners.onReopening();
    this.enter(change);
  }

  stop(): void {
    clearTimeout(this.timer);
  }

  private enter(state: MenuChange): void {
    if (state === 'announced' && this.state === 'opened') return;
    this.stop();
    this.state = state;
    if (state === 'closed') this.listeners.onClosed();
    else this.timer = setTimeout(() => this.enter('closed'), state === 'opened' ? OPEN_MS : ANNOUNCED_MS);
  }
}
