import { Variant } from 'dbus-native';
import type { Bus } from './bus';
import { until } from './until';

const WATCHER = 'org.kde.StatusNotifierWatcher';
const ITEM = 'org.kde.StatusNotifierItem';

type Layout = [id: number, properties: { label?: string; enabled?: boolean }, children: Layout[]];

export interface TrayEntry {
  id: number;
  label: string;
  enabled: boolean;
  entries: TrayEntry[];
}

function entriesOf([, , children]: Layout): TrayEntry[] {
  return children
    .filter(([, { label }]) => label)
    .map((child) => ({
      id: child[0],
      // One underscore marks an access key, and two stand for one.
      label: child[1].label!.replace(/_(.)/g, '$1'),
      enabled: child[1].enabled !== false,
      entries: entriesOf(child),
    }));
}

/** The newest icon in the panel's tray, read and clicked as the panel does it. */
export class TrayIcon {
  constructor(private readonly bus: Bus) {}

  hasHost() {
    return this.bus.property<boolean>(
      WATCHER,
      '/StatusNotifierWatcher',
      WATCHER,
      'IsStatusNotifierHostRegistered',
    );
  }

  async isShown() {
    return (await this.items()).length > 0;
  }

  async tooltip() {
    return (await this.property<[string, unknown, string, string]>('ToolTip'))[2];
  }

  /** It differs for each picture. */
  async icon() {
    return JSON.stringify(
      await Promise.all(['IconName', 'IconPixmap'].map((name) => this.property(name).catch(() => null))),
    );
  }

  /** Tells the app of the menu's top level, as GNOME and KDE do. */
  async tell(event: 'opened' | 'closed') {
    await this.callMenu('Event', 'isvu', 0, event, new Variant('s', ''), 0);
  }

  /** Tells the app that the top level opens, as Xfce's panel does. It never says that it has closed. */
  async announce() {
    await this.callMenu('AboutToShowGroup', 'ai', [0]);
  }

  async menu() {
    const [, layout] = await this.callMenu<[number, Layout]>('GetLayout', 'iias', 0, -1, []);
    return entriesOf(layout);
  }

  /** Clicks the entry at the end of this path of labels, once it is there. A text matches a label's start. */
  async choose(...labels: (string | RegExp)[]) {
    await until(`the tray entry ${labels.join(' > ')}`, async () => {
      let entry = { id: 0, entries: await this.menu() };
      for (const wanted of labels) {
        const matches = ({ label }: TrayEntry) =>
          typeof wanted === 'string' ? label.startsWith(wanted) : wanted.test(label);
        const next = entry.entries.find(matches);
        if (!next) return false;
        entry = next;
      }
      await this.callMenu('Event', 'isvu', entry.id, 'clicked', new Variant('s', ''), 0);
      return true;
    });
  }

  private items() {
    return this.bus.property<string[]>(
      WATCHER,
      '/StatusNotifierWatcher',
      WATCHER,
      'RegisteredStatusNotifierItems',
    );
  }

  private async address() {
    const item = await until('a tray icon', async () => (await this.items()).at(-1));
    const [, service, path] = /^([^/]+)(.*)$/.exec(item)!;
    return { service, path: path || '/StatusNotifierItem' };
  }

  private async property<Value>(name: string) {
    const { service, path } = await this.address();
    return this.bus.property<Value>(service, path, ITEM, name);
  }

  private async callMenu<Reply>(member: string, signature: string, ...body: unknown[]) {
    const [{ service }, menu] = await Promise.all([this.address(), this.property<string>('Menu')]);
    return this.bus.call<Reply>(service, menu, `com.canonical.dbusmenu.${member}`, signature, ...body);
  }
}
