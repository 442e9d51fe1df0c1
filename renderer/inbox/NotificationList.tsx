import { ArrowUp } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Notification } from '../../shared/notification';
import { formatCount } from '../../shared/text';
import { Button } from '../ui/Button';
import { formatDay } from '../ui/time';
import { useNow } from '../ui/useNow';
import { VirtualScroller } from '../ui/VirtualScroller';
import type { Triage } from './useTriage';
import { Row, rowElementId } from './Row';
import type { Checked } from './useChecked';
import type { Cursor } from './useCursor';
import type { Notifications } from './useNotifications';

interface NotificationListProps {
  list: Notifications;
  cursor: Cursor;
  checked: Checked;
  triage: Triage;
}

export function NotificationList({ list, cursor, checked, triage }: NotificationListProps): ReactNode {
  const now = useNow(10_000);
  const { rows, total = 0, arrivals } = list;
  const groupOf = ({ waiting, createdAt }: Notification): string =>
    waiting ? 'Waiting on you' : formatDay(createdAt, now);
  const isRendered = cursor.row !== undefined && cursor.row >= rows.first && cursor.row < rows.end;

  return (
    <div className="list" data-empty={total === 0} data-checking={checked.ids.size > 0}>
      {arrivals > 0 && (
        <Button
          className="arrivals"
          variant="primary"
          icon={ArrowUp}
          onClick={() => rows.moveTo({ row: 0, at: 0 })}
        >
          {formatCount(arrivals)} new
        </Button>
      )}
      <VirtualScroller
        rows={rows}
        role="grid"
        aria-label="Notifications"
        aria-multiselectable
        aria-rowcount={total}
        aria-activedescendant={isRendered ? rowElementId(cursor.notification!.id) : undefined}
      >
        {(row) => {
          const notification = list.at(row);
          if (!notification) return <div key={row} className="row" />;
          const above = list.at(row - 1);
          const group = groupOf(notification);
          const check = (range: boolean): void =>
            range ? cursor.checkTo(row) : checked.toggle(notification.id);
          return (
            <div key={notification.id}>
              {(row === 0 || (above && groupOf(above) !== group)) && (
                <div className="list-heading" aria-hidden>
                  {group}
                </div>
              )}
              <Row
                notification={notification}
                row={row}
                now={now}
                current={row === cursor.row}
                checked={checked.ids.has(notification.id)}
                triage={triage}
                onCheck={({ shiftKey }) => check(shiftKey)}
                onClick={({ shiftKey, ctrlKey, metaKey }) =>
                  shiftKey || ctrlKey || metaKey ? check(shiftKey) : cursor.open(notification.id)
                }
              />
            </div>
          );
        }}
      </VirtualScroller>
    </div>
  );
}
