import { Bus, withBus } from '../../platform/dbus';

export const WATCHER = 'org.kde.StatusNotifierWatcher';
export const WATCHER_PATH = '/StatusNotifierWatcher';
/** A panel takes the name first, and only then offers a place for icons. */
const HOST_POLL = { everyMs: 100, times: 50 };

/** Electron makes a tray icon without complaint whether or not a Linux desktop has a place for it. */
export async function hasTrayHost(): Promise<boolean> {
  return process.platform !== 'linux' || ((await withBus((bus) => bus.hasOwner(WATCHER))) ?? false);
}

/** The bus that a Linux panel is on, if the session has one. */
export function panelBus(): Bus | undefined {
  try {
    return process.platform === 'linux' ? new Bus() : undefined;
  } catch {
    return undefined;
  }
}

/** Calls back each time that a Linux panel has come: Chromium looks for one only once, and at login we may be first. */
export function onTrayHost(bus: Bus, listener: () => void): void {
  const awaitHost = async (triesLeft: number): Promise<void> => {
    const isReady = await bus
      .property(WATCHER, WATCHER_PATH, WATCHER, 'IsStatusNotifierHostRegistered')
      .catch(() => false);
    if (isReady === true) listener();
    else if (triesLeft > 0) setTimeout(() => void awaitHost(triesLeft - 1), HOST_POLL.everyMs);
  };
  bus.onSignal({ member: 'NameOwnerChanged', arg0: WATCHER }, ([, , owner]) => {
    if (owner) void awaitHost(HOST_POLL.times);
  });
}
