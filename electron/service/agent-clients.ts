import { followCodexServers } from '../agents/codex/servers';
import { agentThread } from '../core/draft';
import type { Log } from '../../shared/log';
import type { Service } from './service';

/** Starts the clients of the agents that are followed through a server of their own. Returns the way to stop. */
export function startAgentClients(
  service: Pick<Service, 'store' | 'submit' | 'requests' | 'replies'>,
  stateHome: string,
  log: Log,
): () => void {
  return followCodexServers({
    stateHome,
    log,
    submit: (events) => service.submit(events),
    hasEnded: (about) => service.store.session(agentThread(about))?.state === 'ended',
    hold: (event, details, signal) => service.requests.hold(event, details, { signal, outlivesHolder: true }),
    awaitReply: (about, signal) => service.replies.await(agentThread(about), signal),
  });
}
