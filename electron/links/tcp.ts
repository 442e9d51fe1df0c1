// A daemon at a URL. Loopback proves nothing: any user can listen there, and so can a tunnel.
import { once } from 'node:events';
import { connect } from 'node:net';
import { hostname } from 'node:os';
import { listenerAt, type Listener, type ListeningProcess } from '../platform/process/listener';
import { remoteHost } from './address';
import { asLinkError, LinkError } from './failures';
import type { Claims, Transport } from './transport';

/** The owner of a port is this, or the name of another user. No system allows a colon in such a name. */
export const SELF = ':self';
const UNNAMED = 'another user';
/** AIDE and `serve` are JavaScript programs. ssh, socat, kubectl and an editor's port forwarding are none of these. */
const RUNTIME = /(^|[\\/])(node(js)?[-\d]*|bun|deno|electron|aide[^\\/]*)(\.exe)?$/i;
/** `ps` counts whole seconds, and the daemon answers a moment after we have looked. */
const AGE_SLACK_MS = 3_000;
const CONNECT_MS = 10_000;

export interface TcpOptions {
  url: string;
  token?: string;
  /** Whether the user has accepted a daemon of this owner at the URL. */
  accepts: (owner: string) => boolean;
}

export function tcpTransport({ url, token, accepts }: TcpOptions): Transport {
  return async () => {
    const listener = await findListener(url);
    // This comes before the first byte is sent, since that carries the token.
    if (listener && !accepts(ownerOf(listener))) {
      const owner = ownerOf(listener);
      throw new LinkError(
        'stranger',
        `its port now belongs to ${owner}, whose server you have not accepted`,
        owner,
      );
    }
    const foundAt = performance.now();
    const machineOf = (claims: Claims): string | undefined => {
      const uptimeMs = claims.uptimeMs && claims.uptimeMs - (performance.now() - foundAt);
      return machineAt(url, listener, { ...claims, uptimeMs });
    };
    return { address: { url, token }, machineOf };
  };
}

export function ownerOf(listener: Listener): string {
  return listener.isOurs ? SELF : (listener.user ?? UNNAMED);
}

function portOf(url: string): number {
  const { port, protocol } = new URL(url);
  return Number(port) || (protocol === 'https:' ? 443 : 80);
}

/** Rejects if nothing listens. Undefined for a URL that is off the loopback. */
export async function findListener(url: string): Promise<Listener | undefined> {
  if (remoteHost(url) !== undefined) return undefined;
  // Connecting costs less than asking the system, and most tries find nothing there.
  const socket = connect(portOf(url), new URL(url).hostname.replace(/[[\]]/g, ''));
  socket.on('error', () => socket.destroy());
  try {
    await once(socket, 'connect', { signal: AbortSignal.timeout(CONNECT_MS) });
    const reached = socket.remoteAddress ?? '';
    return await listenerAt(reached, portOf(url));
  } catch (error) {
    throw asLinkError(error);
  } finally {
    socket.destroy();
  }
}

/** Undefined only if the listener is our user's, and is the daemon itself. */
export function machineAt(url: string, listener: Listener | undefined, claims: Claims): string | undefined {
  const claimed = claims.extension?.machine;
  if (claimed && claimed !== hostname()) return claimed;
  if (listener?.isOurs && listener.process && isTheDaemon(listener.process, claims)) return undefined;
  if (!listener) return remoteHost(url);
  if (!listener.isOurs) return `${ownerOf(listener)}@${hostname()}`;
  return `${claimed || 'tunnel'}:${portOf(url)}`;
}

function isTheDaemon({ pid, program, commandLine, ageMs }: ListeningProcess, claims: Claims): boolean {
  const { extension, uptimeMs = 0 } = claims;
  if (!RUNTIME.test(program)) return false;
  if (extension?.pid !== undefined) return extension.pid === pid;
  // AIDE and an older `serve` give no process id, but no daemon is older than its own process.
  return uptimeMs <= ageMs + AGE_SLACK_MS && (!extension || /\sserve(\s|$)/.test(commandLine));
}
