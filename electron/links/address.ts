import type { Duplex } from 'node:stream';
import { AppError } from '../../shared/errors';
import { LIMITS } from '../../shared/limits';
import { AIDE_PORT } from '../../shared/protocol/aide';

export interface Address {
  /** With no slash at its end. */
  url: string;
  /** Opens a connection, in place of one to the URL's host. */
  open?: () => Duplex;
  token?: string;
}

/** What people type for a daemon, in the one spelling by which we know it. */
export function daemonUrl(typed: string): string {
  const text = typed.trim().replace(/^ws(s?):\/\//i, 'http$1://');
  const spelled = /^\d+$/.test(text)
    ? `http://127.0.0.1:${text}`
    : text.includes('://')
      ? text
      : `http://${text}`;
  const url = URL.canParse(spelled) ? new URL(spelled) : undefined;
  // The text is not quoted back, since it may hold a password.
  if (!url || !['http:', 'https:'].includes(url.protocol) || url.href.length > LIMITS.name) {
    throw new AppError(
      'BAD_REQUEST',
      `expected a server's http or https URL, as in http://127.0.0.1:${AIDE_PORT}`,
    );
  }
  if (url.username || url.password || url.search) {
    throw new AppError('BAD_REQUEST', "a server's URL takes no password or query: give its token apart");
  }
  // AIDE and `serve` listen on IPv4 alone, and `localhost` may resolve to ::1 first.
  if (url.hostname === 'localhost' && url.protocol === 'http:') url.hostname = '127.0.0.1';
  return url.origin + url.pathname.replace(/(\/+ws)*\/*$/, '');
}

export function daemonId(url: string): string {
  return url.replace(/^https?:\/\//, '');
}

/** Undefined for this machine's own loopback. */
export function remoteHost(url: string): string | undefined {
  const { hostname } = new URL(url);
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname) ? undefined : hostname;
}

/** Where a local AIDE would be, unless we were told not to look. AIDE itself reads AIDE_ARCH_PORT. */
export function discoveryUrl(env: NodeJS.ProcessEnv): string | undefined {
  if (env.AIDE_NOTIFY_DISCOVER === '0') return undefined;
  const port = Number(env.AIDE_ARCH_PORT);
  return `http://127.0.0.1:${Number.isInteger(port) && port > 0 && port < 65_536 ? port : AIDE_PORT}`;
}

export function headersFor({ token }: Address): Record<string, string> {
  return token ? { authorization: `Bearer ${token}` } : {};
}
