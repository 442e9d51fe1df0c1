import type { NtfyLinkState } from '../../shared/api/ntfy';
import { messageOf } from '../../shared/errors';
import type { Log } from '../../shared/log';
import type { Notification } from '../../shared/notification';
import { judge, type Ruling } from '../core/attention/rules';
import { holdOf, type Situation } from '../core/attention/situation';
import { NtfyError, publish, withdraw, type Access, type Publication } from './api';
import { retryDelay } from './backoff';
import { SILENT, testPublication, toPublication, toReceipt } from './outgoing';
import type { NtfyState, Published, Queued } from './state';

const MAX_QUEUED = 1_000;
/** Each withdrawal is a request, and ntfy.sh allows a burst of 60. What waits is kept beyond this. */
const MAX_PUBLISHED = 30;
const MAX_AGE_MS = 86_400_000;
/** What has lain unread this long in front of the user is no news to their phone, unless it waits. */
const MAX_HELD_MS = 3_600_000;
/** No system announces that its user has become idle, so this is asked while something is held. */
const PRESENCE_POLL_MS = 10_000;

export interface Buttons {
  /** It changes when buttons that were issued earlier no longer work. */
  edition: string;
  /** The whole text of the request, and buttons with new tokens. */
  issue(): Pick<Publication, 'message' | 'actions'>;
}

export interface ForwarderOptions {
  state: NtfyState;
  log: Log;
  situation: () => Situation;
  /** Undefined while forwarding is off. */
  access: () => Access | undefined;
  /** The notification as it stands now. */
  lookUp: (id: string) => Notification | undefined;
  /** Undefined unless it is a request that can be answered from the phone now. */
  buttonsFor?: (notification: Notification) => Buttons | undefined;
  onChange?: () => void;
}

/** The phone's outbox. The attention policy says when each is due, and it is then sent until the server has it. */
export class Forwarder {
  link: NtfyLinkState = { state: 'ready' };
  private readonly abort = new AbortController();
  private outbox: Queued[];
  private timer?: NodeJS.Timeout;
  private sending = false;
  private failures = 0;

  constructor(private readonly options: ForwarderOptions) {
    this.outbox = options.state.current.outbox;
    this.reconfigure();
  }

  get queued(): number {
    return this.outbox.length;
  }

  /** They are on disk when it returns. */
  offer(notifications: Notification[], offeredThrough?: number): void {
    if (notifications.length === 0) return;
    const ids = new Set(notifications.map(({ id }) => id));
    const added = notifications.map(({ id, waiting }) => ({ id, queuedAt: Date.now(), waiting }));
    const all = [...this.outbox.filter(({ id }) => !ids.has(id)), ...added];
    if (all.length > MAX_QUEUED)
      this.options.log.warn(`ntfy's outbox is full at ${MAX_QUEUED}: the oldest were dropped`);
    this.outbox = all.slice(-MAX_QUEUED);
    this.save({ offeredThrough });
    this.look();
  }

  /** Puts a few words about a request on the phone. They are not sent again if that fails. */
  tell(notification: Notification, message: string): void {
    const access = this.options.access();
    const receipt = toReceipt(notification, message, this.options.state.current.sender);
    if (!access) return;
    publish(access, receipt, this.abort.signal).then(
      () => {
        // The words have taken the place of the buttons.
        const withoutButtons = (each: Published): Published =>
          each.id === notification.id ? { ...each, buttons: undefined } : each;
        this.save({ published: this.published.map(withoutButtons) });
        this.look();
      },
      (error: unknown) => this.setLink({ state: 'failing', problem: messageOf(error) }),
    );
  }

  /** The user may have left, or settled something. It does not cut a back-off short. */
  look(): void {
    if (this.failures === 0) this.sendIn(0);
  }

  /** The topic, the token or the network has changed, so the last failure says nothing. */
  reconfigure(): void {
    this.failures = 0;
    this.link = { state: 'ready' };
    this.look();
  }

  async test(access: Access): Promise<void> {
    try {
      await publish(access, testPublication(this.options.state.current.sender), this.abort.signal);
    } catch (error) {
      this.setLink({ state: 'failing', problem: messageOf(error) });
      throw error;
    }
    this.reconfigure();
    this.setLink({ state: 'working' });
  }

  stop(): void {
    this.abort.abort();
    clearTimeout(this.timer);
  }

  private get published(): Published[] {
    return this.options.state.current.published;
  }

  private sendIn(ms: number): void {
    clearTimeout(this.timer);
    const hasWork = ms < Infinity && this.outbox.length + this.published.length > 0;
    if (hasWork && !this.sending && !this.abort.signal.aborted) {
      this.timer = setTimeout(() => void this.send(), ms);
    }
  }

  private async send(): Promise<void> {
    this.sending = true;
    let waitMs: number;
    try {
      waitMs = await this.sendNext();
      this.failures = 0;
    } catch (error) {
      waitMs = retryDelay(error, ++this.failures);
      if (!this.abort.signal.aborted) this.setLink({ state: 'failing', problem: messageOf(error) });
    }
    this.sending = false;
    this.sendIn(waitMs);
  }

  /** Sends the oldest item that is due, or else brings one on the phone up to date, and returns when to look again. */
  private async sendNext(): Promise<number> {
    const { lookUp } = this.options;
    const situation = this.options.situation();
    const { now } = situation;
    const rulings = new Map(this.outbox.map((each) => [each, this.rulingOn(each, situation)]));
    this.keepOnly((each) => rulings.get(each)?.action !== 'skip');

    const item = this.outbox.find((each) => rulings.get(each)?.action === 'tell');
    const notification = item && lookUp(item.id);
    const access = notification && this.options.access();
    const ends = [...rulings.values()].map((ruling) =>
      ruling.action === 'hold' ? ruling.until - now : Infinity,
    );
    if (!access) {
      const update = this.withdrawNext() || this.correctNext();
      if (update) return update.then(() => 0);
      return this.outbox.length > 0 ? Math.min(PRESENCE_POLL_MS, ...ends) : Infinity;
    }

    await this.putOnPhone(access, notification);
    this.keepOnly((other) => other !== item);
    return 0;
  }

  private async putOnPhone(
    access: Access,
    notification: Notification,
    more?: Partial<Publication>,
  ): Promise<void> {
    const { state, log, situation, buttonsFor } = this.options;
    const { id, waiting } = notification;
    const buttons = buttonsFor?.(notification);
    const publication = {
      ...toPublication(notification, situation().settings, state.current.sender),
      ...buttons?.issue(),
      ...more,
    };
    try {
      await publish(access, publication, this.abort.signal);
      this.setLink({ state: 'working' });
    } catch (error) {
      // The server will never take this one, and it must not hold up the rest.
      if (!(error instanceof NtfyError) || (error.status !== 400 && error.status !== 413)) throw error;
      log.warn(`The notification ${id} will not be forwarded`);
      this.setLink({ state: 'failing', problem: error.message });
      if (!this.published.some((each) => each.id === id)) return;
    }
    this.notePublished({ id, waiting, sequence: publication.sequence_id ?? '', buttons: buttons?.edition });
  }

  private notePublished(latest: Published): void {
    const all = [...this.published.filter(({ id }) => id !== latest.id), latest];
    this.save({
      published: all.filter((each, index) => each.waiting || index >= all.length - MAX_PUBLISHED),
    });
  }

  /** A request has buttons for just as long as they work. The change makes no sound, so no pause holds it back. */
  private correctNext(): Promise<void> | false {
    const { lookUp, buttonsFor, access } = this.options;
    for (const { id, waiting, buttons } of this.published) {
      const notification = waiting && lookUp(id);
      const stale = notification && buttons !== buttonsFor?.(notification)?.edition;
      const topic = stale && access();
      if (topic) return this.putOnPhone(topic, notification, SILENT);
    }
    return false;
  }

  /** Returns false, without waiting for anything, if there is nothing to withdraw. */
  private withdrawNext(): Promise<void> | false {
    const settled = this.published.find(({ id, waiting }) => {
      const notification = this.options.lookUp(id);
      return !notification || (waiting ? !notification.waiting : notification.read);
    });
    return settled !== undefined && this.takeOffPhone(settled);
  }

  private async takeOffPhone(settled: Published): Promise<void> {
    const { lookUp, state } = this.options;
    const access = this.options.access();
    const notification = lookUp(settled.id);
    const { answeredBy, choice } = notification?.outcome ?? {};
    try {
      if (access && notification && answeredBy === 'phone') {
        const receipt = toReceipt(
          notification,
          `Sent to ${notification.agent}: ${choice}`,
          state.current.sender,
        );
        await publish(access, receipt, this.abort.signal);
      } else if (access) await withdraw(access, settled.sequence, this.abort.signal);
    } catch (error) {
      // A server that is too old to withdraw a message has no such route.
      if (!(error instanceof NtfyError) || ![400, 404, 405].includes(error.status ?? 0)) throw error;
    }
    this.save({ published: this.published.filter((each) => each !== settled) });
  }

  private rulingOn({ id, queuedAt, waiting }: Queued, situation: Situation): Ruling {
    const notification = this.options.lookUp(id);
    if (!notification || (waiting && !notification.waiting)) return { action: 'skip', reason: 'It is over' };
    const ruling = judge({ notification }, 'phone', situation);
    const isInFrontOfUser = ruling.action === 'hold' && !holdOf(situation) && !waiting;
    const isOld = situation.now - queuedAt >= (isInFrontOfUser ? MAX_HELD_MS : MAX_AGE_MS);
    return isOld ? { action: 'skip', reason: 'It is old' } : ruling;
  }

  private keepOnly(keeps: (item: Queued) => boolean): void {
    const kept = this.outbox.filter(keeps);
    if (kept.length === this.outbox.length) return;
    this.outbox = kept;
    this.save();
  }

  private save(more: Partial<NtfyState['current']> = {}): void {
    this.options.state.update({ ...more, outbox: this.outbox });
    this.options.onChange?.();
  }

  private setLink(link: NtfyLinkState): void {
    if (link.problem && link.problem !== this.link.problem) this.options.log.warn(`ntfy: ${link.problem}`);
    this.link = link;
    this.options.onChange?.();
  }
}
