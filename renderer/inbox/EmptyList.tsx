import { AlarmClock, CheckCheck, Inbox, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Filter } from '../../shared/api/inbox';
import { Button } from '../ui/Button';
import { EmptyState } from '../ui/EmptyState';
import { filterKey, inboxFilter, isFiltered, NO_FILTER } from './filter';
import { OutOfReachPane, type OutOfReachProps } from './OutOfReach';

const SIMPLE_FILTERS = [
  { filter: { unread: true }, icon: CheckCheck, title: 'All read', text: 'Nothing new has come in.' },
  {
    filter: { waiting: true },
    icon: CheckCheck,
    title: 'Nothing waits on you',
    text: 'No agent needs an answer.',
  },
  {
    filter: { snoozed: true },
    icon: AlarmClock,
    title: 'Nothing is snoozed',
    text: 'Press S on a notification to put it away for later.',
  },
];

export function EmptyList({ filter, lost, navigate }: OutOfReachProps & { filter: Filter }): ReactNode {
  if (isFiltered(filter)) {
    const simple = SIMPLE_FILTERS.find(
      (each) => filterKey({ ...NO_FILTER, ...each.filter }) === filterKey(filter),
    );
    return (
      <EmptyState
        icon={simple?.icon ?? SearchX}
        title={simple?.title ?? 'Nothing matches'}
        actions={<Button onClick={() => inboxFilter.set(NO_FILTER)}>Show everything</Button>}
      >
        {simple?.text ?? 'Try fewer words or fewer filters.'}
      </EmptyState>
    );
  }
  if (lost.length > 0) return <OutOfReachPane lost={lost} navigate={navigate} />;
  return (
    <EmptyState icon={Inbox} title="No notifications">
      Tasks, commands and agents that end or need you appear here.
    </EmptyState>
  );
}
