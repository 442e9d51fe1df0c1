import { readdirSync, realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import { AppError } from '../../../shared/errors';

/** The one spelling of a folder. One that is gone keeps the spelling it was given. */
export function realFolder(folder: string): string {
  try {
    return realpathSync.native(folder);
  } catch {
    return path.resolve(folder);
  }
}

export function isFolder(folder: string): boolean {
  try {
    return statSync(folder).isDirectory();
  } catch {
    // Missing and unreadable get the same answer.
    return false;
  }
}

export function existingFolder(folder: string): string {
  const real = realFolder(folder);
  if (!isFolder(real)) throw new AppError('NOT_FOUND', `${real} is not a folder`);
  return real;
}

/** A folder that is missing or cannot be read has none. */
export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

/** Whether the path lies below the folder, by their spelling alone. */
export function contains(folder: string, file: string, paths = path): boolean {
  const relative = paths.relative(folder, file);
  return relative !== '' && relative.split(paths.sep)[0] !== '..' && !paths.isAbsolute(relative);
}
