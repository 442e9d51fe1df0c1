import { useEffect, useRef, type ReactNode } from 'react';
import { ChecklistBar, ChecklistPane } from '../checklist/Checklist';
import { useChecklist } from '../checklist/useChecklist';
import { useCall, usePush } from '../ui/api';
import { useStore } from '../ui/store';
import { useKeys } from '../ui/useKeys';
import { useWide } from '../ui/useWide';
import type { ViewProps } from '../ui/view';
import { windowActions } from './actions';
import { BulkBar } from './BulkBar';
import { Detail } from './Detail';
import { EmptyList } from './EmptyList';
import { dropPassingFilter, inboxFilter, isFiltered, NO_FILTER, showWaitingForNow } from './filter';
import { FilterBar } from './FilterBar';
import { checkingKeys, movingKeys, precededBy, triageKeys } from './list-keys';
import { listShown } from './list-shown';
import './list.css';
import { NothingOpen } from './NothingOpen';
import { NotificationList } from './NotificationList';
import { OutOfReachBanner } from './OutOfReach';
import { RunningJobs } from './RunningJobs';
import { useChecked } from './useChecked';
import { useCursor } from './useCursor';
import { useNotifications } from './useNotifications';
import { useOpened } from './useOpened';
import { useTriage } from './useTriage';

export function InboxView({ route, navigate }: ViewProps): ReactNode {
  const wide = useWide();
  const isOpen = Boolean(route.notificationId ?? route.jobId);
  const showsList = wide || !isOpen;
  const close = (): void => navigate({ view: 'inbox' });

  const filter = useStore(inboxFilter);
  const list = useNotifications(filter);
  const checked = useChecked(list);
  const opened = useOpened({ route, navigate }, list);
  const cursor = useCursor({ route, navigate, list, checked, opened, opens: wide || isOpen });
  const [triage, dialogs] = useTriage(cursor, checked);
  const daemons = useCall('status', {}, ['status', 'workspaces']).data?.daemons ?? [];
  const lost = daemons.filter(({ connected }) => !connected).map(({ name }) => name);
  const isEmpty = list.total === 0;
  const isBare = isEmpty && !isFiltered(list.filter);
  const checklist = useChecklist();
  const hasRoomForChecklist = wide ? !isOpen : isBare && lost.length === 0;

  // A filter that a click set ends with the next click, with this view, or when nothing waits any more.
  useEffect(() => void (route.waiting && showWaitingForNow()), [route]);
  usePush((push) => push.kind === 'navigate' && dropPassingFilter());
  useEffect(() => dropPassingFilter, []);
  useEffect(() => void (isEmpty && list.filter.waiting && dropPassingFilter()), [isEmpty, list.filter]);

  const detail = useRef<HTMLElement>(null);
  const grid = list.rows.scroller.ref;
  function focusList(): void {
    // An empty list cannot take the focus, but the keys must still leave the field.
    if (isEmpty) (document.activeElement as HTMLElement | null)?.blur();
    grid.current?.focus();
  }
  useEffect(() => {
    if (!isEmpty && document.activeElement === document.body) grid.current?.focus();
  }, [isEmpty, grid]);
  useEffect(() => {
    listShown.set(showsList);
    (showsList ? grid : detail).current?.focus();
    return () => listShown.set(false);
  }, [showsList, grid]);

  function backOut(): void {
    if (checked.ids.size > 0) checked.clear();
    else if (wide && detail.current?.contains(document.activeElement)) focusList();
    else if (isOpen) close();
    else inboxFilter.set(NO_FILTER);
  }

  // For the open notification, the detail has this key.
  const unopened =
    isOpen && (route.jobId || cursor.row === list.rowOf(opened ?? undefined))
      ? undefined
      : cursor.notification;
  const hasCause = opened && windowActions(opened, navigate).length > 0;
  const focusOutput = (): void => detail.current?.querySelector<HTMLElement>('.log, .detail-text')?.focus();
  // A button that was clicked earlier would keep the focus, and take the Enter that is meant for the row.
  const focusRows = (): void => (showsList ? grid : detail).current?.focus({ preventScroll: true });
  useKeys({
    ...precededBy(focusRows, { ...movingKeys(cursor), ...(showsList && checkingKeys(cursor, checked)) }),
    ...triageKeys(triage, checked, unopened ?? opened ?? undefined, filter.snoozed === true),
    Enter: unopened ? () => cursor.open(unopened.id) : !hasCause && focusOutput,
    Escape: backOut,
  });

  const checklistPane = checklist && hasRoomForChecklist && (
    <ChecklistPane state={checklist} navigate={navigate} />
  );
  return (
    <div className="inbox" data-wide={wide}>
      <section className="inbox-list" aria-label="Inbox" inert={!showsList}>
        <h1 className="visually-hidden">Inbox</h1>
        <FilterBar
          filter={filter}
          onLeave={focusList}
          onFirstResult={() => {
            focusList();
            cursor.goTo(0);
          }}
          bulkBar={checked.ids.size > 0 && <BulkBar list={list} checked={checked} triage={triage} />}
        />
        <NotificationList list={list} cursor={cursor} checked={checked} triage={triage} />
        {isEmpty &&
          ((!wide && checklistPane) || <EmptyList filter={list.filter} lost={lost} navigate={navigate} />)}
        <RunningJobs route={route} navigate={navigate} />
        {checklist && !hasRoomForChecklist && <ChecklistBar state={checklist} navigate={navigate} />}
        {lost.length > 0 && !isBare && <OutOfReachBanner lost={lost} navigate={navigate} />}
      </section>
      {(wide || isOpen) && (
        <section ref={detail} className="detail" aria-label="Detail" tabIndex={-1}>
          {!showsList && <h1 className="visually-hidden">Inbox</h1>}
          {isOpen ? (
            <Detail
              notification={opened}
              jobId={opened?.jobId ?? route.jobId}
              triage={triage}
              navigate={navigate}
              onBack={close}
            />
          ) : (
            checklistPane || (Boolean(list.total) && <NothingOpen selected={checked.ids.size} />)
          )}
        </section>
      )}
      {dialogs}
    </div>
  );
}
