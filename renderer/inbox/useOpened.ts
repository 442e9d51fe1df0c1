import { useEffect } from 'react';
import type { Notification } from '../../shared/notification';
import { useCall, usePush } from '../ui/api';
import type { ViewProps } from '../ui/view';
import { markRead } from './changes';
import { keepListed, withHistory } from './filter';
import type { Notifications } from './useNotifications';

/** Opening a notification marks it read. The result is null when it is gone. */
export function useOpened(
  { route, navigate }: ViewProps,
  list: Notifications,
): Notification | null | undefined {
  const id = route.notificationId;
  const { data } = useCall('getNotification', id ? { id } : null, ['inbox']);

  useEffect(() => {
    if (!route.notificationId) return;
    keepListed(route.notificationId);
    void markRead(withHistory([route.notificationId]), true);
  }, [route]);

  // The job that is being watched has ended, and its notification has no news for the watcher.
  usePush((push) => {
    if (push.kind !== 'arrived' || id || !route.jobId || !document.hasFocus()) return;
    const ended = push.notifications.find(({ jobId, source }) => jobId === route.jobId && source === 'task');
    if (ended) navigate({ view: 'inbox', notificationId: ended.id, jobId: route.jobId });
  });

  // The list's copy shows until then, so that stepping through the rows does not flicker.
  return data === undefined && id ? list.at(list.rowOf({ id }) ?? -1) : data;
}
