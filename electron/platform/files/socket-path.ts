import {
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readlinkSync,
  realpathSync,
  rmdirSync,
  rmSync,
  symlinkSync,
} from 'node:fs';
import path from 'node:path';
import { systemCode } from '../../../shared/errors';
import { COMMAND_NAME } from '../../../shared/identity';
import { pipeName } from './pipe-name';
import { ensurePrivateDirectory } from './private';
import { shortHash } from './short-hash';

// The shortest sun_path of the three systems is 104 bytes; a longer name is silently cut.
const MAX_SOCKET_BYTES = 100;

/**
 * Where the process `name` of this state directory listens. It does not depend on the environment,
 * since an agent's hook or a cron job may get none of ours. On Windows each listener has a new one, so ask for
 * each connection, and listen through `claim.ts`.
 */
export function socketPath(home: string, name: string): string {
  if (process.platform === 'win32') return pipeName(home, name);
  const realHome = realpathSync.native(ensurePrivateDirectory(home));
  const hashed = `${shortHash(realHome)}-${name}`;
  const directory = socketDirectory(home, `/tmp/${COMMAND_NAME}-${process.getuid?.()}`);
  return path.join(directory, hashed).slice(0, MAX_SOCKET_BYTES);
}

/**
 * The `usual` folder, unless another user has taken its name. Then it is one with a random name, which a link in
 * the state directory names. That one counts for as long as it exists, so that clients find whoever listens in it.
 */
export function socketDirectory(home: string, usual: string): string {
  const link = path.join(home, 'sockets');
  const linked = lstatSync(link, { throwIfNoEntry: false }) && readlinkSync(link);
  if (linked && isPrivateFolder(linked)) return linked;
  if (!lstatSync(usual, { throwIfNoEntry: false })) unlessTaken(() => mkdirSync(usual, { mode: 0o700 }));
  if (isPrivateFolder(usual)) return usual;

  const fresh = mkdtempSync(`${usual}-`);
  if (linked) rmSync(link, { force: true });
  if (!unlessTaken(() => symlinkSync(fresh, link))) rmdirSync(fresh);
  return readlinkSync(link);
}

function isPrivateFolder(folder: string): boolean {
  const found = lstatSync(folder, { throwIfNoEntry: false });
  return found?.isDirectory() === true && found.uid === process.getuid?.() && (found.mode & 0o077) === 0;
}

/** False if another process has made it first. */
function unlessTaken(make: () => void): boolean {
  try {
    make();
    return true;
  } catch (error) {
    if (systemCode(error) === 'EEXIST') return false;
    throw error;
  }
}
