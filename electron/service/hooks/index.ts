import type { Push } from '../../../shared/api';
import type { HookHandlers } from '../../../shared/api/hooks';
import { messageOf } from '../../../shared/errors';
import type { Event, Message } from '../../../shared/event';
import type { Notification } from '../../../shared/notification';
import { isStillApproved } from '../../hooks/firings';
import { Notices } from '../../hooks/notices';
import { HookRunner } from '../../hooks/runner';
import { triggersOf } from '../../hooks/trigger';
import type { AppContext, Feature } from '../context';
import type { Workspaces } from '../workspaces/contract';
import { dispatch } from './dispatch';
import { editorHandlers } from './editor';
import { RunHistory } from './history';
import { HookFileWatcher } from './file-watcher';

export function startHooks(context: AppContext, workspaces: Workspaces): Feature<HookHandlers> {
  const { log, events } = context;
  const { home } = context.paths;
  const { hooksProcess } = context.desktop;
  const history = new RunHistory();
  const emit = (message: Message): void => {
    try {
      context.submit([message]);
    } catch (error) {
      log.error(`A hook's notification was not stored: ${messageOf(error)}`);
    }
  };
  const settle = (tag: string): void => {
    const ids = context.inbox.tagged(tag).flatMap(({ id, read }) => (read ? [] : id));
    if (ids.length > 0) context.markReadQuietly(ids);
  };
  const runner = new HookRunner({
    home,
    jobsDirectories: [context.paths.jobs],
    log,
    execute: (run) => hooksProcess.execute(run),
    emit,
    mayRun: (firing) => isStillApproved(home, firing),
    onResult({ scope, hook }, result) {
      history.add(scope, hook, result);
      context.push({ kind: 'changed', topic: 'hooks' });
    },
  });
  const watcher = new HookFileWatcher(context, workspaces, new Notices(emit, settle));
  const parts = { home, workspaces, hooksProcess, runner, history, watcher };

  const onEvent = (event: Event, raised: Notification | undefined): void => {
    const triggers = triggersOf(event, raised !== undefined);
    if (triggers.length === 0) return;
    setImmediate(() => {
      dispatch(parts, event, triggers).catch((error: unknown) =>
        log.error(`Hooks could not be started: ${messageOf(error)}`),
      );
    });
  };
  const onPush = (push: Push): void => {
    if (push.kind === 'changed' && push.topic === 'workspaces') watcher.scheduleRescan();
  };
  events.on('event', onEvent).on('push', onPush);
  watcher.scheduleRescan();

  return {
    handlers: editorHandlers(parts),
    async stop() {
      events.off('event', onEvent).off('push', onPush);
      watcher.stop();
      await Promise.all([runner.stop(), hooksProcess.stop()]);
    },
  };
}
