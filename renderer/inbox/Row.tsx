import { BellOff } from 'lucide-react';
import { memo, useState, type MouseEvent, type ReactNode } from 'react';
import type { InboxRow } from '../../shared/api/inbox';
import { formatCount } from '../../shared/text';
import { ProjectChip } from '../ui/ProjectChip';
import { formatAge, formatTimestamp, formatUntil } from '../ui/time';
import { ChangeButtons, forOne } from './ChangeButtons';
import type { Triage } from './useTriage';
import { SourceIcon } from './SourceIcon';
import { excerpt, headlineOf } from './words';

interface RowProps {
  notification: InboxRow;
  row: number;
  now: number;
  current: boolean;
  checked: boolean;
  triage: Triage;
  onClick: (event: MouseEvent) => void;
  onCheck: (event: MouseEvent) => void;
}

export const rowElementId = (id: string): string => `row-${id}`;

export function Row(props: RowProps): ReactNode {
  const { notification, row, now, current, checked, triage, onClick, onCheck } = props;
  const [hovered, setHovered] = useState(false);
  return (
    <div
      id={rowElementId(notification.id)}
      className="row"
      role="row"
      aria-rowindex={row + 1}
      aria-selected={checked}
      aria-current={current || undefined}
      data-unread={!notification.read}
      onPointerOver={() => setHovered(true)}
      onPointerLeave={() => setHovered(false)}
    >
      <div role="gridcell" className="row-text" onClick={onClick}>
        <RowText notification={notification} now={now} />
      </div>
      <div role="gridcell" className="row-check" onClick={onCheck}>
        <input type="checkbox" aria-label="Select" tabIndex={-1} checked={checked} readOnly />
      </div>
      {(hovered || current) && (
        <div role="gridcell" className="row-actions">
          <ChangeButtons triage={triage} {...forOne(notification)} tabIndex={current ? 0 : -1} />
        </div>
      )}
    </div>
  );
}

const RowText = memo(function RowText({
  notification,
  now,
}: Pick<RowProps, 'notification' | 'now'>): ReactNode {
  const { title, read, waiting, repeats, muted, createdAt, snoozedUntil } = notification;
  return (
    <>
      <span className="visually-hidden">{`${waiting ? 'Waiting. ' : ''}${read ? '' : 'Unread. '}`}</span>
      <SourceIcon of={notification} />
      <span className="row-line">
        <span className="row-title ellipsis" title={title}>
          {headlineOf(notification)}
        </span>
        {repeats > 1 && (
          <span className="badge" title={`The newest of ${formatCount(repeats)}`}>
            {formatCount(repeats)}
            <span className="visually-hidden"> in all</span>
          </span>
        )}
        {muted && <BellOff size={12} className="muted" role="img" aria-label="Muted" />}
        <time className="muted" title={formatTimestamp(createdAt)}>
          {snoozedUntil === undefined ? formatAge(createdAt, now) : formatUntil(snoozedUntil, now)}
        </time>
      </span>
      <span className="row-line muted">
        <ProjectChip of={notification} brief />
        <span className="ellipsis grow">{excerpt(notification)}</span>
      </span>
    </>
  );
});
