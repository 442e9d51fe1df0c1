// Electron does not say when a Linux panel opens or closes the tray's menu, but the panel's calls to the icon do.
import { z } from 'zod';
import { Bus } from '../../platform/dbus';
import { WATCHER, WATCHER_PATH } from './host';

/** GNOME and KDE say that it has opened and closed. Panels on GTK only announce that it is about to show. */
export type MenuChange = 'announced' | 'opened' | 'closed';

const ROOT = 0;
const MenuEvent = z.tuple([z.number(), z.string()], z.unknown());
const changeBy = ([id, event]: z.infer<typeof MenuEvent>): MenuChange | undefined =>
  event === 'clicked'
    ? 'closed'
    : id === ROOT && (event === 'opened' || event === 'closed')
      ? event
      : undefined;
const announcing = (ids: number[]): MenuChange | undefined => (ids.includes(ROOT) ? 'announced' : undefined);

/** The calls of com.canonical.dbusmenu that tell, each as a parser of its arguments. */
const CALLS: Record<string, z.ZodType<MenuChange | undefined>> = {
  AboutToShow: z.array(z.number()).transform(announcing),
  AboutToShowGroup: z.tuple([z.array(z.number())]).transform(([ids]) => announcing(ids)),
  Event: MenuEvent.transform(changeBy),
  EventGroup: z.tuple([z.array(MenuEvent)]).transform(([events]) => events.map(changeBy).findLast(Boolean)),
};

/** It sees only the calls to our own menu. A bus that allows no monitor, as in a sandbox, leaves it silent. */
export function watchPanelCalls(bus: Bus, listener: (change: MenuChange) => void): Pick<Bus, 'close'> {
  const monitors = new Map<string, Bus>();

  const monitorIfOurs = async (item: string): Promise<void> => {
    const owner = await bus.ownerOf(item.replace(/[/@].*/, ''));
    if ((await bus.pidOf(owner)) !== process.pid || monitors.has(owner)) return;
    const monitor = new Bus();
    monitors.set(owner, monitor);
    monitor.client.connection.on('message', ({ member = '', body }) => {
      const change = CALLS[member]?.safeParse(body).data;
      if (change) listener(change);
    });
    await monitor.becomeMonitor(
      Object.keys(CALLS).map(
        (member) => `destination='${owner}',interface='com.canonical.dbusmenu',member='${member}'`,
      ),
    );
  };
  const consider = (items: unknown): Promise<unknown> =>
    Promise.allSettled(z.array(z.string()).catch([]).parse(items).map(monitorIfOurs));

  bus.onSignal(
    { interface: WATCHER, member: 'StatusNotifierItemRegistered' },
    (items) => void consider(items),
  );
  bus.property(WATCHER, WATCHER_PATH, WATCHER, 'RegisteredStatusNotifierItems').then(consider, () => {});
  return { close: () => monitors.forEach((monitor) => monitor.close()) };
}
