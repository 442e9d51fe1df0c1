// The app without Electron: the service over the SQLite store, attention, and each feature that is built on them.
import { EventEmitter } from 'node:events';
import type { Api, Topic } from '../../shared/api';
import type { AppHandlers } from '../../shared/api/app';
import type { SystemHandlers } from '../../shared/api/system';
import { AppError, messageOf } from '../../shared/errors';
import type { Message } from '../../shared/event';
import type { Log } from '../../shared/log';
import { isPresent, type Situation } from '../core/attention/situation';
import type { StatePaths } from '../platform/files/paths';
import type { SettingsStore } from '../settings/store';
import { shellRecordReader } from '../shells/record';
import { Inbox } from '../store/sqlite/inbox';
import { watchSpool } from '../transport/spool/watch';
import { startAgentClients } from './agent-clients';
import { agentHandlers } from './agent-handlers';
import { Announcer, type Sinks } from './announcer';
import type { AppContext, AppEvents, Feature } from './context';
import type { Desktop } from './desktop';
import { startHooks } from './hooks';
import { inboxHandlers } from './inbox-handlers';
import { startSetup } from './integrations';
import { startNtfy } from './ntfy';
import { startOutput, type Output } from './output';
import { ownNotice } from './own-notice';
import { Service } from './service';
import { guardState } from './state-guard';
import { startTerminals, type Terminals } from './terminals';
import { Triage } from './triage';
import { keepInboxTrimmed } from './upkeep';
import { startWorkspaces } from './workspaces';
import type { Workspaces } from './workspaces/contract';

export interface AppServiceNeeds {
  paths: StatePaths;
  log: Log;
  settings: SettingsStore;
  desktop: Desktop;
  toasts: Pick<Sinks, 'showToast' | 'withdrawToast'>;
  /** Asked when the state directory has been replaced. False if another app has got there first. */
  ownsState?: () => boolean;
}

export interface AppService {
  context: AppContext;
  inbox: Inbox;
  announcer: Announcer;
  triage: Triage;
  workspaces: Workspaces;
  output: Output;
  terminals: Terminals;
  handlers: Omit<Api, keyof AppHandlers | keyof SystemHandlers>;
  /** Raises a notice about the app itself, after the present turn. */
  say(notice: Message): void;
  /** Takes in the spool, and announces that and what the last run left undecided. */
  start(): Promise<void>;
  /** The tasks that this stops still report their ends. */
  stopFeatures(): Promise<void>;
  close(): void;
}

export function createAppService({
  paths,
  log,
  settings,
  desktop,
  toasts,
  ownsState = () => true,
}: AppServiceNeeds): AppService {
  const events = new EventEmitter<AppEvents>().setMaxListeners(0);
  const changed = (topic: Topic): void => void events.emit('push', { kind: 'changed', topic });
  const say = (notice: Message): void => void setImmediate(() => service.submit([notice]));
  const situation = (): Situation => ({
    now: Date.now(),
    settings: settings.current,
    focused: desktop.isFocused(),
    idleMs: desktop.idleMs(),
  });

  const inbox = new Inbox(paths.inbox, (problem, isWhole) =>
    say(ownNotice(isWhole ? 'The history was repaired' : 'The history was set aside', problem)),
  );
  const guard = guardState(paths, log, () => {
    if (!ownsState()) throw new AppError('UNAVAILABLE', `another app now runs in ${paths.home}`);
    inbox.reopen();
    say(
      ownNotice(
        'The state directory was removed or replaced',
        `The app goes on with what is in ${paths.home} now.`,
      ),
    );
    setImmediate(() => {
      announcer.step();
      changed('inbox');
    });
  });
  const service = new Service({
    store: inbox,
    checkStore: guard.check,
    settings: () => settings.current,
    log,
    isPresent: () => isPresent(situation()),
  });
  const announcer = new Announcer({
    inbox,
    log,
    situation,
    sinks: {
      ...toasts,
      showInWindow: (notifications) => events.emit('push', { kind: 'arrived', notifications }),
      forward: (notifications) => ntfy.forward(notifications),
    },
    isInFront: (origin) => terminals.isInFront(origin),
    onChange: () => changed('inbox'),
  });
  const triage = new Triage(inbox, announcer, events);

  const context: AppContext = {
    paths,
    log,
    settings,
    inbox,
    events,
    desktop,
    service,
    situation,
    submit: (batch) => service.submit(batch),
    markReadQuietly: (ids) => triage.markReadQuietly(ids),
    push: (push) => events.emit('push', push),
  };
  const ntfy = startNtfy(context);
  const terminals = startTerminals(context, (origin) => workspaces.showFarPane(origin));
  const workspaces = startWorkspaces(context);
  const output = startOutput(context, workspaces);
  const hooks = startHooks(context, workspaces);
  const setup = startSetup(context);
  const features: Feature<unknown>[] = [workspaces, output, hooks, terminals, setup, ntfy];
  const stops = [keepInboxTrimmed(inbox, context), guard.stop];

  // What is committed before `start` stays undecided until then.
  const start = async (): Promise<void> => {
    await ntfy.ready;
    const readers = { command: shellRecordReader(() => settings.current) };
    stops.push(
      watchSpool({ directory: paths.spool, log, readers, commit: (batch) => service.submit(batch) }),
    );
    // What ended while the app was down must not get a toast first.
    service.sessions.check();
    announcer.start();
    stops.push(startAgentClients(service, paths.home, log));
  };
  service.on('committed', (receipts) => triage.onCommitted(receipts));
  service.on('holders', () => {
    announcer.step({ redraw: 'correct' });
    changed('sessions');
  });
  events.on('visited', (thread) =>
    announcer.step({ visited: inbox.requestsIn(thread).map(({ notificationId }) => notificationId) }),
  );
  settings.onChange(() => {
    service.applySettings();
    announcer.step();
    changed('settings');
  });
  for (const event of ['focus', 'presence', 'resume'] as const) desktop.on(event, () => announcer.step());

  return {
    ...{ context, inbox, announcer, triage, workspaces, output, terminals, say, start },
    handlers: {
      ...inboxHandlers(inbox, service, triage, settings),
      ...agentHandlers(service),
      ...workspaces.handlers,
      ...output.handlers,
      ...hooks.handlers,
      ...terminals.handlers,
      ...setup.handlers,
      ...ntfy.handlers,
    },
    async stopFeatures() {
      service.stop();
      for (const result of await Promise.allSettled(features.map(async (feature) => feature.stop?.()))) {
        if (result.status === 'rejected')
          log.error(`A feature did not stop cleanly: ${messageOf(result.reason)}`);
      }
    },
    close() {
      for (const stop of stops) stop();
      announcer.stop();
      inbox.close();
    },
  };
}
