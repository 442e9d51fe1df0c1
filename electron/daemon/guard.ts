import { timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { digestOf } from '../links/token';
import { HttpError } from './http-error';

// Any port, since the near end of an SSH tunnel has its own.
const LOOPBACK_HOST = /^(localhost|127\.0\.0\.1|\[::1\])(:\d{1,5})?$/i;

const digest = (text: string): Buffer => Buffer.from(digestOf(text));

export type TokenCheck = (given: string) => boolean;

export function isToken(token: string): TokenCheck {
  return (given) => timingSafeEqual(digest(given), digest(token));
}

/** Throws unless the request is from a program on this machine that holds the token, if there is one. */
export function admit(headers: IncomingHttpHeaders, accepts: TokenCheck | undefined): void {
  const { host = '', origin, authorization = '' } = headers;
  // A web page can reach loopback: under a name of its own (DNS rebinding), or across origins.
  if (!LOOPBACK_HOST.test(host))
    throw new HttpError('FORBIDDEN', 'the Host must be localhost, 127.0.0.1 or [::1]');
  const fromAnotherSite = ['cross-site', 'same-site'].includes(String(headers['sec-fetch-site']));
  if (fromAnotherSite || (origin !== undefined && origin !== `http://${host}`)) {
    throw new HttpError('FORBIDDEN', 'requests from another Origin are refused');
  }
  if (!accepts) return;
  const given = /^Bearer +(.+)$/i.exec(authorization)?.[1];
  if (given === undefined)
    throw new HttpError('UNAUTHORIZED', 'send the token as "Authorization: Bearer TOKEN"');
  if (!accepts(given)) throw new HttpError('UNAUTHORIZED', 'the token is wrong');
}
