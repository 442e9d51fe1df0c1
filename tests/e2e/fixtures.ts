import { test as base, expect } from '@playwright/test';
import { Desktop } from '../support/desktop';
import { launchApp, type LaunchedApp } from '../support/launch';
import { without } from '../support/needs.mjs';
import { RecordedDesktop } from '../support/recorded-desktop';
import { Sandbox } from '../support/sandbox';
import { ToastRecorder } from '../support/toast-recorder';

/** No program can read or press a toast of Windows or macOS. TEST_TOASTS=recorded runs the tests on Linux as there. */
const isRecorded = process.platform !== 'linux' || process.env.TEST_TOASTS === 'recorded';

interface Fixtures {
  /** `test.use({ hasTray: false })` gives a desktop without one. */
  hasTray: boolean;
  screen: Desktop | undefined;
  /** On every system it has the members of RecordedDesktop. A test that uses any other is skipped there. */
  desktop: Desktop;
  /** For a test of the Linux backends themselves. */
  linuxDesktop: Desktop;
  /** The recorder, whether or not the app has been told of it. */
  listener: ToastRecorder;
  /** Undefined where no test can read the tray, so that the rest of a test still runs there. */
  tray: Desktop['tray'] | undefined;
  box: Sandbox;
  /** A test that asks for it gets the app's toasts here and not on the desktop. It can type a reply. */
  recorder: ToastRecorder;
  /** For a test that drives the window. Any page error fails the test. Others use `box.start()`. */
  launch: () => Promise<LaunchedApp>;
}

export const test = base.extend<Fixtures>({
  hasTray: [true, { option: true }],

  async screen({ hasTray }, use) {
    const screen = process.platform === 'linux' ? await Desktop.start({ tray: hasTray }) : undefined;
    await use(screen);
    await screen?.stop();
  },

  async desktop({ screen, listener, box }, use, info) {
    if (!isRecorded) return use(screen!);
    const recorded = new RecordedDesktop(listener, box);
    // `await` looks for a member named then.
    const get = (target: object, name: string) =>
      name in target || name === 'then'
        ? Reflect.get(target, name)
        : info.skip(...without('linux-desktop', true));
    await use(new Proxy(recorded, { get }) as Desktop);
    await recorded.stop();
  },

  tray: ({ screen }, use) => use(isRecorded ? undefined : screen!.tray),

  async linuxDesktop({ screen }, use, info) {
    info.skip(...without('linux-desktop', isRecorded));
    await use(screen!);
  },

  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  async listener({}, use) {
    const recorder = await ToastRecorder.start();
    await use(recorder);
    await recorder.stop();
  },

  async box({ screen, listener }, use) {
    const box = new Sandbox({ ...screen?.env, ...(isRecorded && listener.env) });
    await use(box);
    await box.dispose();
  },

  async recorder({ box, listener }, use) {
    Object.assign(box.env, listener.env);
    await use(listener);
  },

  async launch({ box }, use) {
    const apps: LaunchedApp[] = [];
    await use(async () => apps[apps.push(await launchApp(box)) - 1]);
    for (const { electron } of apps) await electron.close().catch(() => {});
    expect(apps.flatMap(({ errors }) => errors)).toEqual([]);
  },
});

export { expect };
