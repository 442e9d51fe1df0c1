import { execFile, spawn, type ChildProcess, type SpawnOptions } from 'node:child_process';
import {
  chownSync,
  cpSync,
  realpathSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import { shellWord } from '../../electron/platform/quote';
import { Bus } from './bus';
import { isolatedEnvironment } from './environment';
import { end } from './processes';
import { ROOT } from './sandbox';
import { until } from './until';

const NOTIFICATIONS = 'org.freedesktop.Notifications';
export type Compositor = 'gnome' | 'sway';

/**
 * A private GNOME Shell, or sway with dunst, with no screen. Everything on it runs as an ordinary user, so
 * Chromium's sandbox is on. Root becomes `nobody`.
 */
export class WaylandDesktop {
  readonly home = mkdtempSync(path.join(tmpdir(), 'an-wayland-'));
  readonly env: Record<string, string>;
  /** The built command line. */
  readonly command = path.join(this.home, 'aide-notify');
  private readonly user: SpawnOptions = process.getuid?.() === 0 ? { uid: 65_534, gid: 65_534 } : {};
  private readonly children: ChildProcess[] = [];
  private bus?: Bus;
  private relay?: ChildProcess;
  private keyboard?: ChildProcess;

  constructor(readonly compositor: Compositor) {
    const { DISPLAY, SWAYSOCK, NO_AT_BRIDGE, ...inherited } = isolatedEnvironment(this.home);
    this.env = {
      ...inherited,
      LANG: 'C.UTF-8',
      SHELL: '/bin/sh',
      TMPDIR: this.home,
      XDG_RUNTIME_DIR: this.home,
      XDG_SESSION_TYPE: 'wayland',
      XDG_CURRENT_DESKTOP: compositor === 'gnome' ? 'GNOME' : 'sway',
      WAYLAND_DISPLAY: compositor === 'gnome' ? 'wayland-0' : 'wayland-1',
      DBUS_SESSION_BUS_ADDRESS: `unix:path=${path.join(this.home, 'bus')}`,
      ...(compositor === 'sway' && { SWAYSOCK: path.join(this.home, 'sway.sock') }),
    };
    if (this.user.uid) chownSync(this.home, this.user.uid, this.user.gid!);
  }

  async start() {
    await this.install();
    const config = readFileSync(path.join(import.meta.dirname, 'desktop-config', 'wayland-bus.conf'), 'utf8');
    const file = this.write('bus.conf', config);
    await this.run('mkdir', '-p', '.local/share/gnome-shell');
    this.spawn('dbus-daemon', [
      '--nofork',
      `--config-file=${file}`,
      `--address=${this.env.DBUS_SESSION_BUS_ADDRESS}`,
    ]);
    await until('the bus', () => existsSync(path.join(this.home, 'bus')));
    this.bus = new Bus(this.env.DBUS_SESSION_BUS_ADDRESS);
    await (this.compositor === 'gnome' ? this.startGnome() : this.startSway());
    await until('the notification server', () => this.bus!.hasOwner(NOTIFICATIONS));
  }

  /** The title of the window that has the keyboard. */
  async front(): Promise<string> {
    if (this.compositor === 'gnome') return (await this.inShell('global.display.focus_window?.title')) ?? '';
    type Node = { focused: boolean; name: string; nodes: Node[] };
    const focused = (node: Node): Node[] => (node.focused ? [node] : node.nodes.flatMap(focused));
    return focused(JSON.parse(await this.run('swaymsg', '-t', 'get_tree')))[0]?.name ?? '';
  }

  /** Opens a terminal, and returns once it is in front. */
  async openTerminal(title: string, ...command: string[]) {
    this.spawn('foot', ['--title', title, ...command]);
    await until(`the terminal ${title}`, async () => (await this.front()) === title);
  }

  /** As `openTerminal`, with the terminal that this desktop comes with. */
  async openOwnTerminal(title: string, ...command: string[]) {
    if (this.compositor === 'sway') return this.openTerminal(title, ...command);
    this.spawn('/usr/libexec/gnome-terminal-server', []);
    await until('GNOME Terminal', () => this.bus!.hasOwner('org.gnome.Terminal'));
    await this.run('gnome-terminal', '--title', title, '--', ...command);
    await until(`the terminal ${title}`, async () => (await this.front()) === title);
  }

  /** Clicks the toast whose title starts so, or presses its button. */
  async click(title: string, button?: string) {
    if (this.compositor === 'sway') {
      await until('a toast', async () => (await this.run('dunstctl', 'count', 'displayed')) !== '0');
      this.write('choice', `#${button ?? 'Open'} (${title}`);
      return void (await this.run('dunstctl', 'context'));
    }
    const toast = `Main.messageTray.getSources().flatMap((source) => source.notifications)
      .find((each) => each.title.startsWith(${JSON.stringify(title)}))`;
    await until(`a toast titled ${title}`, () => this.inShell(`Boolean(${toast})`));
    // GNOME's relay drops a click that comes before it has passed on the toast's id, as it has after this.
    await this.bus!.call(
      NOTIFICATIONS,
      '/org/freedesktop/Notifications',
      `${NOTIFICATIONS}.GetServerInformation`,
    );
    const action = `${toast}.actions.find(({ label }) => label === ${JSON.stringify(button)})`;
    // GNOME 46 gave a button the method that a toast has.
    await this.inShell(
      `((it) => void (it.activate ? it.activate() : it.callback()))(${button ? action : toast})`,
    );
  }

  /**
   * Takes the place of GNOME's notification server, which sends activation tokens only in later versions than
   * Debian 12's. Returns the way to press the button of the next toast, with a token of the shell's own.
   */
  async serveWithTokens() {
    await end(this.relay!);
    const { client } = this.bus!;
    const place = '/org/freedesktop/Notifications';
    const toasts: string[][] = [];
    const server = {
      GetCapabilities: () => ['actions'],
      Notify: (...request: unknown[]) => toasts.push(request[5] as string[]),
      CloseNotification() {},
    };
    const methods = {
      GetCapabilities: ['', 'as'],
      Notify: ['susssasa{sv}i', 'u'],
      CloseNotification: ['u', ''],
    };
    client.exportInterface(server, place, { name: NOTIFICATIONS, methods } as never);
    await client.requestName(NOTIFICATIONS, 0);
    let pressed = 0;
    return async (label: string) => {
      const actions = await until('a toast', () => toasts[pressed]);
      pressed++;
      const token: string = await this.inShell(`global
        .create_app_launch_context(global.display.get_current_time_roundtrip(), -1)
        .get_startup_notify_id(imports.gi.Gio.DesktopAppInfo.new('org.gnome.Terminal.desktop'), [])`);
      client.sendSignal(place, NOTIFICATIONS, 'ActivationToken', 'us', [pressed, token]);
      client.sendSignal(place, NOTIFICATIONS, 'ActionInvoked', 'us', [
        pressed,
        actions[actions.indexOf(label) - 1],
      ]);
      return token;
    };
  }

  /** On GNOME. A window that is hidden and shown again gets a new one. */
  frontId(): Promise<number> {
    return this.inShell('global.display.focus_window.get_id()');
  }

  /** On sway. */
  unplugKeyboard() {
    return end(this.keyboard!);
  }

  /** Input from the user, which ends the idle time. */
  async touch() {
    if (this.compositor === 'sway') return void (await this.run('wtype', '-k', 'Shift_L'));
    // The first key also gives the seat a keyboard, without which no GTK window counts as active.
    await this
      .inShell(`global.keyboard ??= imports.gi.Clutter.get_default_backend().get_default_seat().create_virtual_device(1);
      for (const isDown of [1, 0]) global.keyboard.notify_keyval(imports.gi.GLib.get_monotonic_time(), 0xffe1, isDown)`);
  }

  write(name: string, text: string) {
    const file = path.join(this.home, name);
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, text, { mode: 0o755 });
    return file;
  }

  async run(program: string, ...args: string[]) {
    const options = { ...this.user, env: this.env, cwd: this.home };
    return String((await promisify(execFile)(program, args, options)).stdout).trim();
  }

  /** Starts a program on the desktop. It is ended with it. */
  spawn(program: string, args: string[], env: Record<string, string | undefined> = {}) {
    const options = { ...this.user, env: { ...this.env, ...env }, cwd: this.home };
    const child = spawn(program, args, { ...options, stdio: ['ignore', 'ignore', 'pipe'] });
    let said = '';
    child.stderr.on('data', (text) => (said += text));
    this.children.push(child);
    return () => said;
  }

  async stop() {
    this.bus?.close();
    // The accessibility launcher takes its own bus down only if it is asked to end.
    for (const child of this.children.toReversed())
      await end(child, child.spawnfile.includes('at-spi') ? 'SIGTERM' : 'SIGKILL');
    rmSync(this.home, { recursive: true, force: true, maxRetries: 10 });
  }

  /** The checkout and Node may lie in a folder that only root can enter. */
  private async install() {
    for (const name of ['dist', 'package.json'])
      cpSync(path.join(ROOT, name), path.join(this.home, 'app', name), { recursive: true });
    let electron = process.env.TEST_ELECTRON!;
    if (
      !(await this.run('test', '-x', electron).then(
        () => true,
        () => false,
      ))
    ) {
      cpSync(realpathSync(path.dirname(electron)), path.join(this.home, 'electron'), {
        recursive: true,
        verbatimSymlinks: true,
      });
      electron = path.join(this.home, 'electron', path.basename(electron));
    }
    this.env.ELECTRON_OVERRIDE_DIST_PATH = path.dirname(electron);
    const line = `ELECTRON_RUN_AS_NODE=1 exec ${shellWord(electron)} "$HOME/app/dist/cli.cjs" "$@"`;
    this.write('aide-notify', `#!/bin/sh\n${line}\n`);
  }

  private async inShell(script: string) {
    const method = 'org.gnome.Shell.Eval';
    const [isDone, result] = await this.bus!.call<[boolean, string]>(
      'org.gnome.Shell',
      '/org/gnome/Shell',
      method,
      's',
      script,
    );
    if (!isDone) throw new Error(result);
    return result ? JSON.parse(result) : undefined;
  }

  private async startGnome() {
    // Without this file, a notice about the lock screen covers every toast.
    this.write('.local/share/gnome-shell/lock-warning-shown', '');
    this.spawn('/usr/libexec/at-spi-bus-launcher', ['--launch-immediately']);
    const flags = ['--headless', '--no-x11', '--unsafe-mode', '--virtual-monitor', '1280x800'];
    // The shell needs a system bus, though nothing on it.
    const env = { WAYLAND_DISPLAY: undefined, DBUS_SYSTEM_BUS_ADDRESS: this.env.DBUS_SESSION_BUS_ADDRESS };
    const said = this.spawn('gnome-shell', flags, env);
    await until('GNOME Shell', () => said().includes('GNOME Shell started'));
    // This service passes notifications on to the shell. Its command differs between versions.
    const service = readFileSync('/usr/share/dbus-1/services/org.gnome.Shell.Notifications.service', 'utf8');
    const [program, ...args] = /^Exec=(.*)/m.exec(service)![1].split(' ');
    this.spawn(program, args);
    this.relay = this.children.at(-1);
    await this.inShell('Main.overview.hide()');
    await this.touch();
  }

  private async startSway() {
    const config = this.write('sway.conf', 'xwayland disable\noutput * resolution 1280x800\n');
    const env = { WAYLAND_DISPLAY: undefined, WLR_BACKENDS: 'headless', WLR_RENDERER: 'pixman' };
    this.spawn('sway', ['-c', config], { ...env, WLR_LIBINPUT_NO_DEVICES: '1' });
    await until('sway', () => this.run('swaymsg', '-t', 'get_version'));
    // A window has the focus only while the seat has a keyboard, which this one holds for ten minutes.
    this.spawn('wtype', ['-s', '600000']);
    this.keyboard = this.children.at(-1);
    const menu = this.write('menu', `#!/bin/sh\ngrep -F -m1 -f "$HOME/choice"\n`);
    const dunstrc = this.write('dunstrc', `[global]\ndmenu = ${menu}\n[urgency_normal]\ntimeout = 0\n`);
    this.spawn('dunst', ['-config', dunstrc]);
  }
}
