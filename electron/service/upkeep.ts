import type { Push } from '../../shared/api';
import { messageOf } from '../../shared/errors';
import type { Inbox } from '../store/sqlite/inbox';
import type { AppContext } from './context';

const AFTER_CHANGE_MS = 1_000;
const TURN_MS = 20;
const FORGET_EVERY_MS = 86_400_000;

/** Holds the inbox to its limit and its search index lean, a moment after it has changed. Returns the way to stop. */
export function keepInboxTrimmed(inbox: Inbox, { settings, events, log }: AppContext): () => void {
  let timer: NodeJS.Timeout | undefined;
  let forgotAt = 0;
  let forgetting: Iterator<void> | undefined;

  const tidy = (): void => {
    timer = undefined;
    try {
      const startedAt = performance.now();
      const spentMs = (): number => performance.now() - startedAt;
      let commits = 0;
      while (inbox.trim(settings.current['retention.maxNotifications']) > 0) {
        commits++;
        if (spentMs() > TURN_MS) break;
      }
      if (commits > 0) {
        // A call takes several turns, and they should all fit into the pause.
        timer = setTimeout(tidy, spentMs() / 4);
        events.emit('push', { kind: 'changed', topic: 'inbox' });
        return;
      }
      if (inbox.edits.dropExpired() || inbox.renewIndex()) {
        timer = setTimeout(tidy, spentMs() / 4);
        return;
      }
      if (Math.abs(Date.now() - forgotAt) > FORGET_EVERY_MS)
        [forgotAt, forgetting] = [Date.now(), inbox.forgetOld()];
      if (forgetting?.next().done === false) timer = setTimeout(tidy, 0);
    } catch (error) {
      log.warn(`Old notifications could not be removed: ${messageOf(error)}`);
    }
  };
  const onPush = (push: Push): void => {
    if (push.kind === 'changed' && (push.topic === 'inbox' || push.topic === 'settings'))
      timer ??= setTimeout(tidy, AFTER_CHANGE_MS);
  };

  // The last run may have ended while it made the index anew, and each search reads every row until that is done.
  if (inbox.isIndexPartial()) timer = setTimeout(tidy, AFTER_CHANGE_MS);
  events.on('push', onPush);
  return () => {
    events.off('push', onPush);
    clearTimeout(timer);
  };
}
