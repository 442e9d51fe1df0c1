import type { ReactNode } from 'react';
import { HOUR, MINUTE } from '../../shared/time';
import { Dialog } from '../ui/Dialog';
import { formatMoment, morningAfter } from '../ui/time';

const CHOICES: { label: string; until: (now: number) => number }[] = [
  { label: '20 minutes', until: (now) => now + 20 * MINUTE },
  { label: '1 hour', until: (now) => now + HOUR },
  { label: '3 hours', until: (now) => now + 3 * HOUR },
  { label: 'Tomorrow', until: (now) => morningAfter(now, 1) },
  { label: 'Next week', until: (now) => morningAfter(now, (8 - new Date(now).getDay()) % 7 || 7) },
];

interface SnoozeDialogProps {
  onChoose: (until: number) => void;
  onClose: () => void;
}

export function SnoozeDialog({ onChoose, onClose }: SnoozeDialogProps): ReactNode {
  const now = Date.now();
  return (
    <Dialog title="Snooze" onClose={onClose}>
      <div
        className="snooze-choices"
        onKeyDown={({ key, currentTarget, target }) => {
          const buttons = [...currentTarget.querySelectorAll('button')];
          const step = { ArrowDown: 1, j: 1, ArrowUp: -1, k: -1 }[key];
          if (step)
            buttons.at((buttons.indexOf(target as HTMLButtonElement) + step) % buttons.length)?.focus();
          else buttons[Number(key) - 1]?.click();
        }}
      >
        {CHOICES.map(({ label, until }, index) => (
          <button key={label} type="button" onClick={() => onChoose(until(Date.now()))}>
            <kbd aria-hidden>{index + 1}</kbd>
            <span className="grow">{label}</span>
            <span className="muted">{formatMoment(until(now), now)}</span>
          </button>
        ))}
      </div>
    </Dialog>
  );
}
