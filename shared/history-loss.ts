import type { SettingKey, Settings } from './settings';
import { formatCount, plural } from './text';
import { DAY } from './time';

/** The inbox is described by as much as is known of it. Only a running app can read it. */
export interface InboxExtent {
  count?: number;
  oldestAt?: number;
}

const LOSSES: Partial<Record<SettingKey, (limit: number, inbox: InboxExtent) => string | undefined>> = {
  'retention.maxNotifications'(limit, { count }) {
    if (count === undefined) return `This deletes all but ${plural(limit, 'notification')}.`;
    if (count <= limit) return undefined;
    return `This deletes ${plural(count - limit, 'notification')}, the oldest read ones first.`;
  },
  'retention.logMaxAgeDays'(days, { count, oldestAt = -Infinity }) {
    if (count === 0 || oldestAt >= Date.now() - days * DAY) return undefined;
    return `This deletes every log that is more than ${plural(days, 'day')} old.`;
  },
  'retention.logsTotalMb': (mb) =>
    `If the logs take more than ${formatCount(mb)} MB now, this deletes the oldest.`,
};

export const limitsHistory = (key: SettingKey): boolean => key in LOSSES;

/** Says what history this change of a setting would delete, so that the user can be asked first. */
export function historyLoss(
  key: SettingKey,
  value: number,
  settings: Settings,
  inbox: InboxExtent,
): string | undefined {
  const loss = value < Number(settings[key]) ? LOSSES[key]?.(value, inbox) : undefined;
  return loss && `${loss} It cannot be undone.`;
}
