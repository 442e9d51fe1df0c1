import { readFileSync, statSync } from 'node:fs';
import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { AppError, isNotFound } from '../../../shared/errors';
import { LIMITS } from '../../../shared/limits';

/** Decodes as the WHATWG Encoding Standard does: by the byte order mark, else as UTF-8. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes);
}

/** The encoding that `decodeText` reads these bytes in. */
export function encodingOf(bytes: Uint8Array): string {
  return getBOMEncoding(bytes) ?? 'utf-8';
}

/** The text of a file that people edit, or undefined if there is none. */
export function readTextFile(file: string, maxBytes?: number): string | undefined {
  const bytes = readBytes(file, maxBytes);
  return bytes && decodeText(bytes);
}

/** Like `readTextFile`, but it refuses bytes that are not text, since writing the file back would destroy them. */
export function readTextToEdit(file: string): string | undefined {
  const bytes = readBytes(file);
  try {
    return bytes && new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
  } catch {
    throw new AppError('CONFLICT', `${file} is not UTF-8. Nothing was saved: convert it to UTF-8 first`);
  }
}

/** The bytes of a regular file, or undefined if there is none. */
export function readBytes(file: string, maxBytes: number = LIMITS.configBytes): Buffer | undefined {
  try {
    const found = statSync(file);
    // A repository can hold a link to a device or a pipe, which would never end.
    if (!found.isFile()) throw new AppError('BAD_REQUEST', `${file} is not a regular file`);
    if (found.size > maxBytes)
      throw new AppError('BAD_REQUEST', `${file} is larger than the limit of ${maxBytes / 1024 / 1024} MiB`);
    return readFileSync(file);
  } catch (error) {
    if (isNotFound(error)) return undefined;
    throw error;
  }
}
