import { connect } from 'node:net';
import type { Via } from '../../shared/machine';
import type { Address } from './address';

/** What a daemon says of itself. None of it is proof. */
export interface Claims {
  uptimeMs?: number;
  /** Absent for AIDE. */
  extension?: { machine: string; pid?: number };
}

/** A way to a daemon that is open now. */
export interface Endpoint {
  address: Address;
  /** Set for a machine that `connect` joined. */
  via?: Via;
  /** The name of the daemon's machine. Undefined only with proof that it is this machine and this user. */
  machineOf(claims: Claims): string | undefined;
}

/** Opens the way for one connection, which ends with `signal`. Rejects with a LinkError. */
export type Transport = (signal: AbortSignal) => Promise<Endpoint>;

/** For a socket in our private folder, where only our own process can listen. */
export function privateSocket(socketPath: () => string): Transport {
  const address = { url: 'http://localhost', open: () => connect(socketPath()) };
  return () => Promise.resolve({ address, machineOf: () => undefined });
}
