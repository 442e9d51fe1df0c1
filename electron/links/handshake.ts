import { z } from 'zod';
import { messageOf } from '../../shared/errors';
import { LIMITS } from '../../shared/limits';
import { AideFrame } from '../../shared/protocol/aide';
import { Extension, EXTENSION_VERSION } from '../../shared/protocol/extension';
import { oneLine, truncate } from '../../shared/text';
import type { FollowedJobs } from './aide/followed-jobs';
import { AideClient } from './aide/aide-client';
import { clockOffset } from './clock';
import { LinkError } from './failures';
import { JournalClient } from './journal-client';
import { Outbox } from './outbox';
import type { DaemonClient, Connection } from './connection';
import { parseJson, parseTolerantly, SkipLog } from './tolerant';
import type { Endpoint } from './transport';

export const Health = z.object({
  workspace: z.string().max(LIMITS.path),
  uptimeMs: z.number().optional(),
  extension: Extension.optional(),
});

type Parts = Omit<Connection, 'outbox' | 'skipLog' | 'clockOffset'>;

export interface Peer {
  client: DaemonClient;
  connection: Connection;
}

/** Subscribes, and learns what daemon this is. No frame is read yet. */
export async function handshake(parts: Parts, endpoint: Endpoint, jobs: FollowedJobs): Promise<Peer> {
  const { channel, http, host, daemonId } = parts;
  await channel.opened;
  const guess = (parts.memory().kind === 'serve' ? JournalClient : AideClient).channels;
  channel.subscribe(guess);

  const askedAt = Date.now();
  const { data, date } = await http.datedCall('/api/health', Health);
  const { workspace, extension } = data;
  if (extension && extension.version > EXTENSION_VERSION) {
    throw new LinkError('other', 'the server is from a newer AIDE Notify; update this app');
  }
  const place = endpoint.machineOf(data);
  const machine =
    place === undefined ? undefined : truncate(oneLine(place), LIMITS.name) || 'another machine';
  parts.remember({ kind: extension ? 'serve' : 'aide', workspace, machine });

  const connection: Connection = {
    ...parts,
    outbox: new Outbox(channel, (events) => host.submit(events)),
    skipLog: new SkipLog(host.log, daemonId ?? 'embedded daemon'),
    clockOffset: clockOffset(askedAt, extension?.now ?? date, Date.now()),
  };
  const { channels } = extension ? JournalClient : AideClient;
  if (channels !== guess) channel.subscribe(channels);
  return {
    connection,
    client: extension ? new JournalClient(connection, extension) : new AideClient(connection, jobs),
  };
}

/** Lets frames in, and resolves once all that we missed is in the inbox. */
export async function listen({ client, connection }: Peer): Promise<void> {
  connection.channel.receive((text) => {
    try {
      client.receive(parseTolerantly(AideFrame, parseJson(text)));
    } catch (error) {
      connection.skipLog.note(messageOf(error));
    }
  });
  // The lists are asked for only once the subscription holds, or something could fall between the two.
  await connection.channel.barrier();
  await client.catchUp();
}
