import { enableCompileCache } from 'node:module';
import { setTimeout as delay } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { app, dialog } from 'electron';
import { messageOf } from '../../shared/errors';
import { APP_NAME } from '../../shared/identity';
import { statePaths, type StatePaths } from '../platform/files/paths';
import { ensurePrivateDirectory } from '../platform/files/private';
// This notes the environment as it loads, which has to be before Electron is ready and has changed it.
import '../platform/process/user-environment';
import { takeTokens } from '../platform/tokens';
import { keepYoungGenerationSmall } from '../platform/young-generation';
import { HIDDEN, STATE_SWITCH } from '../setup/desktop/app-command';
import { claimIdentity } from './identity';
import { TrayIcon } from './tray/icon';

/** A Linux panel takes the icon in a few exchanges with this thread, which loading the app would hold up. */
const PANEL_MS = 20;

/** Windows adds the second when it starts us for a click on a toast, which says itself where to go. */
const wantsNoWindow = (argv: string[]): boolean => argv.includes(HIDDEN) || argv.includes('-Embedding');

async function start(paths: StatePaths): Promise<{ showWindow(): void }> {
  await app.whenReady();
  const tray = new TrayIcon();
  if (process.platform === 'linux') await delay(PANEL_MS);
  enableCompileCache(paths.compiled);
  return (await import('./app')).runApp(paths, tray);
}

async function main(): Promise<void> {
  takeTokens();
  if (app.commandLine.hasSwitch(STATE_SWITCH))
    process.env.AIDE_NOTIFY_HOME = app.commandLine.getSwitchValue(STATE_SWITCH);
  const paths = statePaths();
  // The lock lives in userData, so each state directory is an app of its own.
  app.setPath('userData', ensurePrivateDirectory(paths.chromium));
  const hidden = wantsNoWindow(process.argv);
  if (!app.requestSingleInstanceLock()) return app.exit(0);

  claimIdentity();
  // Where Linux has no working GL (a VM, a remote desktop), the window otherwise stays blank.
  if (process.platform === 'linux') app.disableHardwareAcceleration();
  // Once idle, V8 would collect twice. The second time frees 1 MB, for a third of an idle minute's CPU.
  setFlagsFromString('--memory-reducer-gc-count=1');
  // The app lives on in the tray.
  app.on('window-all-closed', () => {});
  const running = start(paths);
  const show = (): void => void running.then((started) => started.showWindow());
  app.on('second-instance', (_, argv) => wantsNoWindow(argv) || show());
  await running;
  keepYoungGenerationSmall();
  app.on('activate', show);
  if (!hidden) show();
}

main().catch((error: unknown) => {
  // `aide-notify start` shows this line.
  process.stderr.write(`${APP_NAME} could not start: ${messageOf(error)}\n`);
  if (!process.argv.includes(HIDDEN)) dialog.showErrorBox(`${APP_NAME} could not start`, messageOf(error));
  app.exit(1);
});
