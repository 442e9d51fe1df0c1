// A daemon's bearer token, as its client and the daemon itself both handle it.
import { createHash, randomBytes } from 'node:crypto';
import { AppError } from '../../shared/errors';

export function newToken(): string {
  return randomBytes(32).toString('base64url');
}

export function digestOf(token: string): string {
  return createHash('sha256').update(token).digest('hex');
}

/** Without the space around it. Throws, without quoting it, unless a header can carry it. */
export function checkedToken(typed: string, from = 'a token'): string {
  const token = typed.trim();
  if (/^[\x20-\x7e]{0,4096}$/.test(token)) return token;
  throw new AppError('BAD_REQUEST', `${from} must be at most 4,096 printable ASCII characters`);
}
