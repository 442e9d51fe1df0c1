// The daemon of a machine that `connect` has joined. It outlives each link, and keeps what happens until the app comes for it.
import { readdirSync, rmSync, statSync } from 'node:fs';
import path from 'node:path';
import { messageOf } from '../../../shared/errors';
import { isActive } from '../../../shared/job';
import type { Log } from '../../../shared/log';
import { HOLDERS_CHANNEL } from '../../../shared/protocol/machine';
import { takeLock, takeOverSocket } from '../../platform/files/claim';
import { stateDirectory } from '../../platform/files/paths';
import { startAgentClients } from '../../service/agent-clients';
import { Folders } from '../../service/workspaces/folders';
import { WorkspaceStore } from '../../service/workspaces/store';
import { TaskHistory } from '../../tasks/history';
import { keepListening } from '../../transport/socket/keep-listening';
import { SpoolReader } from '../../transport/spool/read';
import { passOnChange } from '../../transport/spool/watch';
import type { Daemon } from '../daemon';
import { ROUTES } from '../routes';
import { startStandalone } from '../standalone';
import { attachSurface, createHttpServer } from '../surface';
import { answerCalls } from './calls';
import { ControlSocket } from './control-socket';
import { isGranted, MACHINE_SOCKET, machineDirectory } from './places';
import { holdersOf, machineRoutes } from './routes';

/** A machine that could not be reached when it was disconnected does not run us for ever. */
const FORGOTTEN_MS = 7 * 86_400_000;
const SESSION_CHECK_MS = 15_000;

interface MachineOptions {
  /** The folder of our bundle. */
  dist: string;
  ntfyToken: string | undefined;
  log: Log;
  /** Asks the caller to close it. */
  quit: () => void;
  /** The state directory was removed or replaced, and the journal is in it again. */
  onRestored: () => void;
}

/** Resolves with the way to close it, or with nothing if another is running already. */
export async function startMachine({
  dist,
  ntfyToken,
  log,
  quit,
  onRestored,
}: MachineOptions): Promise<(() => Promise<void>) | undefined> {
  const home = stateDirectory();
  const unlock = await takeLock(home, `${MACHINE_SOCKET}-lock`);
  if (!unlock) return undefined;
  const directory = machineDirectory(home);
  rmSync(path.join(directory, 'clients'), { recursive: true, force: true });
  // With no app to answer, a request that would hide the agent's own prompt is not held.
  const isUnattached = (): boolean => !daemon.clients.listensTo(HOLDERS_CHANNEL);
  const { daemon, settings, spool, close } = startStandalone({
    directory,
    ntfyToken,
    log,
    isPresent: isUnattached,
    takesCaller: true,
    onRestored() {
      // A watch follows a folder that has been moved away.
      stopReading();
      stopReading = readSpool();
      // The apps' grants went with the folder. Each connects again, which makes a new one.
      void daemon.clients.close();
      onRestored();
    },
  });
  const isIdle = (): boolean =>
    isUnattached() && !daemon.history.jobs().some((job) => job.kind === 'task' && isActive(job));
  announceHolders(daemon);

  const taskHistory = new TaskHistory(directory);
  const folders = new Folders(new WorkspaceStore(directory, log), taskHistory, () => {});
  // A folder that `task run` brought is listed for a week. One whose tasks the app runs is wanted for good.
  daemon.on('recorded', ({ event }) => {
    if (event.kind === 'job.started' && ['window', 'tray'].includes(event.job.startedFrom))
      folders.add(event.job.workspace);
  });
  const control = new ControlSocket(home, answerCalls({ daemon, settings, folders, taskHistory, quit }));
  let stopAgentClients: (() => void) | undefined;
  const standInForApp = async (): Promise<boolean> => {
    const isOurs = await control.claim();
    if (isOurs) stopAgentClients ??= startAgentClients(daemon.service, home, log);
    else stopAgentClients = void stopAgentClients?.();
    return isOurs;
  };
  await standInForApp();
  // Whoever finds no control socket writes to the spool, so that is also when we learn that an app has gone.
  const readSpool = (): (() => void) => {
    const reader = new SpoolReader(spool);
    return passOnChange(spool, async () => (await standInForApp()) && reader.pass());
  };
  let stopReading = readSpool();

  const retire = (successor: string | undefined): boolean => {
    const leaves = successor === undefined || (successor !== dist && isIdle());
    if (leaves) setImmediate(quit);
    return leaves;
  };
  const routes = [...ROUTES, ...machineRoutes(folders, retire)];
  const listen = (): Promise<() => void> => {
    const server = createHttpServer();
    attachSurface(server, daemon, (token) => isGranted(home, token), routes);
    return takeOverSocket(server, home, MACHINE_SOCKET);
  };
  const stopListening = await keepListening(home, MACHINE_SOCKET, listen, log);
  const forgotten = setTimeout(() => (isIdle() ? quit() : forgotten.refresh()), FORGOTTEN_MS);
  daemon.clients.on('change', () => forgotten.refresh());
  // Nobody here asks for the sessions, which is when those of dead agents are ended.
  const reaper = setInterval(() => daemon.service.sessions.live(), SESSION_CHECK_MS);
  removeOldBundles(dist, log);

  return async () => {
    clearInterval(reaper);
    stopReading();
    control.release();
    folders.close();
    await close();
    stopAgentClients?.();
    stopListening();
    unlock();
  };
}

function announceHolders(daemon: Daemon): void {
  let announced = '';
  const announce = (): void => {
    const holders = holdersOf(daemon);
    if (JSON.stringify(holders) === announced) return;
    announced = JSON.stringify(holders);
    daemon.clients.send(HOLDERS_CHANNEL, holders);
  };
  // It goes ahead of the event, so that a request's first toast already has its buttons.
  daemon.service.prependListener('committed', announce).on('holders', announce);
}

/** The newest other one stays, since a command that was started from it may still load a part of it. */
function removeOldBundles(dist: string, log: Log): void {
  const parent = path.dirname(dist);
  if (path.basename(parent) !== 'bundles') return;
  try {
    const others = readdirSync(parent)
      .map((name) => path.join(parent, name))
      .filter((folder) => folder !== dist);
    const newestFirst = others.sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs);
    for (const folder of newestFirst.slice(1)) rmSync(folder, { recursive: true, force: true });
  } catch (error) {
    log.warn(`An older version was not removed: ${messageOf(error)}`);
  }
}
