// GNOME on Wayland tells no app about another's windows, but a GTK program tells the accessibility bus about its own.
import { setTimeout as delay } from 'node:timers/promises';
import { z } from 'zod';
import { takeActivationToken } from '../../platform/activation-token';
import { withBus, type Bus } from '../../platform/dbus';
import type { Emulator } from '../emulator';
import type { WindowList } from './window-list';

const ACCESSIBLE = 'org.a11y.atspi.Accessible';
const ROOT = '/org/a11y/atspi/accessible/root';
/** From AT-SPI's enumerations of states and roles. */
const STATE = { active: 1, showing: 25 };
const TERMINAL_ROLE = 60;
const ACTIVATION = { checks: 20, everyMs: 50 };

interface Application {
  id: string;
  /** GTK 4 lets no other program focus a widget, but these raise their window when they are activated. */
  raisesItself?: boolean;
  /** For one that would open a window when it is activated: an action that does nothing with an empty argument. */
  idleAction?: string;
}

/** The terminals that can be handed a token on the session bus, by program name. */
const APPLICATIONS = new Map<string, Application>([
  ['gnome-terminal-', { id: 'org.gnome.Terminal' }],
  ['kgx', { id: 'org.gnome.Console', raisesItself: true }],
  ['ptyxis', { id: 'org.gnome.Ptyxis', raisesItself: true }],
  ['tilix', { id: 'com.gexperts.Tilix', idleAction: 'activate-terminal' }],
]);

const Children = z.array(z.tuple([z.string(), z.string()]));

/** A program on the accessibility bus. Its windows and widgets are known by their paths. */
class AccessibleApp {
  constructor(
    private readonly bus: Bus,
    private readonly name: string,
  ) {}

  static async find(bus: Bus, pid: number): Promise<AccessibleApp | undefined> {
    const listed = await bus.call('org.a11y.atspi.Registry', ROOT, `${ACCESSIBLE}.GetChildren`);
    const names = Children.parse(listed).map(([name]) => name);
    // Only the bus is asked about the others, since any of them may be frozen.
    const pids = await Promise.all(names.map((name) => bus.pidOf(name).catch(() => 0)));
    const name = names[pids.indexOf(pid)];
    return name === undefined ? undefined : new AccessibleApp(bus, name);
  }

  async children(path: string): Promise<string[]> {
    return Children.parse(await this.bus.call(this.name, path, `${ACCESSIBLE}.GetChildren`)).map(
      ([, child]) => child,
    );
  }

  async is(path: string, state: keyof typeof STATE): Promise<boolean> {
    const [bits = 0] = z
      .array(z.number())
      .parse(await this.bus.call(this.name, path, `${ACCESSIBLE}.GetState`));
    return (bits & (1 << STATE[state])) !== 0;
  }

  /** Focusing a widget also asks the compositor to raise its window. */
  async focusTerminalIn(path: string): Promise<boolean> {
    if (!(await this.is(path, 'showing'))) return false;
    if ((await this.bus.call(this.name, path, `${ACCESSIBLE}.GetRole`)) === TERMINAL_ROLE)
      return (await this.bus.call(this.name, path, 'org.a11y.atspi.Component.GrabFocus')) === true;
    for (const child of await this.children(path)) if (await this.focusTerminalIn(child)) return true;
    return false;
  }
}

export async function withAccessibleWindows<Result>(
  emulator: Emulator,
  use: (list: WindowList) => Promise<Result>,
): Promise<Result | undefined> {
  const address = await withBus((bus) =>
    bus.call('org.a11y.Bus', '/org/a11y/bus', 'org.a11y.Bus.GetAddress'),
  );
  if (typeof address !== 'string') return undefined;
  return withBus(async (bus) => {
    const app = await AccessibleApp.find(bus, emulator.pid);
    if (!app) return undefined;
    const ids = await app.children(ROOT);
    const areActive = await Promise.all(ids.map((id) => app.is(id, 'active')));
    return use({
      windows: ids.map((id) => ({ id, pid: emulator.pid, className: '', title: '' })),
      activeId: ids[areActive.indexOf(true)],
      activate: (id) => activate(emulator, app, String(id)),
    });
  }, address);
}

async function activate(emulator: Emulator, app: AccessibleApp, window: string): Promise<boolean> {
  if (await app.is(window, 'active')) return true;
  const application = APPLICATIONS.get(emulator.name);
  if (!application || !(await lendToken(application, emulator.pid))) return false;
  if (!application.raisesItself && !(await app.focusTerminalIn(window))) return false;
  for (let check = 0; check < ACTIVATION.checks; check++) {
    if (await app.is(window, 'active')) return true;
    await delay(ACTIVATION.everyMs);
  }
  return false;
}

/** GTK keeps the token of any call for the next window that it raises. */
async function lendToken({ id, idleAction }: Application, pid: number): Promise<boolean> {
  const token = takeActivationToken()?.XDG_ACTIVATION_TOKEN;
  if (!token) return false;
  const data = { 'activation-token': token, 'desktop-startup-id': token };
  const path = `/${id.replaceAll('.', '/')}`;
  const isLent = await withBus(async (bus) => {
    // The call would otherwise start the terminal, or reach another instance of it.
    if ((await bus.pidOf(id)) !== pid) return false;
    if (idleAction) await bus.call(id, path, 'org.gtk.Actions.Activate', 'sava{sv}', idleAction, [''], data);
    else await bus.call(id, path, 'org.gtk.Application.Activate', 'a{sv}', data);
    return true;
  });
  return isLent ?? false;
}
