import { shell } from 'electron';
import { actionsOf, firstError } from '../../shared/actions';
import { AppError, messageOf } from '../../shared/errors';
import type { Log } from '../../shared/log';
import type { Notification } from '../../shared/notification';
import { wentWrong } from '../core/attention/rules';
import { WAITING_KEY } from '../core/attention/toast';
import type { AppService } from '../service/app-service';
import type { ToastControls } from '../service/toast-controls';
import { OPEN } from './toasts/backend';
import type { MainWindow } from './window/main-window';

export interface NavigatorNeeds extends Pick<
  AppService,
  'inbox' | 'triage' | 'announcer' | 'output' | 'terminals'
> {
  window: MainWindow;
  controls: Pick<ToastControls, 'needsWindow'>;
  log: Log;
}

/** Takes the user from a notification to its cause. Whatever cannot be reached opens the window instead. */
export class Navigator {
  constructor(private readonly needs: NavigatorNeeds) {}

  open(id?: string): void {
    if (id === undefined) return this.needs.window.show();
    const notification = this.find(id);
    this.showInWindow(notification);
    this.markRead(notification);
  }

  async goToCause(id: string, pressed: string = OPEN): Promise<void> {
    const { window, controls, log } = this.needs;
    const notification = this.find(id);
    const first = controls.needsWindow(notification) ? undefined : actionsOf(notification)[0]?.action;
    const action = pressed === OPEN ? first : pressed;
    const arrived = await this.goOutside(notification, action).catch((error: unknown) => {
      log.warn(`The cause of ${id} could not be opened: ${messageOf(error)}`);
      return false;
    });
    if (!arrived) {
      if (action === 'hooks') window.show({ view: 'hooks' });
      else this.showInWindow(notification);
      // The toast's removal and the tray's redraw would compete with the first paint.
      await window.loaded;
    }
    this.markRead(notification);
  }

  /** A toast is known by its key alone, so that a click works however late it comes. */
  async onToast(key: string, action: string): Promise<void> {
    const { inbox, window, announcer } = this.needs;
    const waits = key === WAITING_KEY ? announcer.waits : [];
    const id = waits.length === 1 ? waits[0]?.id : key;
    // The click has taken the toast down, whether or not its wait was read before.
    if (waits.length === 1) announcer.step({ visited: waits.map((wait) => wait.id) });
    if (id !== undefined && inbox.get(id)) return this.goToCause(id, action);
    window.show({ view: 'inbox', waiting: key === WAITING_KEY });
  }

  /** What waits, else an unread failure, else anything unread. */
  async goToNewest(): Promise<void> {
    const [newest] = [
      { waiting: true },
      { unread: true, severity: 'error' as const },
      { unread: true },
    ].flatMap((filter) => this.needs.inbox.list({ ...filter, snoozed: false, limit: 1, offset: 0 }));
    if (newest) await this.goToCause(newest.id);
    else this.needs.window.show();
  }

  private async goOutside(notification: Notification, action: string | undefined): Promise<boolean> {
    const { output, terminals } = this.needs;
    const { url, jobId } = notification;
    const problem = firstError(notification);
    if (action === 'problem' && jobId && problem) return output.reveal(jobId, problem).then(() => true);
    if (action === 'link' && url) return shell.openExternal(url).then(() => true);
    return action === 'terminal' && terminals.goTo(notification);
  }

  private showInWindow(notification: Notification): void {
    const { id, title, headline = title, jobId, body } = notification;
    const preview = jobId && body && wentWrong(notification) ? { title: headline, cause: body } : undefined;
    this.needs.window.show({ view: 'inbox', notificationId: id }, preview);
  }

  private markRead({ id }: Notification): void {
    // A full disk must not keep the user from the cause.
    this.needs.triage
      .markRead({ ids: [id] }, true)
      .catch((error: unknown) => this.needs.log.warn(`${id} could not be marked read: ${messageOf(error)}`));
  }

  private find(id: string): Notification {
    const notification = this.needs.inbox.get(id);
    if (!notification) throw new AppError('NOT_FOUND', `there is no notification ${id}`);
    return notification;
  }
}
