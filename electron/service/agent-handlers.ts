import type { AgentHandlers } from '../../shared/api/agents';
import { AppError } from '../../shared/errors';
import { agentThread } from '../core/draft';
import type { Service } from './service';

export function agentHandlers({
  requests,
  replies,
  sessions,
  store,
}: Pick<Service, 'requests' | 'replies' | 'sessions' | 'store'>): AgentHandlers {
  return {
    holdRequest: async ({ event, details, onlyWhileAway }, { signal }) => ({
      answer: await requests.hold(event, details, { signal, onlyWhileAway }),
    }),
    awaitReply: async (session, { signal }) => ({ text: await replies.await(agentThread(session), signal) }),
    listSessions: () =>
      sessions.live().map((session) => ({
        ...session,
        takesReply: replies.accepts(session.thread),
        latest: store.get(store.requestsIn(session.thread)[0]?.notificationId ?? session.finishId ?? ''),
      })),
    getRequest: ({ requestId }) => requests.detailsOf(requestId) ?? null,
    answerRequest({ requestId, answer }) {
      const sent = requests.answer(requestId, answer, 'window');
      const outOfReach = !sent && requests.whyOutOfReach(requestId);
      if (outOfReach) throw new AppError('UNAVAILABLE', outOfReach);
      return { sent };
    },
    replyToSession: ({ thread, text }) => replies.send(thread, text),
  };
}
