import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { connect, createServer, type Server } from 'node:net';
import { AppError, systemCode } from '../../../shared/errors';
import { holdPipeName } from './pipe-name';
import { socketPath } from './socket-path';

type Close = () => void;

export function isListening(address: string): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = connect(address, () => {
      socket.destroy();
      resolve(true);
    });
    // Any other failure is of a listener that is there but busy.
    socket.on('error', (error) => resolve(!['ENOENT', 'ECONNREFUSED'].includes(systemCode(error) ?? '')));
  });
}

async function tryListen(server: Server, address: string): Promise<boolean> {
  try {
    await once(server.listen(address), 'listening');
    return true;
  } catch (error) {
    if (systemCode(error) === 'EADDRINUSE') return false;
    throw error;
  }
}

/** Listens as the process `name` unless a live process does. A socket that a killed one left is replaced. */
export async function claimSocket(server: Server, home: string, name: string): Promise<Close | undefined> {
  if (process.platform === 'win32') return claimPipe(server, home, name);
  const address = socketPath(home, name);
  const close = (): void => void server.close();
  if (await tryListen(server, address)) return close;
  if (await isListening(address)) return undefined;
  rmSync(address, { force: true });
  return (await tryListen(server, address)) ? close : undefined;
}

/** As `claimSocket`, for the holder of a lock that entitles it to the name. */
export async function takeOverSocket(server: Server, home: string, name: string): Promise<Close> {
  if (process.platform !== 'win32') rmSync(socketPath(home, name), { force: true });
  const close = await claimSocket(server, home, name);
  if (!close) throw new AppError('CONFLICT', `another process listens as "${name}" for ${home}`);
  return close;
}

/** A lock that the system frees however its holder ends. Returns the way to free it sooner. */
export function takeLock(home: string, name: string): Promise<Close | undefined> {
  return claimSocket(createServer((socket) => socket.destroy()).unref(), home, name);
}

async function claimPipe(server: Server, home: string, name: string): Promise<Close | undefined> {
  const held = holdPipeName(home, name);
  if (!held) return undefined;
  try {
    await once(server.listen(held.address), 'listening');
  } catch (error) {
    held.release();
    throw error;
  }
  return () => {
    // Clients must forget the name before it is free for others.
    held.release();
    server.close();
  };
}
