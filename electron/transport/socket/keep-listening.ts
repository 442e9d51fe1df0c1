import { existsSync } from 'node:fs';
import { messageOf } from '../../../shared/errors';
import type { Log } from '../../../shared/log';
import { socketPath } from '../../platform/files/socket-path';
import { watchStateFile } from '../../platform/files/state-watch';
import { watchFiles } from '../../platform/files/watch';

type Close = () => void;

/**
 * Has `listen` claim the socket of the process `name`, and again when a cleaner of /tmp removes the socket,
 * or when the state directory's path comes to lead elsewhere. Returns the way to stop.
 */
export async function keepListening(
  home: string,
  name: string,
  listen: () => Promise<Close>,
  log: Log,
): Promise<Close> {
  let close: Close | undefined = await listen();
  let address = socketPath(home, name);
  let isStopped = false;
  let turn = Promise.resolve();
  // A named pipe is no file, and cannot be removed.
  const isPipe = process.platform === 'win32';
  const watchSocket = (): Close => watchFiles(isPipe ? [] : [address], check, 0);

  const listenAgain = async (): Promise<void> => {
    const wanted = socketPath(home, name);
    if (isStopped || (close && wanted === address && (isPipe || existsSync(address)))) return;
    // Closing removes the socket's file, so it has to come first.
    close = void close?.();
    address = wanted;
    unwatchSocket();
    unwatchSocket = watchSocket();
    close = await listen();
    // A pipe has a new name by now.
    if (isPipe) address = socketPath(home, name);
    if (isStopped) close();
    log.warn(`The socket was removed or has moved, and is now at ${address}`);
  };
  function check(): void {
    turn = turn.then(listenAgain).catch((error) => log.error(`No socket could be made: ${messageOf(error)}`));
  }

  let unwatchSocket = watchSocket();
  const unwatchHome = watchStateFile(home, check);
  return () => {
    isStopped = true;
    unwatchSocket();
    unwatchHome();
    close?.();
  };
}
