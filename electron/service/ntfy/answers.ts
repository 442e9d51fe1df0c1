import type { NtfyLinkState } from '../../../shared/api/ntfy';
import type { Notification } from '../../../shared/notification';
import type { Access, Publication } from '../../ntfy/api';
import { PhoneButtons } from '../../ntfy/buttons';
import type { Forwarder } from '../../ntfy/forwarder';
import { subscribe } from '../../ntfy/subscriber';
import { parseTopic } from '../../ntfy/topic';
import type { AppContext } from '../context';

type Needs = Pick<AppContext, 'service' | 'settings' | 'inbox'>;

/** Answers from the phone: it gives a forwarded request its buttons, and listens for their presses. */
export class PhoneAnswers {
  link: NtfyLinkState = { state: 'off' };
  private readonly buttons = new PhoneButtons();
  private unsubscribe?: () => void;

  constructor(
    private readonly needs: Needs,
    private readonly forwarder: Pick<Forwarder, 'offer' | 'onPhone' | 'tell'>,
    private readonly onChange: () => void,
  ) {
    needs.service.on('holders', () => this.renewButtons());
  }

  listen(access: Access | undefined): void {
    this.stop();
    // No token is older than this run, so the place in the topic need not be stored.
    const state: Parameters<typeof subscribe>[0]['state'] = {
      current: { sender: '' },
      update: (change) => Object.assign(state.current, change),
    };
    this.unsubscribe =
      access &&
      subscribe({
        access,
        state,
        submit: (events) => events.forEach((event) => event.kind === 'message' && this.press(event.title)),
        onState: (link) => {
          this.link = link;
          this.onChange();
        },
      });
  }

  stop(): void {
    this.unsubscribe?.();
  }

  buttonsFor(notification: Notification): Pick<Publication, 'message' | 'actions'> | undefined {
    const { current } = this.needs.settings;
    const details = this.needs.service.requests.detailsOf(notification.requestId);
    const expiresAt = Date.now() + current['notifications.waitingExpiryMs'];
    const url = current['ntfy.answers'];
    return details && url ? this.buttons.issue(notification, details, parseTopic(url), expiresAt) : undefined;
  }

  private press(token: string): void {
    const pressed = this.buttons.redeem(token);
    if (!pressed) return;
    const { notificationId, requestId, answer, expiresAt } = pressed;
    const isValid = Date.now() < expiresAt;
    // An answer that was sent gets its receipt when the forwarder sees how the request ended.
    if (isValid && this.needs.service.requests.answer(requestId, answer, 'phone')) return;
    // Its machine may only be out of reach, and then it needs new buttons when it is held again.
    if (isValid) this.buttons.revoke(requestId);
    const notification = this.needs.inbox.get(notificationId);
    const why = notification?.waiting ? 'That button has expired' : 'The agent no longer asks that';
    const outOfReach = this.needs.service.requests.whyOutOfReach(requestId);
    if (notification) this.forwarder.tell(notification, outOfReach ?? `${why}, so nothing was sent.`);
  }

  /** A request that is held again after a restart needs new tokens. */
  private renewButtons(): void {
    const stale = this.forwarder
      .onPhone()
      .filter((notification) => !this.buttons.hasIssued(notification.requestId));
    this.forwarder.offer(stale.filter((notification) => this.buttonsFor(notification)?.actions?.length));
  }
}
