import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import path from 'node:path';
import { digestOf } from '../../links/token';
import { ensurePrivateDirectory } from '../../platform/files/private';

/** The name of the daemon's private socket. */
export const MACHINE_SOCKET = 'machine';

/** Hosts that share a home folder each have a journal of their own. */
export function machineDirectory(home: string): string {
  return path.join(home, 'machine', encodeURIComponent(hostname()));
}

const grantFile = (home: string, digest: string): string =>
  path.join(machineDirectory(home), 'clients', digest);

/** Lets the holder of a token in, for as long as this process lives. Only the token's digest is ever on this machine's disk. */
export function grant(home: string, digest: string): void {
  const file = grantFile(home, digest);
  ensurePrivateDirectory(path.dirname(file));
  writeFileSync(file, '');
  process.on('exit', () => rmSync(file, { force: true }));
}

export function isGranted(home: string, token: string): boolean {
  return existsSync(grantFile(home, digestOf(token)));
}
