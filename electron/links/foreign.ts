// What an event may keep when it comes from another machine.
import type { Event } from '../../shared/event';
import { SEND_KEY } from '../../shared/id';
import type { KnownJob } from '../../shared/job';
import { LIMITS } from '../../shared/limits';
import type { Via } from '../../shared/machine';
import { isMachineLink } from '../../shared/machine-link';
import { localRequestId } from './agent-relay';
import type { Connection } from './connection';
import { nearOrigin } from './far-terminal';

const JOB_KEY = /^job:([^:]+):/;
/** As `newId` makes them. Any other id could be the name of one of the app's own toasts. */
const SENT_KEY = new RegExp(`^${SEND_KEY}[0-9a-z]{16,}$`);

/**
 * The inbox drops an event whose key it has seen, and two machines can make the same key, as from a path or a
 * process id. Only the keys that hold a random id, by which both sides know a job or a message, stay as they are.
 */
export function localKey({ daemonId, host }: Connection, journalId: string, key: string): string {
  if (JOB_KEY.test(key) || SENT_KEY.test(key)) return key;
  // Version 0.1 stored the keys of a `serve` as they came, and its notifications are still known by those.
  const known = host.inbox.byKey(key);
  return known && known.daemon === daemonId ? key : `far:${journalId}:${key}`.slice(0, LIMITS.path);
}

/** A daemon can be attached twice, as when its tunnel has moved to another port. What came by the other link is its own too. */
export function isOfMachine(connection: Connection, record: Pick<KnownJob, 'daemon' | 'machine'>): boolean {
  const { daemonId, via } = connection;
  if (record.daemon === daemonId) return true;
  return !via && !isMachineLink(record.daemon) && record.machine === connection.memory().machine;
}

/** Such an event would end, replace or show a job of this machine or of a third. */
export function namesOthersJob(event: Event, connection: Connection): boolean {
  const ids = [
    JOB_KEY.exec(event.key)?.[1],
    ...('job' in event ? [event.job.id, event.job.parentId] : []),
    'jobId' in event ? event.jobId : undefined,
  ];
  return ids.some((id) => {
    const known = id && connection.host.inbox.job(id);
    return known && !isOfMachine(connection, known);
  });
}

/** Its process ids and terminals would name strangers on this machine, so they are dropped. */
export function fromAnotherMachine(event: Event, daemonId: string, via: Via | undefined): Event {
  if ('job' in event)
    return {
      ...event,
      job: { ...event.job, pid: undefined, origin: nearOrigin(event.job.origin, daemonId, via) },
    };
  const origin = nearOrigin(event.origin, daemonId, via);
  if (event.kind !== 'agent') return { ...event, origin };
  const requestId = event.requestId && localRequestId(daemonId, event.requestId);
  return { ...event, origin, requestId, process: undefined };
}
