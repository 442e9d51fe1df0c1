import type { Menu } from 'electron';
import type { Push, Topic } from '../../../shared/api';
import { messageOf } from '../../../shared/errors';
import { namedProjects, type NamedProject } from '../../../shared/task-order';
import { pauseEnd } from '../../core/attention/situation';
import type { Inbox } from '../../store/sqlite/inbox';
import type { AppContext } from '../../service/context';
import type { Workspaces } from '../../service/workspaces/contract';
import type { TrayActions } from './actions';
import { onTrayHost, panelBus } from './host';
import type { TrayIcon } from './icon';
import { trayMenu } from './menu';
import { buildMenu, releaseMenu } from './menu-pool';
import { OpenMenu } from './open-menu';
import { watchPanelCalls } from './panel-calls';
import { runMenu } from './run-menu';
import { trayIcon, trayTooltip, type TrayState } from './state';

const LATEST = 5;
/** A flood of changes redraws the tray at this pace, and the first of them waits for its toast. */
const SETTLE_MS = 100;
const LONGEST_WAIT_MS = 3_600_000;
const TOPICS: Topic[] = ['inbox', 'jobs', 'sessions', 'workspaces', 'settings'];

interface TrayNeeds {
  inbox: Inbox;
  workspaces: Workspaces;
  actions: TrayActions;
}

/** Keeps the icon and its menu true. Returns the way to stop. */
export function runTray(
  tray: TrayIcon,
  { settings, events, log, service }: AppContext,
  { inbox, workspaces, actions }: TrayNeeds,
): () => void {
  let settling: NodeJS.Timeout | undefined;
  let pauseEnding: NodeJS.Timeout | undefined;
  let tasks: { projects: NamedProject[]; menu: Menu; signature: string } | undefined;
  let areTasksStale = false;
  let shown: Menu | undefined;
  const drawn = { icon: 'idle', tooltip: '', menu: '' };

  const openMenu = new OpenMenu({
    onReopening: () => redraw({ isReopening: true }),
    // A click closes the menu before it is carried out, and must still find its entry.
    onClosed: () => schedule(),
  });

  const readTasks = (): NonNullable<typeof tasks> => {
    const projects = namedProjects(workspaces.list());
    const template = runMenu(projects, actions);
    const signature = JSON.stringify([template, projects.map(({ path, daemon }) => [path, daemon?.id])]);
    const menu = tasks?.signature === signature ? tasks.menu : buildMenu(template);
    return { projects, signature, menu };
  };

  const drawMenu = (state: TrayState, now: number): void => {
    if (!tasks || areTasksStale) tasks = readTasks();
    areTasksStale = false;
    const { projects, menu: runMenu, signature } = tasks;
    const latest = inbox.list({ waitingFirst: true, snoozed: false, limit: LATEST, offset: 0 });
    const sessions = service.sessions.live();
    const content = { state, latest, projects, sessions, now };
    const targets = [latest, state.jobs]
      .flat()
      .map(({ id }) => id)
      .concat(sessions.map(({ thread }) => thread));
    const next = JSON.stringify([trayMenu(content, actions), targets]) + signature;
    if (next === drawn.menu) return;
    const menu = buildMenu(trayMenu({ ...content, runMenu }, actions));
    openMenu.watch(menu);
    tray.setContextMenu(menu);
    releaseMenu(shown, runMenu);
    shown = menu;
    drawn.menu = next;
  };

  const draw = (isReopening: boolean): void => {
    const now = Date.now();
    const pausedUntil = pauseEnd({ now, settings: settings.current });
    const state: TrayState = {
      ...inbox.counts(),
      jobs: inbox.activeJobs().filter(({ parentId }) => !parentId),
      disconnected: workspaces.daemons().filter(({ connected }) => !connected).length,
      pausedUntil,
    };
    const [icon, tooltip] = [trayIcon(state), trayTooltip(state, now)];
    if (icon !== drawn.icon) tray.setIcon((drawn.icon = icon));
    // On Linux a new tooltip rebuilds the menu too, and on macOS a new title moves it.
    if (!openMenu.isOpen && tooltip !== drawn.tooltip) {
      tray.setToolTip((drawn.tooltip = tooltip));
      if (process.platform === 'darwin') tray.setTitle(state.waiting > 0 ? String(state.waiting) : '');
    }
    if (!openMenu.isOpen || isReopening) drawMenu(state, now);

    clearTimeout(pauseEnding);
    if (pausedUntil !== null)
      pauseEnding = setTimeout(redraw, Math.min(pausedUntil - now + 1, LONGEST_WAIT_MS));
  };
  const redraw = ({ isReopening = false } = {}): void => {
    clearTimeout(settling);
    settling = undefined;
    try {
      draw(isReopening);
    } catch (error) {
      log.error(`The tray could not be drawn: ${messageOf(error)}`);
    }
  };
  const schedule = (): void => void (settling ??= setTimeout(redraw, SETTLE_MS));
  const onPush = (push: Push): void => {
    if (push.kind !== 'changed' || !TOPICS.includes(push.topic)) return;
    if (push.topic === 'workspaces') areTasksStale = true;
    schedule();
  };

  // On macOS a click opens the menu.
  if (process.platform !== 'darwin') tray.on('click', () => actions.show());
  const bus = panelBus();
  if (bus) onTrayHost(bus, () => tray.recreate());
  const panelCalls = bus && watchPanelCalls(bus, (change) => openMenu.notePanelCall(change));
  events.on('push', onPush);
  redraw();
  return () => {
    events.off('push', onPush);
    [settling, pauseEnding].forEach(clearTimeout);
    openMenu.stop();
    panelCalls?.close();
    bus?.close();
    tray.destroy();
  };
}
