import { createHash } from 'node:crypto';
import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { AppError, messageOf, systemCode } from '../../shared/errors';
import type { Log } from '../../shared/log';
import { markServed } from '../hooks/served';
import { takeLock } from '../platform/files/claim';
import { statePaths } from '../platform/files/paths';

import { startAgentClients } from '../service/agent-clients';

import { keepListening } from '../transport/socket/keep-listening';
import { isToken } from './guard';
import { takeOverSpool } from './handover';
import { startStandalone } from './standalone';
import { attachSurface, createHttpServer } from './surface';

const LOOPBACK = '127.0.0.1';

export interface ServeOptions {
  /** A real path. */
  workspace: string;
  port: number;
  token: string | undefined;
  ntfyToken: string | undefined;
  log: Log;
  /** The state directory was removed or replaced, and the journal is in it again. */
  onRestored: () => void;
}

export interface Serving {
  url: string;
  close(): Promise<void>;
}

/** The daemon alone, for one workspace. Each workspace has its own folder, apart from the app's jobs. */
export async function serve({
  workspace,
  port,
  token,
  ntfyToken,
  log,
  onRestored,
}: ServeOptions): Promise<Serving> {
  const paths = statePaths();
  const name = createHash('sha256').update(workspace).digest('hex').slice(0, 16);
  const directory = path.join(paths.home, 'serve', name);

  const lock = async (): Promise<() => void> => {
    const release = await takeLock(paths.home, `serve-${name}`);
    if (release) return release;
    throw new AppError('CONFLICT', `another "serve" is already running for ${workspace}`);
  };
  const unlock = await keepListening(paths.home, `serve-${name}`, lock, log);
  const server = await listen(port);

  const { daemon, spool, close } = startStandalone({
    directory,
    workspace,
    ntfyToken,
    log,
    onRestored() {
      // A watch follows a folder that has been moved away.
      releaseSpool();
      releaseSpool = readSpool();
      markServed(paths.home, workspace);
      onRestored();
    },
  });
  const unmark = markServed(paths.home, workspace);
  const readSpool = (): (() => void) =>
    takeOverSpool(paths.home, spool, () => startAgentClients(daemon.service, paths.home, log));
  let releaseSpool = readSpool();
  attachSurface(server, daemon, token === undefined ? undefined : isToken(token));

  return {
    url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}`,
    async close() {
      releaseSpool();
      await close();
      unmark();
      server.close().closeAllConnections();
      unlock();
    },
  };
}

async function listen(port: number): Promise<Server> {
  const server = createHttpServer();
  try {
    await once(server.listen(port, LOOPBACK), 'listening');
    return server;
  } catch (error) {
    const cause = systemCode(error) === 'EADDRINUSE' ? 'is in use' : `cannot be used (${messageOf(error)})`;
    throw new AppError(
      'UNAVAILABLE',
      `port ${port} ${cause}; choose another with --port, or a free one with --port 0`,
    );
  }
}
