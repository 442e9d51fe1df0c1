// A toast's buttons and reply field, and what a press on one does.
import { z } from 'zod';
import { actionsOf } from '../../shared/actions';
import { messageOf } from '../../shared/errors';
import type { Notification } from '../../shared/notification';
import { Answer, RequestId, SETTLE_MS } from '../../shared/request';
import { quickAnswers, TOAST_SPACE } from '../core/answers';
import { WAITING_KEY, withMachine, type Toast } from '../core/attention/toast';
import type { Service } from './service';

const RECEIPT_KEY = 'receipt';

/** What a button or a field was drawn for. It comes back from the system unchanged. */
const Press = z.union([
  z.strictObject({ requestId: RequestId, answer: Answer.optional() }),
  z.strictObject({ thread: z.string() }),
]);
type Press = z.infer<typeof Press>;

export interface Controlled {
  toast: Toast;
  buttons: { action: string; label: string }[];
  reply?: { action: string; placeholder: string };
}

interface Needs {
  service: Pick<Service, 'requests' | 'replies'>;
  show(toast: Toast): void;
  /** A press has taken the waiting toast down, though something may still wait. */
  restoreWaiting(): void;
}

const actionFor = (press: Press): string => JSON.stringify(press);

export class ToastControls {
  /** What the waiting toast said last, and when that took the place of something else. */
  private waiting = { text: '', changedAt: -Infinity, goneAt: -Infinity };

  constructor(private readonly needs: Needs) {}

  /** Call it for each toast that is drawn. */
  add(toast: Toast): Controlled {
    const controlled = toast.notification
      ? this.controlsOf(toast, toast.notification)
      : { toast, buttons: [] };
    if (toast.key === WAITING_KEY)
      this.noteWaiting(JSON.stringify([controlled.toast.body, controlled.buttons]));
    return controlled;
  }

  noteWithdrawn(key: string): void {
    if (key === WAITING_KEY) this.waiting.goneAt = performance.now();
  }

  /** Whether only the window shows enough of it to answer by. */
  needsWindow(notification: Notification): boolean {
    const details = this.needs.service.requests.detailsOf(notification.requestId);
    return details !== undefined && !quickAnswers(details, notification, TOAST_SPACE);
  }

  /** Returns false for an action that is neither an answer nor a reply. */
  press(action: string, typed: string | undefined): boolean {
    const press = action.startsWith('{') ? Press.safeParse(JSON.parse(action)).data : undefined;
    if (!press) return false;
    try {
      if ('thread' in press) this.reply(press.thread, typed);
      else this.answer(press.requestId, press.answer ?? (typed?.trim() ? { answers: [[typed]] } : undefined));
    } catch (error) {
      this.report('It was not sent', [messageOf(error), typed].filter(Boolean).join('\n'));
    }
    if ('requestId' in press) this.needs.restoreWaiting();
    return true;
  }

  private controlsOf(toast: Toast, notification: Notification): Controlled {
    const { service } = this.needs;
    const { requestId = '', thread = '', kind, machine } = notification;
    // A click on the toast itself follows a link or opens the hooks.
    const places = actionsOf(notification).filter(({ action }) => action !== 'link' && action !== 'hooks');
    const details = service.requests.detailsOf(requestId);
    if (!details) {
      const takesReply = kind === 'agent.finished' && service.replies.accepts(thread);
      const reply = takesReply ? { action: actionFor({ thread }), placeholder: 'Reply' } : undefined;
      return { toast, buttons: places, reply };
    }

    const quick = quickAnswers(details, notification, TOAST_SPACE);
    if (!quick) return { toast, buttons: [{ action: 'window', label: 'Review' }, ...places] };
    const answers = quick.options.map(({ label, answer }) => ({
      label,
      action: actionFor({ requestId, answer }),
    }));
    return {
      toast: { ...toast, body: withMachine(quick.text, machine) },
      buttons: [...answers, ...places],
      reply: quick.takesText
        ? { action: actionFor({ requestId }), placeholder: 'Type an answer' }
        : undefined,
    };
  }

  private noteWaiting(text: string): void {
    const now = performance.now();
    const replaces = text !== this.waiting.text && now - this.waiting.goneAt < SETTLE_MS;
    this.waiting = { text, changedAt: replaces ? now : this.waiting.changedAt, goneAt: Infinity };
  }

  private answer(requestId: string, answer: Answer | undefined): void {
    if (!answer || performance.now() - this.waiting.changedAt < SETTLE_MS) return;
    const { requests } = this.needs.service;
    if (requests.answer(requestId, answer, 'toast')) return;
    const outOfReach = requests.whyOutOfReach(requestId);
    if (outOfReach) this.report('Your answer was not sent', outOfReach);
    else this.report('Your answer came too late', 'The agent no longer asks that, so nothing was sent.');
  }

  private reply(thread: string, typed: string | undefined): void {
    if (typed?.trim()) this.needs.service.replies.send(thread, typed);
  }

  private report(title: string, body: string): void {
    this.needs.show({ key: RECEIPT_KEY, title, body, urgent: false });
  }
}
