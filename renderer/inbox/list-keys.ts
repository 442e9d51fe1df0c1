import type { Notification } from '../../shared/notification';
import { platform } from '../ui/host';
import type { Keys } from '../ui/useKeys';
import type { Triage } from './useTriage';
import { stopWaiting } from './changes';
import type { Checked } from './useChecked';
import type { Cursor } from './useCursor';

const PAGE_ROWS = 10;

export function precededBy(first: () => void, keys: Keys): Keys {
  const after = (handler: () => void) => (): void => {
    first();
    handler();
  };
  return Object.fromEntries(Object.entries(keys).map(([key, handler]) => [key, handler && after(handler)]));
}

export function movingKeys(cursor: Cursor): Keys {
  const down = (): void => cursor.step(1);
  const up = (): void => cursor.step(-1);
  return {
    j: down,
    k: up,
    ArrowDown: down,
    ArrowUp: up,
    PageDown: () => cursor.step(PAGE_ROWS),
    PageUp: () => cursor.step(-PAGE_ROWS),
    Home: () => cursor.goTo(0),
    End: () => cursor.goTo(Infinity),
  };
}

export function checkingKeys(cursor: Cursor, checked: Checked): Keys {
  const down = (): void => cursor.extend(1);
  const up = (): void => cursor.extend(-1);
  const current = cursor.notification;
  return {
    J: down,
    K: up,
    'Shift+ArrowDown': down,
    'Shift+ArrowUp': up,
    x: current && (() => checked.toggle(current.id)),
    'Mod+a': checked.all,
  };
}

/** They act on what is checked, else on the current notification. */
export function triageKeys(
  triage: Triage,
  checked: Checked,
  current: Notification | undefined,
  snoozed: boolean,
): Keys {
  const one = checked.ids.size > 0 ? undefined : current;
  if (!one && checked.ids.size === 0) return {};
  const ids = (): string[] => (one ? [one.id] : [...checked.ids]);
  const asleep = one ? one.snoozedUntil !== undefined : snoozed;
  const remove = (): void => triage.remove(ids());
  return {
    u: () => triage.markRead(ids(), !one?.read),
    U: () => triage.markRead(ids(), false),
    s: () => (asleep ? triage.wake : triage.snooze)(ids()),
    e: () => void stopWaiting({ ids: ids() }),
    m: current && (() => triage.mute(current)),
    Delete: remove,
    // A Mac's keyboard has no Delete, and its mail programs use this.
    'Mod+Backspace': platform === 'darwin' && remove,
  };
}
