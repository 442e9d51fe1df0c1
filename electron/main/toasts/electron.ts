import { randomUUID } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import type { Notification, NotificationConstructorOptions } from 'electron';
import { APP_NAME } from '../../../shared/identity';
import { WAITING_KEY } from '../../core/attention/toast';
import { shortHash } from '../../platform/files/short-hash';
import { OPEN, Unsupported, type BackendEvents, type NativeToast, type ToastBackend } from './backend';
import { KeyedQueue } from './keyed-queue';
import { escapeMarkup } from '../../../shared/markup';
import type { NotificationService } from './notification-service';
import { readActivation, toastXml } from './windows-xml';

/** No system keeps this many of one app's toasts. */
const MAX_KEPT = 500;
/** Windows may report one press by two routes. */
const SAME_PRESS_MS = 1_000;
/** Windows reports every toast as shown at once, and a refusal a little later. */
export const REFUSAL_MS = 500;
/** A system that never answers about one toast must not hold up the next with its key for ever. */
const ANSWER_MS = 5_000;

const ADVICE: Partial<Record<NodeJS.Platform, string>> = {
  darwin: `Allow ${APP_NAME} under System Settings, Notifications`,
  win32: `Turn on ${APP_NAME} under Settings, System, Notifications`,
};

export interface ElectronToasts {
  Notification: typeof Notification;
  platform: NodeJS.Platform;
  icon: string;
  /** The same for every run of the app with this state directory. */
  scope: string;
  /** On Linux Electron blocks for minutes on a frozen server, so the server is asked first, without blocking. */
  service?: Pick<NotificationService, 'capabilities' | 'close' | 'on'>;
}

interface Shown {
  /** A toast that is garbage collected stays up, but its click is lost. */
  native: Notification;
  /** Its banner has timed out, and it lies in Windows' Notification Center. */
  isFiled: boolean;
}

export class ElectronBackend implements ToastBackend {
  private readonly shown = new Map<string, Shown>();
  /** A toast that is closed before it is up loses its events, and on Windows appears all the same. */
  private readonly queue = new KeyedQueue();
  private lastPress = { what: '', at: -Infinity };

  constructor(
    private readonly system: ElectronToasts,
    private readonly events: BackendEvents,
  ) {
    system.service?.on('changed', () => events.onChange());
    // Each of these exists on one system only.
    const statics: Partial<typeof Notification> = system.Notification;
    // Electron calls back at once for the click that has started the app, whose listener is not set up yet.
    queueMicrotask(() =>
      statics.handleActivation?.((details) =>
        this.onActivation(details.arguments, details.userInputs?.reply),
      ),
    );
    // macOS would drop a click on a toast that a killed run left up.
    if (system.platform === 'darwin') statics.removeGroup?.(system.scope);
  }

  async probe(): Promise<boolean> {
    if (await this.system.service?.capabilities()) return true;
    // On Windows this call also registers the activator that receives clicks.
    if (!this.system.Notification.isSupported()) throw new Unsupported('this system has no toasts');
    return false;
  }

  show(toast: NativeToast, onLateRefusal?: (error: Error) => void): Promise<void> {
    return new Promise((resolve, reject) => {
      let isConfirmed = false;
      const onRefusal = (error: Error): void => (isConfirmed ? onLateRefusal?.(error) : reject(error));
      const confirm = async (): Promise<void> => {
        if (this.system.platform === 'win32') await delay(REFUSAL_MS);
        isConfirmed = true;
        resolve();
      };
      this.queue
        .run(toast.key, async () => {
          const capabilities = await this.system.service?.capabilities();
          const previous = this.shown.get(toast.key);
          // Windows cannot change a toast, so correcting a filed one would raise its banner again.
          if (toast.correction && (!previous || previous.isFiled)) return resolve();
          const native = this.replace(toast, capabilities?.includes('body-markup') ?? false);
          const answered = new Promise<void>((answer) => {
            native.on('show', () => answer(void confirm()));
            native.on('failed', (_, reason) => answer(onRefusal(this.refusal(reason))));
          });
          native.show();
          await Promise.race([answered, delay(ANSWER_MS)]);
        })
        .catch(reject);
    });
  }

  async withdraw(key: string): Promise<void> {
    if (!this.shown.has(key) && !this.queue.has(key)) return;
    await this.queue.run(key, async () => {
      await this.system.service?.capabilities();
      this.remove(key);
    });
  }

  /** Only Windows brings a click to a later run of the app. That run could not withdraw a wait that has ended. */
  async close(): Promise<void> {
    const leaving = this.system.platform === 'win32' ? [WAITING_KEY] : [...this.shown.keys()];
    await Promise.allSettled(leaving.map((key) => this.withdraw(key)));
    await this.system.service?.close();
  }

  private replace(toast: NativeToast, hasMarkup: boolean): Notification {
    const { key, buttons, reply } = toast;
    const isWindows = this.system.platform === 'win32';
    this.remove(key);
    const native = new this.system.Notification(this.optionsFor(toast, hasMarkup));
    const shown = { native, isFiled: false };
    this.shown.set(key, shown);
    if (this.shown.size > MAX_KEPT) this.remove(this.shown.keys().next().value ?? '');

    native.on('click', () => this.report(key, OPEN));
    native.on('close', ({ reason }) => {
      if (isWindows && reason !== 'userCanceled') shown.isFiled = true;
      else if (this.shown.get(key) === shown) this.shown.delete(key);
    });
    // On Windows these events go to whichever toast has the id now, so there only the arguments are believed.
    if (isWindows) return native;
    native.on('action', ({ actionIndex }) => this.report(key, buttons[actionIndex]?.action ?? OPEN));
    if (reply) native.on('reply', (event) => this.report(key, reply.action, event.reply));
    return native;
  }

  private optionsFor(toast: NativeToast, hasMarkup: boolean): NotificationConstructorOptions {
    const { platform, scope, icon } = this.system;
    const { key, title, body, silent, buttons, reply } = toast;
    const urgency = toast.urgent ? 'critical' : 'normal';
    // With the same id in every run, it replaces a toast that an earlier run left.
    if (platform === 'win32')
      return { id: shortHash(`${scope}-${key}`), title, body, urgency, toastXml: toastXml(toast, scope) };
    if (platform !== 'darwin')
      return { title, body: hasMarkup ? escapeMarkup(body) : body, silent, urgency, icon };
    return {
      // macOS removes the old toast later, and finds a pressed one, by its id, so each drawing has its own.
      id: randomUUID(),
      groupId: scope,
      title,
      body,
      silent,
      actions: buttons.map(({ label }) => ({ type: 'button', text: label })),
      ...(reply && { hasReply: true, replyPlaceholder: reply.placeholder }),
    };
  }

  private refusal(reason: string): Error {
    return new Error(
      [reason || 'the system refused it', ADVICE[this.system.platform]].filter(Boolean).join('. '),
    );
  }

  private remove(key: string): void {
    const shown = this.shown.get(key);
    this.shown.delete(key);
    shown?.native.close();
  }

  /** Windows reports here every press of a button, and clicks in the Notification Center, after a restart too. */
  private onActivation(text: string, typed = ''): void {
    const activation = readActivation(text);
    // Apps with different state directories share one activator.
    if (!activation || (activation.scope ?? this.system.scope) !== this.system.scope) return;
    this.report(activation.key, activation.action, activation.isReply ? typed : undefined);
  }

  private report(key: string, action: string, reply?: string): void {
    const press = { what: JSON.stringify([key, action]), at: Date.now() };
    if (press.what === this.lastPress.what && Math.abs(press.at - this.lastPress.at) < SAME_PRESS_MS) return;
    this.lastPress = press;
    this.withdraw(key).catch(() => {});
    this.events.onAction(key, action, reply);
  }
}
