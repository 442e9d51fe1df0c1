import { BellOff, EllipsisVertical } from 'lucide-react';
import type { ReactNode } from 'react';
import { APP_NAME } from '../../shared/identity';
import { PAUSES } from '../../shared/pauses';
import { showMachines } from '../machines/MachinesDialog';
import { pauseFor } from '../settings/pause';
import { act } from '../ui/api';
import { IconButton } from '../ui/IconButton';
import { Menu } from '../ui/Menu';
import { useStore } from '../ui/store';
import { formatUntil } from '../ui/time';
import { useNow } from '../ui/useNow';
import { undoStack } from '../undo/stack';
import { undoLast } from '../undo/undo-last';

interface AppMenuProps {
  pausedUntil: number | null;
  onShowKeys: () => void;
}

/** The menu has what otherwise only the tray offers, since some desktops have no tray. */
export function AppMenu({ pausedUntil, onShowKeys }: AppMenuProps): ReactNode {
  const now = useNow(pausedUntil === null ? null : 10_000);
  const paused = pausedUntil !== null && pausedUntil > now;
  const last = useStore(undoStack).at(-1);
  return (
    <>
      {paused && (
        <span className="paused muted">
          <BellOff size={14} aria-hidden />
          <span className="paused-text ellipsis">Paused {formatUntil(pausedUntil, now)}</span>
        </span>
      )}
      <Menu
        trigger={<IconButton icon={EllipsisVertical} label="Menu" />}
        items={[
          ...(last
            ? [{ label: `Undo: ${last.text}`, hint: 'Z', onSelect: () => void undoLast() }, null]
            : []),
          ...(paused ? [{ label: 'Resume notifications', onSelect: () => pauseFor(null) }] : []),
          ...PAUSES.map(({ length, ms }) => ({
            label: `Pause for ${length}`,
            onSelect: () => pauseFor(ms),
          })),
          null,
          { label: 'Machines…', onSelect: showMachines },
          { label: 'Keyboard shortcuts', hint: '?', onSelect: onShowKeys },
          { label: `Quit ${APP_NAME}`, onSelect: () => void act('quit', {}) },
        ]}
      />
    </>
  );
}
