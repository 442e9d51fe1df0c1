import type { Toast } from '../../electron/core/attention/toast';
import { execute } from '../../electron/hooks/execute';
import { statePaths } from '../../electron/platform/files/paths';
import { createAppService } from '../../electron/service/app-service';
import { answerWith } from '../../electron/service/calls';
import type { Desktop } from '../../electron/service/desktop';
import { ToastControls, type Controlled } from '../../electron/service/toast-controls';
import { openSettings } from '../../electron/settings/standalone';
import { listenForCalls } from '../../electron/transport/socket/server';

/** The app's service in this process, on its real pipe, with a list in place of Electron's toasts. */
export async function startHeadlessApp(home: string) {
  const paths = statePaths(home);
  const settings = openSettings(paths.settings);
  const log = { debug() {}, info() {}, warn: console.warn, error: console.error };
  const toasts: Controlled[] = [];
  const showToast = (toast: Toast) => void toasts.push(controls.add(toast));
  const desktop: Partial<Desktop> = {
    secrets: { get: () => undefined, set() {} },
    hooksProcess: { execute: (run) => execute(run), async stop() {} },
    hasWindow: () => false,
    isFocused: () => false,
    idleMs: () => 0,
    on() {},
  };
  const sinks = { showToast, withdrawToast() {} };
  const core = createAppService({ paths, log, settings, desktop: desktop as Desktop, toasts: sinks });
  const controls: ToastControls = new ToastControls({
    service: core.context.service,
    show: showToast,
    restoreWaiting() {},
  });
  await core.start();
  const stopListening = await listenForCalls(home, answerWith(core.handlers as never, log));
  return {
    toasts,
    replies: core.context.service.replies,
    press: (action: string, typed?: string) => controls.press(action, typed),
    async stop() {
      stopListening();
      await core.stopFeatures();
      core.close();
    },
  };
}
