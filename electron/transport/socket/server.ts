import { createServer, type Socket } from 'node:net';
import { z } from 'zod';
import type { Caller } from '../../../shared/api/table';
import { AppError, failure, type Envelope } from '../../../shared/errors';
import { LIMITS } from '../../../shared/limits';
import { takeOverSocket } from '../../platform/files/claim';

const Request = z.strictObject({
  call: z.string(),
  input: z.unknown(),
  // Any program of the user's can connect, so none may pass for the user's own window.
  scope: z.enum(['cli', 'agent']).default('cli'),
});
const NEWLINE = 0x0a;
/** On Windows any user may open the pipe for reading, and would otherwise hold a connection for ever. */
const SILENCE_MS = 10_000;
const CANCELLED = new AppError('UNAVAILABLE', 'the caller has gone');

export type Answer = (call: string, input: unknown, caller: Caller) => Promise<Envelope>;

function respond(line: Buffer, answer: Answer, signal: AbortSignal): Promise<Envelope> {
  try {
    const { call, input, scope } = Request.parse(JSON.parse(line.toString()));
    return answer(call, input, { scope, signal });
  } catch {
    return Promise.resolve(
      failure(new AppError('BAD_REQUEST', 'expected a line of JSON with "call" and "input"')),
    );
  }
}

function serve(socket: Socket, answer: Answer): void {
  const chunks: Buffer[] = [];
  let bytes = 0;
  const gone = new AbortController();
  const reply = (envelope: Envelope): void => void socket.end(`${JSON.stringify(envelope)}\n`);
  const collect = (chunk: Buffer): void => {
    const end = chunk.indexOf(NEWLINE);
    chunks.push(end === -1 ? chunk : chunk.subarray(0, end));
    bytes += chunk.length;
    if (end === -1 && bytes <= LIMITS.messageBytes) return;
    socket.off('data', collect).setTimeout(0);
    if (bytes <= LIMITS.messageBytes) void respond(Buffer.concat(chunks), answer, gone.signal).then(reply);
    else reply(failure(new AppError('BAD_REQUEST', `a request is limited to ${LIMITS.messageBytes} bytes`)));
  };
  // A caller that has gone needs no answer.
  socket.on('data', collect).on('error', () => socket.destroy());
  // Data that came while we were blocked is read before the immediate runs.
  socket.setTimeout(SILENCE_MS, () => setImmediate(() => bytes === 0 && socket.destroy()));
  socket.on('close', () => gone.abort(CANCELLED));
}

/** One request and one reply on each connection. Only the holder of the single-instance lock may call this. */
export function listenForCalls(home: string, answer: Answer, name = 'app'): Promise<() => void> {
  return takeOverSocket(
    createServer((socket) => serve(socket, answer)),
    home,
    name,
  );
}
