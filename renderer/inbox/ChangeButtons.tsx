import { AlarmClock, AlarmClockOff, Mail, MailOpen, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Notification } from '../../shared/notification';
import { IconButton } from '../ui/IconButton';
import type { Triage } from './useTriage';

interface ChangeButtonsProps {
  triage: Triage;
  ids: string[];
  /** It is undefined for several rows, which get both buttons. */
  read: boolean | undefined;
  snoozed: boolean;
  tabIndex?: number;
}

export function ChangeButtons({ triage, ids, read, snoozed, tabIndex }: ChangeButtonsProps): ReactNode {
  return (
    <>
      {(read === undefined ? [true, false] : [!read]).map((wanted, index) => (
        <IconButton
          key={index}
          icon={wanted ? MailOpen : Mail}
          label={wanted ? 'Mark read' : 'Mark unread'}
          shortcut={index === 0 ? 'U' : 'Shift+U'}
          tabIndex={tabIndex}
          onClick={() => triage.markRead(ids, wanted)}
        />
      ))}
      <IconButton
        icon={snoozed ? AlarmClockOff : AlarmClock}
        label={snoozed ? 'Unsnooze' : 'Snooze…'}
        shortcut="S"
        tabIndex={tabIndex}
        onClick={() => (snoozed ? triage.wake : triage.snooze)(ids)}
      />
      <IconButton
        icon={Trash2}
        label="Delete"
        shortcut="Delete"
        tabIndex={tabIndex}
        onClick={() => triage.remove(ids)}
      />
    </>
  );
}

export function forOne({ id, read, snoozedUntil }: Notification): Omit<ChangeButtonsProps, 'triage'> {
  return { ids: [id], read, snoozed: snoozedUntil !== undefined };
}
