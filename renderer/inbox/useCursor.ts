import { useEffect, useEffectEvent, useRef, useState } from 'react';
import type { Route } from '../../shared/api/app';
import type { Notification } from '../../shared/notification';
import { call } from '../ui/api';
import { reportError } from '../ui/notices';
import type { ViewProps } from '../ui/view';
import { markRead, type AfterUndo } from './changes';
import { inboxFilter, isFiltered, NO_FILTER } from './filter';
import type { Checked } from './useChecked';
import type { Notifications } from './useNotifications';

/** Keys act on the cursor's row. Where there is room for the detail, that row is also the one that is open. */
export interface Cursor {
  /** The row is undefined when it is far from the view, or the filter hides it. */
  row: number | undefined;
  notification: Notification | undefined;
  open: (id: string) => void;
  step: (by: number) => void;
  goTo: (row: number) => void;
  /** This steps, and checks the rows that it leaves and reaches. */
  extend: (by: 1 | -1) => void;
  /** This checks every row from the cursor to the given one. */
  checkTo: (row: number) => void;
  /** This moves to the nearest row that is not about to go, and returns the way back. */
  leave: (going: ReadonlySet<string>) => AfterUndo;
}

interface Options extends ViewProps {
  list: Notifications;
  checked: Checked;
  /** The detail shows this notification. */
  opened: Notification | null | undefined;
  /** The detail shows, so a move opens what it reaches. */
  opens: boolean;
}

export function useCursor({ route, navigate, list, checked, opened, opens }: Options): Cursor {
  // The place has its thread, so that the cursor stays on a row whose task has run again.
  const [place, setPlace] = useState<Pick<Notification, 'id' | 'thread'>>();
  const [seenRoute, setSeenRoute] = useState<Route>();
  if (seenRoute !== route) {
    setSeenRoute(route);
    if (route.notificationId && route.notificationId !== place?.id) setPlace({ id: route.notificationId });
  } else if (opened?.thread && opened.id === place?.id && !place.thread) setPlace(opened);

  const row = list.rowOf(place);
  const last = (list.total ?? 0) - 1;
  const open = (notificationId: string): void => navigate({ view: 'inbox', notificationId });

  // A row is revealed only once for each navigation, since the user may then scroll away.
  const revealedFor = useRef<unknown>(undefined);
  const isPending = useEffectEvent((opened: Route) => opened === route && revealedFor.current !== route);
  const reveal = useEffectEvent(() => {
    if (!route.notificationId || list.total === undefined || !isPending(route)) return;
    if (row !== undefined) {
      revealedFor.current = route;
      return list.rows.reveal(row);
    }
    call('findRow', { id: route.notificationId, filter: list.filter }).then((far) => {
      if (!isPending(route)) return;
      if (far !== null) list.rows.moveTo({ row: far, at: 0.5 });
      // It was opened from outside the list, and a filter from earlier hides it.
      else if (opened && opened.snoozedUntil === undefined && isFiltered(list.filter))
        inboxFilter.set(NO_FILTER);
    }, reportError);
  });
  const isRead = list.total !== undefined;
  useEffect(() => reveal(), [route, row, isRead, list.filter, opened?.id]);

  function goTo(wanted: number, { quietly = false } = {}): void {
    if (last < 0) return;
    const target = Math.max(0, Math.min(wanted, last));
    const arrive = (found: Notification | undefined): void => {
      if (!found) return;
      setPlace(found);
      if (opens && !quietly) open(found.id);
      list.rows.reveal(target);
    };
    if (list.at(target)) arrive(list.at(target));
    else list.read(target, 1).then(([found]) => arrive(found), reportError);
  }

  function leave(going: ReadonlySet<string>): AfterUndo {
    const from = [list.at(row ?? NaN)?.id, place?.id].some((id) => going.has(id ?? '')) ? place : undefined;
    if (!from) return () => undefined;
    const nearest = (by: number): Notification | undefined => {
      let at = row ?? NaN;
      while (going.has(list.at(at)?.id ?? '')) at += by;
      return list.at(at);
    };
    const next = nearest(1) ?? nearest(-1);
    const wasOpen = route.notificationId === from.id;
    setPlace(next);
    if (wasOpen) navigate({ view: 'inbox', notificationId: next?.id });
    return () => {
      setPlace(from);
      if (wasOpen) open(from.id);
      if (wasOpen && next && !next.read) void markRead({ ids: [next.id] }, false);
    };
  }

  return {
    row,
    notification: row === undefined ? undefined : list.at(row),
    open,
    goTo,
    leave,
    checkTo: (target) => checked.addRows(Math.min(row ?? target, target), Math.max(row ?? target, target)),
    step: (by) => goTo(row === undefined ? list.rows.topRow() : row + by),
    extend(by) {
      const from = row ?? list.rows.topRow();
      checked.addRows(Math.max(0, Math.min(from, from + by)), Math.min(last, Math.max(from, from + by)));
      goTo(from + by, { quietly: true });
    },
  };
}
