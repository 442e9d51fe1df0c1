import {
  Bell,
  BellOff,
  CheckCheck,
  Folder,
  FolderPlus,
  Keyboard,
  Play,
  Server,
  Settings2,
  Square,
  SunMoon,
  Undo2,
  type LucideIcon,
} from 'lucide-react';
import type { Route } from '../../shared/api/app';
import type { ActiveJob } from '../../shared/api/inbox';
import { PAUSES } from '../../shared/pauses';
import { SETTING_SECTIONS, SETTINGS } from '../../shared/settings';
import { refOf, runnableTasks, type NamedProject } from '../../shared/task-order';
import { taskKey } from '../../shared/task-ref';
import { markRead } from '../inbox/changes';
import { showMachines } from '../machines/MachinesDialog';
import { pauseFor } from '../settings/pause';
import { showSettings, SHOWN_KEYS } from '../settings/place';
import { addProject, projectKey, shownProject } from '../tasks/place';
import { runTask } from '../tasks/run';
import { act } from '../ui/api';
import { MOD } from '../ui/useKeys';
import type { Navigate } from '../ui/view';
import { undoStack } from '../undo/stack';
import { undoLast } from '../undo/undo-last';

export interface PaletteCommand {
  id: string;
  title: string;
  icon: LucideIcon;
  project?: string;
  /** The detail is dimmed, beside the title. */
  detail?: string;
  shortcut?: string;
  run: () => unknown;
}

export interface PaletteGroup {
  title: string;
  commands: PaletteCommand[];
  /** This many show before anything is typed. Without it, all do. */
  atFirst?: number;
}

export interface PaletteContext {
  navigate: Navigate;
  views: { view: Route['view']; title: string; icon: LucideIcon }[];
  onShowKeys: () => void;
}

interface State {
  projects: NamedProject[];
  jobs: ActiveJob[];
  paused: boolean;
}

function taskGroups({ projects, jobs }: State, { navigate }: PaletteContext): PaletteGroup[] {
  const watch = (jobId: string): void => navigate({ view: 'inbox', jobId });
  const running = jobs.filter(({ kind, parentId }) => kind === 'task' && !parentId);
  const runningKeys = new Set(running.map(taskKey));
  const tasks = runnableTasks(projects)
    .map((each) => ({ ...each, id: taskKey(refOf(each)) }))
    .filter(({ id }) => !runningKeys.has(id));
  return [
    {
      title: 'Run a task',
      atFirst: 6,
      commands: tasks.map((each) => ({
        id: each.id,
        title: each.task.label,
        icon: Play,
        project: each.project.name,
        detail: each.task.detail,
        run: () => runTask(refOf(each), watch),
      })),
    },
    {
      title: 'Running',
      commands: running.map(({ id, label, workspace, daemon, project }) => ({
        id,
        title: `Stop ${label}`,
        icon: Square,
        project:
          projects.find((each) => each.path === workspace && each.daemon?.id === daemon)?.name ?? project,
        run: () => act('stopJob', { jobId: id }),
      })),
    },
  ];
}

function appCommands({ paused }: State, { navigate, views, onShowKeys }: PaletteContext): PaletteCommand[] {
  return [
    ...views.map(({ view, title, icon }, index) => ({
      title: `Go to ${title}`,
      icon,
      shortcut: `${MOD} ${index + 1}`,
      run: () => navigate({ view }),
    })),
    { title: 'Mark all read', icon: CheckCheck, run: () => markRead({ filter: { snoozed: false } }, true) },
    ...(paused ? [{ title: 'Resume notifications', icon: Bell, run: () => pauseFor(null) }] : []),
    ...PAUSES.map(({ length, ms }) => ({
      title: `Pause notifications for ${length}`,
      icon: BellOff,
      run: () => pauseFor(ms),
    })),
    {
      title: 'Add project…',
      icon: FolderPlus,
      run: async () => (await addProject()) && navigate({ view: 'tasks' }),
    },
    { title: 'Machines: SSH, WSL, Docker…', icon: Server, run: showMachines },
    { title: 'Undo', detail: undoStack.get().at(-1)?.text, icon: Undo2, shortcut: 'Z', run: undoLast },
    ...['light', 'dark', 'system'].map((value) => ({
      title: `Use the ${value} theme`,
      icon: SunMoon,
      run: () => act('setSetting', { key: 'window.theme', value }),
    })),
    { title: 'Keyboard shortcuts', icon: Keyboard, shortcut: '?', run: onShowKeys },
  ].map((command) => ({ ...command, id: command.title }));
}

export function paletteGroups(state: State, context: PaletteContext): PaletteGroup[] {
  const { navigate } = context;
  const projects = state.projects.map((project) => ({
    id: projectKey(project),
    title: project.name,
    icon: Folder,
    run() {
      shownProject.set(projectKey(project));
      navigate({ view: 'tasks' });
    },
  }));
  const settings = SHOWN_KEYS.map((key) => {
    const { label, section } = SETTINGS[key];
    return {
      id: key,
      title: label,
      icon: Settings2,
      detail: SETTING_SECTIONS[section],
      run: () => showSettings(navigate, section, label),
    };
  });
  return [
    ...taskGroups(state, context),
    { title: 'Commands', commands: appCommands(state, context) },
    { title: 'Projects', commands: projects, atFirst: 0 },
    { title: 'Settings', commands: settings, atFirst: 0 },
  ];
}
