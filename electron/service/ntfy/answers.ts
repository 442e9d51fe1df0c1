import type { NtfyLinkState } from '../../../shared/api/ntfy';
import { newId } from '../../../shared/id';
import type { Notification } from '../../../shared/notification';
import { PHONE_SPACE, quickAnswers } from '../../core/answers';
import type { Access } from '../../ntfy/api';
import { PhoneButtons } from '../../ntfy/buttons';
import type { Buttons, Forwarder } from '../../ntfy/forwarder';
import { subscribe } from '../../ntfy/subscriber';
import { parseTopic } from '../../ntfy/topic';
import { shortHash } from '../../platform/files/short-hash';
import type { AppContext } from '../context';

type Needs = Pick<AppContext, 'service' | 'settings' | 'inbox'>;

/** Answers from the phone: it gives a forwarded request its buttons, and listens for their presses. */
export class PhoneAnswers {
  link: NtfyLinkState = { state: 'off' };
  private readonly buttons = new PhoneButtons();
  /** No token outlives this run of the app. */
  private readonly run = newId();
  private unsubscribe?: () => void;

  constructor(
    private readonly needs: Needs,
    private readonly forwarder: Pick<Forwarder, 'look' | 'tell'>,
    private readonly onChange: () => void,
  ) {
    needs.service.on('holders', () => forwarder.look());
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

  buttonsFor(notification: Notification): Buttons | undefined {
    const { service, settings } = this.needs;
    const { id: notificationId, requestId = '' } = notification;
    const details = service.requests.detailsOf(requestId);
    const quick = details && quickAnswers(details, notification, PHONE_SPACE);
    const url = settings.current['ntfy.answers'];
    if (!quick || !url) return undefined;
    const topic = parseTopic(url);
    return {
      edition: shortHash(`${this.run} ${topic.address} ${requestId}`),
      issue: () =>
        this.buttons.issue(
          { notificationId, requestId, quick, topic },
          Date.now() + settings.current['notifications.waitingExpiryMs'],
        ),
    };
  }

  private press(token: string): void {
    const pressed = this.buttons.redeem(token);
    if (!pressed) return;
    const { notificationId, requestId, answer, expiresAt } = pressed;
    const isValid = Date.now() < expiresAt;
    // An answer that was sent gets its receipt when the forwarder sees how the request ended.
    if (isValid && this.needs.service.requests.answer(requestId, answer, 'phone')) return;
    const notification = this.needs.inbox.get(notificationId);
    const why = notification?.waiting ? 'That button has expired' : 'The agent no longer asks that';
    const outOfReach = this.needs.service.requests.whyOutOfReach(requestId);
    if (notification) this.forwarder.tell(notification, outOfReach ?? `${why}, so nothing was sent.`);
  }
}
