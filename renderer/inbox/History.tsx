// A history lists the notifications of one task, command or agent session.
import { History as HistoryIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Notification } from '../../shared/notification';
import { useCall } from '../ui/api';
import { Button } from '../ui/Button';
import { Menu } from '../ui/Menu';
import { SeverityIcon } from '../ui/SeverityIcon';
import { useStore } from '../ui/store';
import { formatMoment } from '../ui/time';
import { useNow } from '../ui/useNow';
import type { Navigate } from '../ui/view';
import { inboxFilter } from './filter';
import { excerpt, headlineOf, isCommand, shownSeverity } from './words';

const SHOWN = 50;

interface HistoryProps {
  notification: Notification;
  navigate: Navigate;
}

/** The newest is first, and a thread of one has no history. A search narrows it, as it does the row's count. */
function useHistory({ thread }: Notification): Notification[] {
  const { search } = useStore(inboxFilter);
  const all = useCall('list', thread ? { thread, search, limit: SHOWN } : null, ['inbox']).data ?? [];
  return all.length > 1 ? all : [];
}

export function HistoryList({ notification, navigate }: HistoryProps): ReactNode {
  const history = useHistory(notification);
  const now = useNow(60_000);
  if (history.length === 0) return null;
  const title = notification.source === 'agent' ? 'This session' : 'Recent runs';
  return (
    <section className="history" aria-label={title}>
      <h3>{title}</h3>
      <ol>
        {history.map((each) => (
          <li key={each.id}>
            <button
              type="button"
              aria-current={each.id === notification.id || undefined}
              onClick={() => navigate({ view: 'inbox', notificationId: each.id })}
            >
              <SeverityIcon severity={shownSeverity(each)} size={14} />
              <span className="ellipsis">{headlineOf(each)}</span>
              <span className="ellipsis grow muted">
                {isCommand(each) && !each.exitCode ? '' : excerpt(each)}
              </span>
              <time className="muted">{formatMoment(each.createdAt, now)}</time>
            </button>
          </li>
        ))}
      </ol>
    </section>
  );
}

/** The history is a menu where the output fills the pane. */
export function HistoryMenu({ notification, navigate }: HistoryProps): ReactNode {
  const history = useHistory(notification);
  const now = useNow(60_000);
  if (history.length === 0) return null;
  return (
    <Menu
      trigger={
        <Button className="history-button" variant="quiet" icon={HistoryIcon}>
          {history.length < SHOWN ? `${history.length} runs` : `Last ${SHOWN} runs`}
        </Button>
      }
      items={history.map((each) => ({
        label: headlineOf(each),
        icon: <SeverityIcon severity={shownSeverity(each)} size={14} />,
        hint: each.id === notification.id ? 'Shown' : formatMoment(each.createdAt, now),
        onSelect: () => navigate({ view: 'inbox', notificationId: each.id }),
      }))}
    />
  );
}
