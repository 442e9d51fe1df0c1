import { Variant } from 'dbus-native';
import { z } from 'zod';
import { APP_NAME, DESKTOP_ID } from '../../../shared/identity';
import { noteActivationToken } from '../../platform/activation-token';
import { OPEN, type BackendEvents, type NativeToast, type ToastBackend } from './backend';
import { withVisibleBreaks } from './content';
import { KeyedQueue } from './keyed-queue';
import { escapeMarkup } from '../../../shared/markup';
import type { NotificationService } from './notification-service';

// Never "low", for which GNOME shows no banner at all.
const URGENCY = { normal: 1, critical: 2 };
const SERVER_DECIDES_TIMEOUT = -1;
/** KDE's name for both the capability and the action. */
const INLINE_REPLY = 'inline-reply';

// The encoding keeps an action apart from the names that servers reserve, and from the syntax of dunst's menu.
const encodeAction = (action: string): string => new URLSearchParams({ do: action }).toString();
const decodeAction = (name: string): string => new URLSearchParams(name).get('do') ?? OPEN;

interface Shown {
  key: string;
  id: number;
  replyAction?: string;
}

/** Linux toasts with buttons and replacement in place, neither of which Electron's own have there. */
export class DbusBackend implements ToastBackend {
  private capabilities?: string[];
  private readonly shown = new Map<string, Shown>();
  /** A request has to wait for the id that the one before it brings. */
  private readonly queue = new KeyedQueue();

  constructor(
    private readonly service: NotificationService,
    private readonly icon: string,
    private readonly events: BackendEvents,
    /** The same for every run of the app with this state directory. */
    private readonly scope: string,
  ) {
    service.on('token', (id, token) => this.find(id) && noteActivationToken(token));
    service.on('action', (id, name) => this.report(this.find(id), decodeAction(name)));
    service.on('reply', (id, text) => this.report(this.find(id), this.find(id)?.replyAction, text));
    service.on('closed', (id) => this.shown.delete(this.find(id)?.key ?? ''));
    service.on('changed', (hasGone) => {
      this.capabilities = undefined;
      if (hasGone) this.shown.clear();
      events.onChange();
    });
  }

  async probe(): Promise<boolean> {
    this.capabilities = await this.service.capabilities();
    return true;
  }

  show(toast: NativeToast): Promise<void> {
    const { key, correction } = toast;
    return this.queue.run(key, async () => {
      const can = (this.capabilities ??= await this.service.capabilities());
      const previous = this.shown.get(key);
      if (correction && !previous) return;
      const reply = can.includes(INLINE_REPLY) ? toast.reply : undefined;
      // A reply names only the toast's id, so text that was typed for one question must not reach the next.
      if (previous?.replyAction !== undefined && previous.replyAction !== reply?.action)
        await this.remove(key);
      const id = await this.notify({ ...toast, reply }, can);
      this.shown.set(key, { key, id, replyAction: reply?.action });
    });
  }

  async withdraw(key: string): Promise<void> {
    if (this.shown.has(key) || this.queue.has(key)) await this.queue.run(key, () => this.remove(key));
  }

  /** A click could reach no later run of the app, so its toasts go with it. */
  async close(): Promise<void> {
    await Promise.allSettled([...this.shown.keys(), ...this.queue.keys()].map((key) => this.withdraw(key)));
    await this.service.close();
  }

  private async notify(toast: NativeToast, can: string[]): Promise<number> {
    const { key, title, urgent, silent, buttons, reply } = toast;
    const replaces = this.shown.get(key)?.id ?? 0;
    const text = withVisibleBreaks(toast.body, process.env.XDG_CURRENT_DESKTOP);
    const body = can.includes('body-markup') ? escapeMarkup(text) : text;
    const actions = [
      ['default', 'Open'],
      ...buttons.map(({ action, label }) => [encodeAction(action), label]),
      reply ? [INLINE_REPLY, 'Reply'] : [],
    ].flat();
    const hints = {
      urgency: new Variant('y', urgent ? URGENCY.critical : URGENCY.normal),
      'desktop-entry': DESKTOP_ID,
      // With this tag it also replaces a toast that a killed run left up, whose id we no longer have.
      'x-dunst-stack-tag': `${this.scope}-${key}`,
      ...(silent ? { 'suppress-sound': true } : { 'sound-name': 'message-new-instant' }),
      ...(reply && { 'x-kde-reply-placeholder-text': reply.placeholder }),
    };
    const offered = can.includes('actions') ? actions : [];
    const request = [APP_NAME, replaces, this.icon, title, body, offered, hints, SERVER_DECIDES_TIMEOUT];
    try {
      return z.number().parse(await this.service.call('Notify', 'susssasa{sv}i', request));
    } catch (error) {
      // KDE refuses a toast that equals the one it showed within the last second, so the user has seen it.
      if (isRepeat(error)) return replaces;
      throw error;
    }
  }

  private async remove(key: string): Promise<void> {
    const id = this.shown.get(key)?.id;
    this.shown.delete(key);
    if (id) await this.service.call('CloseNotification', 'u', [id]);
  }

  private find(id: number): Shown | undefined {
    return [...this.shown.values()].find((shown) => shown.id === id);
  }

  private report(shown: Shown | undefined, action: string | undefined, reply?: string): void {
    if (!shown || action === undefined) return;
    // dunst leaves a toast up after an action.
    this.withdraw(shown.key).catch(() => {});
    this.events.onAction(shown.key, action, reply);
  }
}

function isRepeat(error: unknown): boolean {
  return z.object({ dbusName: z.string().endsWith('.ExcessNotificationGeneration') }).safeParse(error)
    .success;
}
