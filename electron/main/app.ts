// The one place that joins the service to Electron.
import { app } from 'electron';
import type { Api } from '../../shared/api';
import { messageOf } from '../../shared/errors';
import type { Toast } from '../core/attention/toast';
import type { StatePaths } from '../platform/files/paths';
import { ensurePrivateDirectory } from '../platform/files/private';
import type { Sinks } from '../service/announcer';
import { createAppService } from '../service/app-service';
import { answerWith, askAsUser } from '../service/calls';
import { ToastControls } from '../service/toast-controls';
import { keepListening } from '../transport/socket/keep-listening';
import { listenForCalls } from '../transport/socket/server';
import { electronDesktop } from './electron-desktop';
import { appHandlers } from './handlers';
import { openLog } from './log';
import { Navigator } from './navigator';
import { onQuit } from './quit';
import { openSecrets } from './secrets';
import { openAppSettings, settingsNotice } from './settings';
import { startSystem } from './system';
import { openToasts } from './toasts';
import { nativeToast } from './toasts/content';
import { trayActions } from './tray/actions';
import type { TrayIcon } from './tray/icon';
import { runTray } from './tray/tray';
import { joinDesktop } from './window/desktop';
import { answerWindow } from './window/ipc';
import { MainWindow } from './window/main-window';

export async function runApp(paths: StatePaths, tray: TrayIcon): Promise<{ showWindow(): void }> {
  const log = openLog(ensurePrivateDirectory(paths.logs));
  const logFailure = (error: unknown): void =>
    log.error(error instanceof Error ? (error.stack ?? error.message) : messageOf(error));
  // Electron would otherwise stop everything behind a dialog.
  process.on('uncaughtException', logFailure).on('unhandledRejection', logFailure);

  const secrets = await openSecrets({ paths, log });

  const { settings, notices } = openAppSettings(paths.settings);
  const window = new MainWindow(paths.home, log, {
    onClosed: () => void ask('followOutput', { jobId: null }),
  });
  const toasts = openToasts(
    settings,
    (key, action, reply) => void (controls.press(action, reply) || navigator.onToast(key, action)),
    () => context.push({ kind: 'changed', topic: 'status' }),
  );
  const showToast = (wanted: Toast, report: Parameters<Sinks['showToast']>[1] = () => {}): void => {
    const { toast, ...buttonsAndField } = controls.add(wanted);
    toasts.show(nativeToast(toast, settings.current, buttonsAndField), report);
  };
  const withdrawToast = (key: string): void => {
    controls.noteWithdrawn(key);
    toasts.withdraw(key);
  };

  const desktop = electronDesktop(paths, log, window, secrets);
  const core = createAppService({
    paths,
    log,
    settings,
    desktop,
    toasts: { showToast, withdrawToast },
    ownsState: lockStateAgain,
  });
  const { context, inbox, workspaces, announcer } = core;
  const controls: ToastControls = new ToastControls({
    service: context.service,
    show: showToast,
    restoreWaiting: () => announcer.step({ redraw: 'show' }),
  });
  const navigator: Navigator = new Navigator({ ...core, window, controls, log });
  const system = startSystem(context, toasts, window);
  const api: Api = {
    ...core.handlers,
    ...appHandlers({ inbox, settings, toasts, window, navigator, workspaces }),
    ...system.handlers,
  };
  const answer = answerWith(api, log);
  const ask = askAsUser(answer);

  context.events.on('push', (push) => window.push(push));
  answerWindow(window, answer);
  joinDesktop(context, () => void navigator.goToNewest());
  for (const notice of notices) core.say(notice);
  const stops = [
    runTray(tray, context, { inbox, workspaces, actions: trayActions(ask, window, context) }),
    settings.watch((problems) => core.say(settingsNotice(problems))),
  ];
  await core.start();
  stops.push(await keepListening(paths.home, 'app', () => listenForCalls(paths.home, answer), log));

  onQuit(log, async () => {
    window.current?.close();
    await Promise.all([core.stopFeatures(), system.stop?.()]);
    for (const stop of stops) stop();
    core.close();
    await Promise.all([toasts.close(), secrets.saved()]);
  });
  return { showWindow: () => window.show() };
}

/** The single-instance lock is a file in the state directory, and went with the old one. */
function lockStateAgain(): boolean {
  app.releaseSingleInstanceLock();
  ensurePrivateDirectory(app.getPath('userData'));
  // A quit would remove the socket, which may be the other app's by now.
  if (!app.requestSingleInstanceLock()) app.exit(0);
  return app.hasSingleInstanceLock();
}
