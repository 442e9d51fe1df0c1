import { useEffect, useState } from 'react';
import { flushSync } from 'react-dom';
import type { Filter, InboxRow } from '../../shared/api/inbox';
import type { Notification } from '../../shared/notification';
import { call, usePush } from '../ui/api';
import { useRefresh } from '../ui/useRefresh';
import { useVirtualRows, widen, type VirtualRows } from '../ui/useVirtualRows';
import { filterKey } from './filter';
import { shiftBetween, type Slice } from './page-shift';

/** This must match list.css. */
const ROW_HEIGHT = 56;
const OVERSCAN = 12;
const READ_STEP = 25;
const TOP = { row: 0, at: 0 };

interface Page extends Slice<InboxRow> {
  filter: Filter;
  total: number;
}

export interface Notifications {
  rows: VirtualRows;
  /** The total is undefined until the first read. */
  total: number | undefined;
  /** The rows answer this filter, which lags the one asked for by a read. */
  filter: Filter;
  /** Only the rows in and near the view are loaded. */
  at: (row: number) => InboxRow | undefined;
  /** This gives its own row, or the one that it is folded into. */
  rowOf: (notification: Pick<Notification, 'id' | 'thread'> | undefined) => number | undefined;
  /** This reads any rows, near the view or not. */
  read: (first: number, count: number) => Promise<InboxRow[]>;
  /** So many came in above the view since the user scrolled away from the top. */
  arrivals: number;
}

/** Once the list is scrolled, the view stays on its rows whatever arrives. */
export function useNotifications(filter: Filter): Notifications {
  const [page, setPage] = useState<Page>();
  const [arrivals, setArrivals] = useState(0);
  const rows = useVirtualRows({
    total: page?.total ?? 0,
    rowHeight: ROW_HEIGHT,
    overscan: OVERSCAN,
    initial: TOP,
  });
  const { first, end } = widen(rows, READ_STEP);

  const read = async (offset: number, limit: number): Promise<InboxRow[]> =>
    (await call('listRows', { filter, offset, limit })).rows;

  async function readPage(from: number): Promise<Page> {
    const { total, rows: items } = await call('listRows', { filter, offset: from, limit: end - first });
    return { filter, total, items, first: from };
  }

  const refresh = useRefresh(async () => {
    if (!page || filterKey(page.filter) !== filterKey(filter)) {
      const top = await readPage(0);
      return flushSync(() => {
        setPage(top);
        rows.moveTo(TOP);
      });
    }
    const scrolled = rows.scroller.ref.current!.scrollTop > 0;
    const row = rows.topRow();
    let next = await readPage(first);
    // So many came or went that the rows in view are no longer in this part of the list.
    if (scrolled && Math.abs(next.total - page.total) > READ_STEP)
      next = await readPage(Math.max(0, first + next.total - page.total));
    const shift = scrolled ? (shiftBetween(page, next, row) ?? next.total - page.total) : 0;
    // This renders at once, since the next read may start before React would, and compares with this page.
    flushSync(() => {
      setPage(next);
      if (shift === 0) return;
      rows.moveTo((from) => (from === 'end' ? from : { ...from, row: Math.max(0, from.row + shift) }));
      setArrivals((count) => Math.max(0, count + shift));
    });
  });

  useEffect(refresh, [refresh, filter, first, end]);
  usePush((push) => {
    if (push.kind === 'changed' && push.topic === 'inbox') refresh();
  });

  const atTop = rows.position !== 'end' && rows.position.row === 0 && rows.position.at !== undefined;
  if (atTop && arrivals > 0) setArrivals(0);

  return {
    rows,
    total: page?.total,
    filter: page?.filter ?? filter,
    at: (row) => page?.items[row - page.first],
    rowOf(wanted) {
      const items = page?.items ?? [];
      const own = items.findIndex(({ id }) => id === wanted?.id);
      const offset =
        own < 0 && wanted?.thread
          ? items.findIndex(({ thread, waiting }) => thread === wanted.thread && !waiting)
          : own;
      return page && offset >= 0 ? page.first + offset : undefined;
    },
    read,
    arrivals,
  };
}
