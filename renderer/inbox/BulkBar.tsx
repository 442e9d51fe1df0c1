import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatCount } from '../../shared/text';
import { IconButton } from '../ui/IconButton';
import { ChangeButtons } from './ChangeButtons';
import type { Triage } from './useTriage';
import type { Checked } from './useChecked';
import type { Notifications } from './useNotifications';

interface BulkBarProps {
  list: Notifications;
  checked: Checked;
  triage: Triage;
}

export function BulkBar({ list, checked, triage }: BulkBarProps): ReactNode {
  const { total = 0, filter } = list;
  return (
    <div className="filter-line" role="group" aria-label="Selected notifications">
      <IconButton icon={X} label="Clear the selection" shortcut="Esc" onClick={checked.clear} />
      <span className="ellipsis grow">
        <span role="status">{formatCount(checked.ids.size)} selected</span>{' '}
        {checked.ids.size < total && (
          <button type="button" className="link" onClick={checked.all}>
            Select all
          </button>
        )}
      </span>
      <ChangeButtons
        triage={triage}
        ids={[...checked.ids]}
        read={undefined}
        snoozed={filter.snoozed === true}
      />
    </div>
  );
}
