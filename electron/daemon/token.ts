import { checkedToken, newToken } from '../links/token';
import { writeStateFile } from '../platform/files/atomic';
import { readTextFile } from '../platform/files/text-file';

/** Made once and kept, so that a client needs no new one when `serve` restarts. `token` is stored if the file has none. */
export function storedToken(file: string, token = newToken()): string {
  const stored = readTextFile(file)?.trim();
  if (stored) return checkedToken(stored, file);
  writeStateFile(file, `${token}\n`);
  return token;
}
