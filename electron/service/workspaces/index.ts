import type { MachineHandlers } from '../../../shared/api/machines';
import type { Workspace, WorkspaceHandlers } from '../../../shared/api/workspaces';
import type { Event } from '../../../shared/event';
import type { Notification } from '../../../shared/notification';
import { setupEnv } from '../../setup/integration';
import { isFolder, realFolder } from '../../platform/files/folder';
import { discoveryUrl } from '../../links/address';
import { TaskHistory } from '../../tasks/history';
import type { AppContext, Feature } from '../context';
import { ownNotice } from '../own-notice';
import type { Workspaces } from './contract';
import { Daemons } from './daemons';
import { EmbeddedDaemon } from './embedded';
import { Folders } from './folders';
import { Jobs } from './jobs';
import { linkHost } from './link-host';
import { Machines } from './machines';
import { Progress } from './progress';
import { WorkspaceStore } from './store';

export function startWorkspaces(
  context: AppContext,
): Feature<WorkspaceHandlers & MachineHandlers> & Workspaces {
  const { paths, log, inbox, events } = context;
  const host = linkHost(context);
  const store = new WorkspaceStore(paths.home, log);
  if (store.problem) context.submit([ownNotice('The list of workspaces could not be read', store.problem)]);

  const onChange = (): void => context.push({ kind: 'changed', topic: 'workspaces' });
  const refresh = async (): Promise<void> => {
    folders.forgetTasks();
    await Promise.all([daemons.refresh(), machines.refresh()]);
  };

  const history = new TaskHistory(paths.home);
  const folders = new Folders(store, history, (edited) => {
    if (edited) void daemons.owner(edited)?.refresh();
    onChange();
  });
  const secrets = context.desktop.secrets;
  const machines = new Machines({ host, store, dist: setupEnv(paths.home).dist, onChange });
  context.desktop.on('resume', () => machines.wake());
  const daemons = new Daemons({
    host,
    store,
    secrets,
    machines,
    onChange,
    discoveryUrl: discoveryUrl(process.env),
  });
  const embedded = new EmbeddedDaemon(paths.home, host, store, context.desktop);
  const jobs = new Jobs({ inbox, folders, daemons, embedded, history, log, onChange });
  const progress = new Progress(inbox);

  const onEvent = (event: Event): void => {
    if (!('job' in event)) return;
    // Which hooks its daemon runs decides which we run.
    if (event.kind === 'job.started' && !event.late && event.job.kind === 'task')
      void daemons.find(event.daemon)?.refresh();
    if (event.kind === 'job.ended' && event.daemon === undefined) embedded.review();
    progress.wake();
  };
  const onRead = (read: Notification[]): void => {
    for (const id of new Set(read.map(({ daemon }) => daemon))) daemons.find(id)?.poll();
  };
  events.on('event', onEvent).on('read', onRead);

  const list = (): Workspace[] =>
    [
      ...folders.paths.filter((path) => !daemons.owner(path)).map((path) => folders.describe(path)),
      ...daemons.describe(),
      ...machines.workspaces(),
    ].map((workspace) => jobs.offered(workspace));
  const run: Workspaces['run'] = async (request) => ({ jobId: await jobs.run(request) });
  const remoteOutput: Workspaces['remoteOutput'] = {
    holds: ({ daemon }) => daemons.find(daemon)?.memory.kind === 'serve',
    page: async ({ id, daemon = '' }, from, count) => daemons.get(daemon).page(id, from, count),
    search: async ({ id, daemon = '' }, text) => daemons.get(daemon).search(id, text),
    async locate({ id, daemon = '' }, file) {
      const via = machines.via(daemon);
      const path = via && (await daemons.get(daemon).locate(id, file));
      return via && { via, path: path ?? undefined };
    },
  };

  return {
    list,
    run,
    remoteOutput,
    showFarPane: async (origin) => machines.find(origin.link)?.showPane(origin),
    isAdded: (folder) => folders.paths.includes(realFolder(folder)),
    daemons: () =>
      [...daemons.describe().map(({ daemon }) => daemon), ...machines.states()].map(
        ({ name, connected }) => ({ name, connected }),
      ),
    aideHooks: (id) => ({
      get: async () => daemons.get(id).callHooks(),
      put: async (hooks) => daemons.get(id).callHooks(hooks),
      cached: () => daemons.find(id)?.hooks ?? [],
    }),
    handlers: {
      ...machines.handlers,
      listWorkspaces: list,
      refreshWorkspaces: refresh,
      async addWorkspace({ path }) {
        const folder = path ?? (await context.desktop.pickFolder());
        return { path: folder === undefined ? null : folders.add(folder) };
      },
      removeWorkspace: ({ path }) => folders.remove(path),
      addDaemon: ({ url, token }) => daemons.add(url, token),
      daemonOffers: () => daemons.offers(),
      answerOffer({ accept, ...answer }) {
        const { workspace, machine } = daemons.answerOffer(answer, accept);
        // The user has seen the folder's name, and chosen it.
        if (accept && workspace && !machine && isFolder(workspace)) folders.add(workspace);
      },
      removeDaemon: ({ id }) => daemons.remove(id),
      reconnectDaemon: ({ id }) => daemons.reconnect(id),
      runTask: run,
      taskInputs: ({ workspace, label }) => jobs.inputs(workspace, label),
      pickPath: async ({ workspace, kind }) => ({
        path: (await context.desktop.pickPath(kind, workspace)) ?? null,
      }),
      pinTask: ({ workspace, daemon, label, pinned }) => jobs.pin(workspace, daemon, label, pinned),
      stopJob: ({ jobId }) => jobs.stop(progress.known(jobId)),
      stopTask: ({ workspace, label }) => jobs.stopTask(workspace, label),
      async awaitJob({ jobId, seen }, { signal }) {
        const now = await progress.after(jobId, seen, signal);
        return { ...now, remote: remoteOutput.holds(now.job) };
      },
    },
    async stop() {
      folders.close();
      daemons.close();
      machines.close();
      await embedded.stop();
      events.off('event', onEvent).off('read', onRead);
      store.flush();
    },
  };
}
