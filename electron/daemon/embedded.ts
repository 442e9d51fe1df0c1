// The embedded daemon: a utility process of the app, for all its workspaces.
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../../shared/errors';
import { DAEMON_QUIT, DAEMON_READY } from '../../shared/protocol/extension';
import { statePaths } from '../platform/files/paths';
import { loginEnvironment } from '../platform/process/login-environment';
import { userEnvironment } from '../platform/process/user-environment';
import { keepYoungGenerationSmall } from '../platform/young-generation';
import { readSettings } from '../settings/file';
import { claimSocket } from '../platform/files/claim';
import { keepListening } from '../transport/socket/keep-listening';
import { Daemon } from './daemon';
import { stderrLog } from './stderr-log';
import { attachSurface, createHttpServer } from './surface';

// It only has to bridge a crash of the app, and is read at every start.
const JOURNAL_LIMITS = { entries: 1_000, bytes: 8 * 1024 * 1024 };
const PREDECESSOR = { waitMs: 100, tries: 80 };

const log = stderrLog();

async function main(): Promise<void> {
  // The first task needs it, and the user's shell can start up while we do.
  void loginEnvironment(userEnvironment());
  const paths = statePaths();
  const server = createHttpServer();
  const listen = async (): Promise<() => void> => {
    // The daemon of an app that was just killed may still be ending its jobs.
    for (let tries = 0; tries < PREDECESSOR.tries; tries++) {
      const close = await claimSocket(server, paths.home, 'daemon');
      if (close) return close;
      await sleep(PREDECESSOR.waitMs);
    }
    throw new Error(`another daemon is running for ${paths.home}`);
  };
  const stopListening = await keepListening(paths.home, 'daemon', listen, log);
  const daemon = new Daemon({
    directory: path.join(paths.home, 'daemon'),
    journalLimits: JOURNAL_LIMITS,
    jobsDirectory: paths.jobs,
    runsDirectory: paths.jobs,
    settings: () => readSettings(paths.settings),
    takesCaller: true,
    log,
  });
  daemon.recover();
  attachSurface(server, daemon);

  let quitting: Promise<void> | undefined;
  const quit = (): void => {
    quitting ??= daemon.close().then(() => {
      stopListening();
      process.exit(0);
    }, fail);
  };
  process.on('SIGTERM', quit);
  process.parentPort.on('message', ({ data }) => data === DAEMON_QUIT && quit());
  process.parentPort.postMessage(DAEMON_READY);
  keepYoungGenerationSmall();
}

function fail(error: unknown): never {
  log.error(`The daemon failed: ${messageOf(error)}`);
  process.exit(1);
}

main().catch(fail);
