// On Windows any user may list the pipes that are open, and take any name that is free. So each listener has a
// random name, which it keeps in a file of the state directory that Windows removes however the listener ends.
import { closeSync, constants, openSync, readFileSync, writeSync } from 'node:fs';
import path from 'node:path';
import { systemCode } from '../../../shared/errors';
import { COMMAND_NAME } from '../../../shared/identity';
import { isBusy, retryWhileBusy } from './busy';
import { ensurePrivateDirectory } from './private';

/** libuv's UV_FS_O_TEMPORARY and UV_FS_O_EXLOCK, which Node passes on but has no names for. */
const DELETE_ON_CLOSE = 0x40;
const UNSHARED = 0x1000_0000;

const secretFile = (home: string, name: string): string => path.join(home, 'pipes', name);
const addressOf = (name: string, secret: string): string => `\\\\.\\pipe\\${COMMAND_NAME}-${name}-${secret}`;

/** Where the process `name` listens, or while there is none, where nobody does. */
export function pipeName(home: string, name: string): string {
  const secret = unlessGoneOrBusy(() => readFileSync(secretFile(home, name), 'utf8'));
  return addressOf(name, secret || crypto.randomUUID());
}

/** A new name for the process `name`, which clients find until it is released. Undefined while another holds one. */
export function holdPipeName(home: string, name: string): { address: string; release(): void } | undefined {
  const file = secretFile(home, name);
  ensurePrivateDirectory(path.dirname(file));
  // A power cut leaves the file. It opens unshared only if nobody holds it.
  unlessGoneOrBusy(() => closeSync(openSync(file, constants.O_RDONLY | UNSHARED | DELETE_ON_CLOSE)));
  const { O_WRONLY, O_CREAT, O_EXCL } = constants;
  let descriptor: number | undefined;
  try {
    descriptor = retryWhileBusy(() => openSync(file, O_WRONLY | O_CREAT | O_EXCL | DELETE_ON_CLOSE));
  } catch (error) {
    if (systemCode(error) === 'EEXIST') return undefined;
    throw error;
  }
  const release = (): void => {
    if (descriptor !== undefined) closeSync(descriptor);
    descriptor = undefined;
  };
  const secret = crypto.randomUUID();
  try {
    writeSync(descriptor, secret);
  } catch (error) {
    release();
    throw error;
  }
  return { address: addressOf(name, secret), release };
}

function unlessGoneOrBusy<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (systemCode(error) === 'ENOENT' || isBusy(error)) return undefined;
    throw error;
  }
}
