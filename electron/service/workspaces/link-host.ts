import { maxLogBytes } from '../../../shared/settings';
import { agentThread } from '../../core/draft';
import type { LinkHost } from '../../links/connection';
import type { AppContext } from '../context';

/** The app as its links see it. */
export function linkHost(context: AppContext): LinkHost {
  const { service } = context;
  return {
    log: context.log,
    inbox: context.inbox,
    jobsDirectory: context.paths.jobs,
    maxLogBytes: () => maxLogBytes(context.settings.current),
    submit: (events) => context.submit(events),
    markRead: (ids) => context.markReadQuietly(ids),
    relayRequest: (id, details, options) => service.requests.relay(id, details, options),
    relayReply: (session, signal) => service.replies.await(agentThread(session), signal),
    endSessions: (daemonId) => service.sessions.end(({ daemon }) => daemon === daemonId),
  };
}
