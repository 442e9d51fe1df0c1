import { homedir } from 'node:os';
import { z } from 'zod';
import { AppError } from '../../../shared/errors';
import { LIMITS } from '../../../shared/limits';
import {
  Decision,
  FolderChange,
  Folders,
  Holders,
  Located,
  Pane,
  Retirement,
  Retiring,
  Sent,
  SessionReply,
  ShownIn,
} from '../../../shared/protocol/machine';
import { RequestDetails, RequestId } from '../../../shared/request';
import { agentThread } from '../../core/draft';
import { FileLocator } from '../../jobs/matchers/locate';
import { withLoginPath } from '../../platform/process/login-path';
import type { Folders as ListedFolders } from '../../service/workspaces/folders';
import { showFarPane } from '../../terminals/far';
import { thisHost } from '../../terminals/host';
import type { Daemon } from '../daemon';
import { Nothing, route, type Route } from '../routes/route';

export function holdersOf({ service, history }: Daemon): Holders {
  const sessions = service.replies.threads().flatMap((thread) => history.session(thread) ?? []);
  return {
    requests: service.requests.held(),
    replies: sessions.map(({ agent, id }) => ({ agent, session: id })),
  };
}

/** `serve` has none of these: its token lies in a file, where an agent could find it and answer itself. */
export function machineRoutes(
  folders: ListedFolders,
  retire: (successor: string | undefined) => boolean,
): Route[] {
  return [
    route(
      {
        method: 'GET',
        path: '/api/ext/folders',
        summary: 'The listed folders, with their tasks',
        reply: Folders,
      },
      () => {
        folders.forgetTasks();
        return { folders: folders.paths.map((path) => folders.describe(path)) };
      },
    ),
    route(
      {
        method: 'POST',
        path: '/api/ext/folders',
        summary: 'Add a folder or remove one',
        body: FolderChange,
        reply: Nothing,
      },
      (_, { body }) => {
        if (body.listed) folders.add(body.path.replace(/^~(?=\/|$)/, homedir()));
        else folders.remove(body.path);
        return {};
      },
    ),
    route(
      {
        method: 'GET',
        path: '/api/ext/jobs/{id}/file',
        summary: 'The path of a file that a job printed',
        query: z.strictObject({ file: z.string().max(LIMITS.path) }),
        reply: Located,
      },
      ({ history }, { id, query }) => {
        const folder = history.job(id)?.workspace;
        return { path: (folder && new FileLocator(folder, folder).find(query.file)) || null };
      },
    ),
    route(
      {
        method: 'GET',
        path: '/api/ext/holders',
        summary: 'The agents that wait for the user',
        reply: Holders,
      },
      holdersOf,
    ),
    route(
      {
        method: 'GET',
        path: '/api/ext/request',
        summary: 'The whole of a held request',
        query: z.strictObject({ id: RequestId }),
        reply: RequestDetails,
      },
      ({ service }, { query }) => {
        const details = service.requests.detailsOf(query.id);
        if (details) return details;
        throw new AppError('NOT_FOUND', 'that request is no longer held');
      },
    ),
    route(
      {
        method: 'POST',
        path: '/api/ext/answer',
        summary: 'Answer a held request',
        body: Decision,
        reply: Sent,
      },
      ({ service: { requests } }, { body: { id, given } }) => ({
        sent: given ? requests.answer(id, given.answer, given.answeredBy) : requests.release(id),
      }),
    ),
    route(
      {
        method: 'POST',
        path: '/api/ext/reply',
        summary: 'Send a message to a session',
        body: SessionReply,
        reply: Sent,
      },
      ({ service: { replies } }, { body }) => {
        const sent = replies.accepts(agentThread(body));
        if (sent) replies.send(agentThread(body), body.text);
        return { sent };
      },
    ),
    route(
      { method: 'POST', path: '/api/ext/pane', summary: 'Select a tmux pane', body: Pane, reply: ShownIn },
      async (_, { body }) => ({
        origin: await showFarPane(
          body,
          thisHost(() => withLoginPath(process.env)),
        ),
      }),
    ),
    route(
      {
        method: 'POST',
        path: '/api/ext/retire',
        summary: 'End the daemon',
        body: Retirement,
        reply: Retiring,
      },
      (_, { body }) => ({
        pid: retire(body.successor) ? process.pid : null,
      }),
    ),
  ];
}
