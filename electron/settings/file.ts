import { isDeepStrictEqual } from 'node:util';
import { AppError, writtenByNewer } from '../../shared/errors';
import { SETTING_KEYS, type Settings } from '../../shared/settings';
import { editJsonc, parseJsonc, withRoot } from '../platform/files/jsonc';
import { readTextFile, readTextToEdit } from '../platform/files/text-file';
import { isRecord, parseSettings, pathIn, SETTINGS_VERSION, storedValue } from './parse';

export class NewerSettingsError extends AppError {}

/** The file's content. Throws, naming the place, if it is not a settings file that this version can read. */
export function readStored(file: string): Record<string, unknown> {
  const stored = parseJsonc(readTextFile(file) ?? '', file) ?? {};
  if (!isRecord(stored)) throw new AppError('BAD_REQUEST', `${file}:1:1: expected an object`);
  if (typeof stored.version === 'number' && stored.version > SETTINGS_VERSION) {
    throw new NewerSettingsError('CONFLICT', writtenByNewer(file, stored.version));
  }
  return stored;
}

/** The file's text, changed only where `next` differs from it, so that comments and layout stay. */
export function editedText(file: string, next: Record<string, unknown>): string {
  const stored = readStored(file);
  let text = withRoot(readTextToEdit(file) ?? '', file);
  if (stored.version === undefined) text = editJsonc(text, ['version'], SETTINGS_VERSION);
  for (const key of SETTING_KEYS) {
    const value = storedValue(next, key);
    if (!isDeepStrictEqual(value, storedValue(stored, key)))
      text = editJsonc(text, pathIn(stored, key), value);
  }
  return text;
}

/** For a process that only reads: a file that cannot be read gives the defaults. */
export function readSettings(file: string): Settings {
  try {
    return parseSettings(readStored(file)).settings;
  } catch {
    return parseSettings({}).settings;
  }
}
