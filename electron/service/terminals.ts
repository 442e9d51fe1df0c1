import which from 'which';
import type { TerminalHandlers } from '../../shared/api/terminals';
import { AppError, messageOf } from '../../shared/errors';
import type { Notification } from '../../shared/notification';
import type { Origin } from '../../shared/origin';
import { withLoginPath } from '../platform/process/login-path';
import { syncShellSettings } from '../shells/shell-settings';
import type { Found } from '../terminals/terminal';
import { thisHost } from '../terminals/host';
import { watchRuns } from '../jobs/lost-runs';
import type { AppContext, Feature } from './context';
import type { Workspaces } from './workspaces/contract';

type Place = Pick<Notification, 'origin' | 'thread'>;

export interface Terminals {
  /** False when it cannot be known, or not in time. */
  isInFront(origin: Origin): Promise<boolean>;
  /** Raises the terminal of a notification or a session. False if it cannot be reached. */
  goTo(place: Place): Promise<boolean>;
}

/** A toast waits for this answer. */
const FRONT_TIMEOUT_MS = 1_500;

export function startTerminals(
  { paths, settings, inbox, events, submit, log }: AppContext,
  showFarPane: Workspaces['showFarPane'],
): Feature<TerminalHandlers> & Terminals {
  // Asking the login shell for its PATH can take longer than a toast will wait.
  const host = thisHost(async (program) => {
    return (await which(program, { nothrow: true })) ? process.env : withLoginPath(process.env);
  });

  const ask = async (origin: Origin, question: keyof Found): Promise<boolean> => {
    try {
      const { findTerminal } = await import('../terminals/find');
      return await (await findTerminal(origin, host))[question]();
    } catch (error) {
      log.warn(`A terminal could not be reached: ${messageOf(error)}`);
      return false;
    }
  };

  /** A service that is too old to select a pane still leaves the way to its login. */
  const shownIn = async (origin: Origin): Promise<Origin> =>
    (await showFarPane(origin).catch((error) =>
      log.warn(`A far pane was not selected: ${messageOf(error)}`),
    )) ?? origin;

  const goTo = async ({ origin, thread }: Place): Promise<boolean> => {
    const raised = origin !== undefined && (await ask(await shownIn(origin), 'raise'));
    if (raised && thread) events.emit('visited', thread);
    return raised;
  };
  const tellShells = (): void => {
    try {
      syncShellSettings(paths.home, settings.current);
    } catch (error) {
      log.warn(`Open shells were not told of the settings: ${messageOf(error)}`);
    }
  };
  tellShells();
  const stopTellingShells = settings.onChange(tellShells);

  const runs = watchRuns({ jobsRoot: paths.jobs, activeJobs: () => inbox.activeJobs(), submit, log });
  events.on('event', runs.hear);

  return {
    handlers: {
      async goToTerminal(target) {
        const place = 'id' in target ? inbox.get(target.id) : inbox.session(target.thread);
        if (!place) throw new AppError('NOT_FOUND', 'that notification or session is no longer known');
        return { raised: await goTo(place) };
      },
    },
    isInFront: (origin) =>
      new Promise((resolve) => {
        const timer = setTimeout(resolve, FRONT_TIMEOUT_MS, false);
        void ask(origin, 'isInFront')
          .then(resolve)
          .finally(() => clearTimeout(timer));
      }),
    goTo,
    stop() {
      runs.stop();
      stopTellingShells();
    },
  };
}
