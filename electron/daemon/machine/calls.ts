// What the command line and agents can ask on a connected machine, where its daemon stands in for the app.
import { version } from '../../../package.json';
import type { Api } from '../../../shared/api';
import type { Filter } from '../../../shared/api/inbox';
import { AppError, failure } from '../../../shared/errors';
import { isActive } from '../../../shared/job';
import type { Notification } from '../../../shared/notification';
import { HOLDERS_CHANNEL, MARKS_CHANNEL } from '../../../shared/protocol/machine';
import { readPage } from '../../jobs/log/log-reader';
import { unlessNotFound } from '../../links/failures';
import { agentHandlers } from '../../service/agent-handlers';
import { answerWith } from '../../service/calls';
import type { Folders } from '../../service/workspaces/folders';
import { Jobs, type Runner } from '../../service/workspaces/jobs';
import { Progress } from '../../service/workspaces/progress';
import type { SettingsStore } from '../../settings/store';
import type { Listed } from '../../store/journal/history';
import { haystackOf, wordsOf } from '../../store/search';
import type { TaskHistory } from '../../tasks/history';
import type { Answer } from '../../transport/socket/server';
import type { Daemon } from '../daemon';

const ELSEWHERE = new AppError(
  'UNAVAILABLE',
  'this machine is connected to an app on another, and only that app can do this',
);
const elsewhere = (): never => {
  throw ELSEWHERE;
};
const DELIVERY = { toast: false, reason: 'The connected app decides' };

interface Parts {
  daemon: Daemon;
  settings: SettingsStore;
  folders: Folders;
  taskHistory: TaskHistory;
  quit: () => void;
}

export function answerCalls(parts: Parts): Answer {
  const { daemon } = parts;
  const { holdRequest, awaitReply, listSessions } = agentHandlers(daemon.service);
  const api = {
    holdRequest,
    awaitReply,
    listSessions,
    ...appCalls(parts),
    ...inboxCalls(daemon),
    ...taskCalls(parts),
  };
  const answer = answerWith(api, daemon.log);
  return async (name, input, caller) =>
    Object.hasOwn(api, name) ? answer(name, input, caller) : failure(ELSEWHERE);
}

function appCalls({ daemon: { history, clients }, settings, quit }: Parts): Partial<Api> {
  return {
    status: () => ({
      running: true,
      headless: true,
      pid: process.pid,
      version,
      unread: history.list().filter(({ notification }) => !notification.read).length,
      waiting: history.openRequests().length,
      daemons: [
        { name: 'the app that connected this machine', connected: clients.listensTo(HOLDERS_CHANNEL) },
      ],
      toasts: { state: 'unsupported', advice: 'The connected app shows them' },
      pausedUntil: null,
      mutes: { projects: [], tasks: [], sources: [], exceptWaiting: true },
      platform: process.platform,
    }),
    quit() {
      setImmediate(quit);
      return { pid: process.pid };
    },
    async setSetting({ key, value }) {
      await settings.set(key, value);
      return settings.current;
    },
  };
}

function inboxCalls(daemon: Daemon): Partial<Api> {
  const { history, service, clients } = daemon;
  const matching = (filter: Filter): Listed[] =>
    history.list().filter(({ notification }) => passes(notification, filter));
  const shown = (notification: Notification): Notification => ({ ...notification, delivery: DELIVERY });
  return {
    submit: ({ events }) => ({ ids: service.submit(events) }),
    list: ({ limit, offset, ...filter }) =>
      matching(filter)
        .reverse()
        .slice(offset, offset + limit)
        .map(({ notification }) => shown(notification)),
    getNotification({ id }) {
      const notification = history.get(id);
      return notification ? shown(notification) : null;
    },
    markRead({ selection }) {
      const chosen = matching({ ...('filter' in selection && selection.filter), unread: true }).filter(
        ({ notification }) => 'filter' in selection || selection.ids.includes(notification.id),
      );
      history.markRead(chosen);
      clients.send(MARKS_CHANNEL, {});
      return { changed: chosen.length, token: '' };
    },
    getJob: ({ jobId }) => history.job(jobId) ?? null,
    readOutput: ({ jobId, from, count }) =>
      (async () => readPage(daemon.logDirectory(jobId), from, count))().catch(unlessNotFound),
  };
}

function passes(
  notification: Notification,
  { unread, waiting, project, source, severity, search }: Filter,
): boolean {
  const equal = [
    [unread, !notification.read],
    [waiting, notification.waiting],
    [project, notification.project],
    [source, notification.source],
    [severity, notification.severity],
  ].every(([wanted, actual]) => wanted === undefined || wanted === actual);
  return equal && wordsOf(search).every((word) => haystackOf(notification).includes(word));
}

function taskCalls({ daemon, folders, taskHistory }: Parts): Partial<Api> {
  const { history, log } = daemon;
  const inbox = {
    job: (id: string) => history.job(id),
    steps: (id: string) => history.jobs().filter(({ parentId }) => parentId === id),
    activeJobs: () => history.jobs().filter(isActive),
  };
  const runner = {
    run: (request) => Promise.resolve(daemon.run(request).id),
    stop: (id) => daemon.stop(id),
  } satisfies Runner;
  const jobs = new Jobs({
    inbox,
    folders,
    daemons: { currentOwner: () => Promise.resolve(undefined), get: elsewhere },
    embedded: { use: (action) => action(runner) },
    history: taskHistory,
    log,
    onChange: () => {},
  });
  const progress = new Progress(inbox);
  daemon.service.on('committed', () => progress.wake());
  return {
    listWorkspaces: () => folders.paths.map((path) => jobs.offered(folders.describe(path))),
    removeWorkspace: ({ path }) => folders.remove(path),
    taskInputs: ({ workspace, label }) => jobs.inputs(workspace, label),
    runTask: async (request) => ({ jobId: await jobs.run(request) }),
    stopJob: ({ jobId }) => jobs.stop(progress.known(jobId)),
    stopTask: ({ workspace, label }) => jobs.stopTask(workspace, label),
    awaitJob: async ({ jobId, seen }, { signal }) => ({
      ...(await progress.after(jobId, seen, signal)),
      remote: true,
    }),
  };
}
