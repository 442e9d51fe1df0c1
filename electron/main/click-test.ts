import { once } from 'node:events';
import type { Reply } from '../../shared/api';
import { APP_NAME } from '../../shared/identity';
import type { NativeToast } from './toasts/backend';
import type { ToastSink } from './toasts/sink';
import type { MainWindow } from './window/main-window';
import { isInFront } from './window/raise';

/** Raising a window on Wayland can take several attempts. */
const FRONT_MS = 6_000;

const TOAST: NativeToast = {
  key: 'click-test',
  title: 'Click this notification',
  body: `The window of ${APP_NAME} should then come to the front.`,
  urgent: false,
  silent: false,
  correction: false,
  buttons: [],
};

/** Only watches: the click takes the way of any other, and opens the window as one with an unknown key does. */
export async function testClick(
  toasts: ToastSink,
  window: MainWindow,
  signal: AbortSignal,
): Promise<Reply<'testClick'>> {
  const clicked = once(toasts.presses, TOAST.key, { signal }).then(
    () => true,
    () => false,
  );
  const refused = new Promise<string | undefined>((resolve) =>
    toasts.show(TOAST, ({ state, advice }) => void (state !== 'working' && resolve(advice))),
  );
  const outcome = await Promise.race([clicked, refused]);
  toasts.withdraw(TOAST.key);
  if (typeof outcome !== 'boolean') return { result: 'refused', advice: outcome };
  if (!outcome) return { result: 'unclicked' };
  return { result: window.current && (await isInFront(window.current, FRONT_MS)) ? 'in-front' : 'behind' };
}
