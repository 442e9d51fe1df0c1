import { existsSync } from 'node:fs';
import path from 'node:path';
import { messageOf } from '../../shared/errors';
import { isActive } from '../../shared/job';
import type { Log } from '../../shared/log';
import { arrivalOf } from '../core/state';
import { HookService } from '../hooks/service';
import { watchRuns } from '../jobs/lost-runs';
import { statePaths } from '../platform/files/paths';
import { watchStateFile } from '../platform/files/state-watch';
import { openSettings } from '../settings/standalone';
import type { SettingsStore } from '../settings/store';
import { shellRecordReader } from '../shells/record';
import { syncShellSettings } from '../shells/shell-settings';
import type { SpoolOptions } from '../transport/spool/read';
import { Daemon, type DaemonOptions } from './daemon';
import { forwardToNtfy } from './forwarding';
import { keepLogsPruned } from './retention';

const JOURNAL_LIMITS = { entries: 50_000, bytes: 64 * 1024 * 1024 };

interface StandaloneOptions extends Pick<DaemonOptions, 'directory' | 'isPresent' | 'takesCaller'> {
  /** A real path. Without one, it serves every folder. */
  workspace?: string;
  ntfyToken: string | undefined;
  log: Log;
  /** The state directory was removed or replaced, and the journal is in it again. */
  onRestored: () => void;
}

interface Standalone {
  daemon: Daemon;
  settings: SettingsStore;
  /** For the caller to read, while the spool is its own. */
  spool: SpoolOptions;
  close: () => Promise<void>;
}

/** A daemon that has no app beside it, and so keeps its own settings, hooks, logs and phone. */
export function startStandalone({
  workspace,
  ntfyToken,
  onRestored,
  ...options
}: StandaloneOptions): Standalone {
  const { directory, log } = options;
  const paths = statePaths();
  const jobsDirectory = path.join(directory, 'jobs');
  const settings = openSettings(paths.settings);
  const warnOf = (problems: string[]): void => problems.forEach((problem) => log.warn(problem));
  warnOf(settings.problems);

  const hooks = new HookService({
    home: paths.home,
    workspace,
    jobsDirectory,
    log,
    emit: (event) => daemon.publish([event]),
  });
  const daemon = new Daemon({
    ...options,
    journalLimits: JOURNAL_LIMITS,
    jobsDirectory,
    runsDirectory: paths.jobs,
    settings: () => settings.current,
    served: workspace === undefined ? undefined : { workspace, hooks },
  });
  daemon.on('recorded', (recorded) => hooks.handle(recorded.event, arrivalOf(recorded) !== undefined));
  settings.onChange(() => {
    syncShellSettings(paths.home, settings.current);
    daemon.service.applySettings();
  });
  const stopForwarding = forwardToNtfy(daemon, { directory, settings, token: ntfyToken });
  daemon.recover();
  const stopPruning = keepLogsPruned(daemon, {
    // Where an app has run, the logs of `run` are the app's to remove.
    directories: () => (existsSync(paths.inbox) ? [jobsDirectory] : [jobsDirectory, paths.jobs]),
    settings,
  });
  const stopWatching = settings.watch(warnOf);
  const runs = watchRuns({
    jobsRoot: paths.jobs,
    activeJobs: () => daemon.history.jobs().filter(isActive),
    submit: (events) => daemon.publish(events),
    log,
  });
  daemon.on('recorded', ({ event }) => runs.hear(event));
  const restore = (): void => {
    try {
      if (!daemon.history.journal.restore()) return;
      log.warn(`The state directory was removed or replaced. The history is in ${directory} again`);
      syncShellSettings(paths.home, settings.current);
      onRestored();
    } catch (error) {
      log.error(`The state directory is gone, and cannot be made again: ${messageOf(error)}`);
    }
  };
  const watches = [paths.home, directory].map((folder) => watchStateFile(folder, restore));

  return {
    daemon,
    settings,
    spool: {
      directory: paths.spool,
      log,
      readers: { command: shellRecordReader(() => settings.current) },
      commit(events) {
        daemon.publish(events);
        daemon.history.journal.flush();
      },
    },
    async close() {
      for (const unwatch of watches) unwatch();
      runs.stop();
      stopWatching();
      stopPruning();
      stopForwarding();
      await daemon.close(() => hooks.stop());
    },
  };
}
