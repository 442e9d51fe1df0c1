// The daemon protocol over one pipe. HTTP/2 is only the multiplexer: each of its streams is one connection to the
// far daemon's private socket, with flow control of its own.

import { connect } from 'node:http2';
import { Duplex } from 'node:stream';
import type { z } from 'zod';
import { digestOf, newToken } from '../token';
import { parseJson, parseTolerantly } from '../tolerant';
import type { Endpoint } from '../transport';
import { FarProcess, type FarOptions } from './far-process';

/** HTTP/2's default of 64 KiB would make a page of output take many round trips. */
const WINDOW_BYTES = 1024 * 1024;

export async function openBridge(options: FarOptions): Promise<Endpoint> {
  // An agent over there could reach the daemon's socket, and answer itself. It does not know this token.
  const token = newToken();
  const bridge = await FarProcess.start(options, ['remote', 'bridge', digestOf(token)]);
  await bridge.nextLine();
  const session = connect('http://localhost', {
    createConnection: () => bridge.asStream(),
    settings: { enablePush: false, initialWindowSize: WINDOW_BYTES },
  });
  // Its streams fail with it, and that ends the connection.
  session.on('error', () => session.destroy()).on('connect', () => session.setLocalWindowSize(WINDOW_BYTES));
  options.signal.addEventListener('abort', () => session.destroy(), { once: true });
  void bridge.ended.then((reason) => session.destroy(reason));
  const open = (): Duplex => {
    const stream = session.request({ ':method': 'CONNECT', ':authority': 'daemon:1' });
    stream.on('error', () => stream.destroy());
    // The wrapper turns text into bytes. Node garbles a batch of strings that is written to a stream not yet open.
    const wrapper = Duplex.from({ readable: stream, writable: stream });
    return wrapper.on('error', () => wrapper.destroy()).on('close', () => stream.destroy());
  };
  const { name, via } = options.machine;
  return { address: { url: 'http://localhost', token, open }, machineOf: () => name, via };
}

/** Runs one of the far side's own commands to its end, and returns its result. */
export async function runOver<Result>(
  options: Omit<FarOptions, 'signal'>,
  args: string[],
  result: z.ZodType<Result>,
): Promise<Result> {
  const ending = new AbortController();
  try {
    const far = await FarProcess.start({ ...options, signal: ending.signal }, ['remote', ...args]);
    return parseTolerantly(result, parseJson((await far.nextLine()).text));
  } finally {
    ending.abort();
  }
}
