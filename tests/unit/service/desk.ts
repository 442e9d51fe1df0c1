import { EventEmitter } from 'node:events';
import { onTestFinished } from 'vitest';
import { isPresent } from '../../../electron/core/attention/situation';
import { Announcer } from '../../../electron/service/announcer';
import { Service } from '../../../electron/service/service';
import { ToastControls, type Controlled } from '../../../electron/service/toast-controls';
import { Triage } from '../../../electron/service/triage';
import { Inbox } from '../../../electron/store/sqlite/inbox';
import { DEFAULT_SETTINGS } from '../../../shared/settings';
import { scratchFile } from '../store/sqlite/open';

const fail = (message: string) => {
  throw new Error(message);
};
const log = { info() {}, warn: fail, error: fail };

/** The real store, service and policy, at a desk whose screen, user and processes a test makes up. */
export class Desk {
  readonly settings = { ...DEFAULT_SETTINGS };
  /** `window`, a pane's name, or any other program. */
  front = 'browser';
  /** When the user stopped typing. Undefined while they are there. */
  leftAt?: number;
  readonly dead = new Set<number>();
  /** The prompts that an agent's own status shows to be over. */
  readonly answeredInTerminal = new Set<string>();
  readonly up = new Map<string, Controlled>();
  readonly drawn: Controlled['toast'][] = [];
  isRunning = false;
  inbox!: Inbox;
  service!: Service;
  announcer!: Announcer;
  triage!: Triage;
  private controls!: ToastControls;
  private readonly file = scratchFile();

  constructor() {
    this.start();
    onTestFinished(() => this.quit());
  }

  situation() {
    const now = Date.now();
    return {
      now,
      settings: this.settings,
      focused: this.front === 'window',
      idleMs: now - (this.leftAt ?? now),
    };
  }

  /** `spooled` is what was reported while the app was down. */
  start(spooled = []) {
    const settings = () => this.settings;
    const showToast = (wanted) => {
      if (wanted.correction && !this.up.has(wanted.key)) return;
      const controlled = this.controls.add(wanted);
      this.up.set(wanted.key, controlled);
      this.drawn.push(controlled.toast);
    };
    const withdrawToast = (key) => {
      this.controls.noteWithdrawn(key);
      this.up.delete(key);
    };
    this.inbox = new Inbox(this.file, fail);
    this.service = new Service({
      store: this.inbox,
      settings,
      log,
      isPresent: () => isPresent(this.situation()),
      evidence: {
        isAlive: ({ pid }) => !this.dead.has(pid),
        hasExited: ({ pid, guessed }) => !guessed && this.dead.has(pid),
        endOfWait: (_, { prompt }) => (this.answeredInTerminal.has(prompt!) ? {} : undefined),
      },
    });
    this.announcer = new Announcer({
      inbox: this.inbox,
      log,
      sinks: { showToast, withdrawToast, showInWindow() {}, forward() {} },
      situation: () => this.situation(),
      isInFront: async ({ TMUX_PANE }) => TMUX_PANE === this.front,
      onChange() {},
    });
    const restoreWaiting = () => this.announcer.step({ redraw: 'show' });
    this.controls = new ToastControls({ service: this.service, show: showToast, restoreWaiting });
    this.triage = new Triage(this.inbox, this.announcer, new EventEmitter());
    this.service.on('committed', (receipts) => this.triage.onCommitted(receipts));
    this.service.on('holders', () => this.announcer.step({ redraw: 'correct' }));
    this.service.submit(spooled);
    this.service.sessions.check();
    this.announcer.start();
    this.isRunning = true;
  }

  /** Its toasts go with it, as on Linux. */
  quit() {
    if (!this.isRunning) return;
    this.isRunning = false;
    this.service.stop();
    this.announcer.stop();
    this.inbox.close();
    this.up.clear();
  }

  /** As a system does it: the toast goes, and then the app hears of the press. */
  press(action: string, typed?: string) {
    this.up.delete('waiting');
    this.controls.press(action, typed);
  }
}
