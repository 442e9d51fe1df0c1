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
  private root?: Menu;
  private timer?: NodeJS.Timeout;
  private readonly watched = new WeakSet<Menu>();

  constructor(private readonly listeners: Listeners) {}

  get isOpen(): boolean {
    return this.state !== 'closed';
  }

  watch(root: Menu): void {
    this.root = root;
    this.listenTo(root);
  }

  notePanelCall(change: MenuChange): void {
    if (change !== 'closed' && this.state === 'announced') this.listeners.onReopening();
    this.enter(change);
  }

  stop(): void {
    clearTimeout(this.timer);
  }

  /** On Linux, Electron reports only that a submenu opens. */
  private listenTo(menu: Menu): void {
    if (!this.watched.has(menu)) {
      this.watched.add(menu);
      menu.on('menu-will-show', () => this.enter(process.platform === 'linux' ? 'announced' : 'opened'));
      menu.on('menu-will-close', () => menu === this.root && this.enter('closed'));
    }
    for (const { submenu } of menu.items) if (submenu) this.listenTo(submenu);
  }

  private enter(state: MenuChange): void {
    if (state === 'announced' && this.state === 'opened') return;
    this.stop();
    this.state = state;
    if (state === 'closed') this.listeners.onClosed();
    else this.timer = setTimeout(() => this.enter('closed'), state === 'opened' ? OPEN_MS : ANNOUNCED_MS);
  }
}
