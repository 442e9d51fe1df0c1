import { ListChecks, MousePointerClick } from 'lucide-react';
import type { ReactNode } from 'react';
import { plural } from '../../shared/text';
import { EmptyState } from '../ui/EmptyState';
import { DELETE_KEY, KeyList } from '../ui/KeyList';

const MOVING = { 'Next, previous': 'J K', 'Go to the cause': 'Enter', Search: '/', 'Every key': '?' };
const ACTING = { 'Mark read': 'U', Snooze: 'S', Delete: DELETE_KEY, 'Clear the selection': 'Esc' };

export function NothingOpen({ selected }: { selected: number }): ReactNode {
  return selected > 0 ? (
    <EmptyState
      icon={ListChecks}
      title={`${plural(selected, 'row')} ${selected === 1 ? 'is' : 'are'} selected`}
    >
      <KeyList keys={ACTING} />
    </EmptyState>
  ) : (
    <EmptyState icon={MousePointerClick} title="Choose a notification">
      <KeyList keys={MOVING} />
    </EmptyState>
  );
}
