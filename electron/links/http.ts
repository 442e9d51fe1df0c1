import http, { type IncomingMessage } from 'node:http';
import type { z } from 'zod';
import { AppError, type ErrorCode } from '../../shared/errors';
import { LIMITS } from '../../shared/limits';
import { AideEnvelope } from '../../shared/protocol/aide';
import { truncate } from '../../shared/text';
import { headersFor, type Address } from './address';
import { asLinkError, LinkError, refusedStatus, silence } from './failures';
import { LINK_LIMITS } from './limits';
import { parseJson, parseTolerantly } from './tolerant';

const CODES: Record<number, ErrorCode> = {
  400: 'BAD_REQUEST',
  403: 'FORBIDDEN',
  404: 'NOT_FOUND',
  409: 'CONFLICT',
};

export interface Call {
  method?: 'POST' | 'PUT';
  body?: unknown;
  timeoutMs?: number;
}

/** Calls in AIDE's envelope. The daemon's refusal is an AppError, and failing to ask it a LinkError. */
export class DaemonHttp {
  constructor(
    private readonly address: Address,
    private readonly timeoutMs: number,
    /** Aborted with the connection, so that nothing meant for one daemon reaches its successor. */
    private readonly signal: AbortSignal,
  ) {}

  async call<Data>(route: string, schema: z.ZodType<Data>, call?: Call): Promise<Data> {
    return (await this.datedCall(route, schema, call)).data;
  }

  /** With the time of its Date header, which is NaN if it has none. */
  async datedCall<Data>(
    route: string,
    schema: z.ZodType<Data>,
    call: Call = {},
  ): Promise<{ data: Data; date: number }> {
    const { answer, text } = await this.exchange(route, call);
    const { statusCode = 0, headers } = answer;
    if (statusCode === 401 || (statusCode !== 200 && !text.startsWith('{'))) throw refusedStatus(statusCode);
    const envelope = parseTolerantly(AideEnvelope, parseJson(text));
    if (envelope.ok)
      return { data: parseTolerantly(schema, envelope.data), date: Date.parse(headers.date ?? '') };
    const { message, detail } = envelope.error;
    throw new AppError(CODES[statusCode] ?? 'INTERNAL', truncate(message, LIMITS.title), detail);
  }

  private async exchange(
    route: string,
    { body, method = body === undefined ? undefined : 'POST', timeoutMs = this.timeoutMs }: Call,
  ): Promise<{ answer: IncomingMessage; text: string }> {
    const { url, open } = this.address;
    const { request } = url.startsWith('https:') ? await import('node:https') : http;
    const headers = { ...headersFor(this.address), ...(method && { 'content-type': 'application/json' }) };
    const abandon = new AbortController();
    const timer = setTimeout(() => abandon.abort(silence()), timeoutMs);
    const { signal } = abandon;
    // A connected machine may have a Node 20 that lacks AbortSignal.any.
    const onEnded = (): void => abandon.abort(this.signal.reason);
    this.signal.addEventListener('abort', onEnded);
    if (this.signal.aborted) onEnded();
    try {
      const answer = await new Promise<IncomingMessage>((resolve, reject) => {
        // A connection of its own: AIDE leaves one unusable after refusing a large body.
        request(
          url + route,
          { method, headers, signal, ...(open ? { createConnection: open } : { agent: false }) },
          resolve,
        )
          .on('error', reject)
          .end(JSON.stringify(body));
      });
      return { answer, text: await readBounded(answer) };
    } catch (error) {
      throw asLinkError(signal.aborted ? signal.reason : error);
    } finally {
      clearTimeout(timer);
      this.signal.removeEventListener('abort', onEnded);
    }
  }
}

async function readBounded(answer: IncomingMessage): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of answer as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > LINK_LIMITS.messageBytes) {
      throw new LinkError('other', `the server's answer is over ${LINK_LIMITS.messageBytes / 2 ** 20} MiB`);
    }
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}
