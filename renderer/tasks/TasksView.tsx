import { Folder, FolderPlus, LayoutList, Play, Plus, Server } from 'lucide-react';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import type { ActiveJob } from '../../shared/api/inbox';
import { namedProjects, type NamedProject } from '../../shared/task-order';
import { showMachines } from '../machines/MachinesDialog';
import { act, useCall } from '../ui/api';
import { Banner } from '../ui/Banner';
import { Button } from '../ui/Button';
import { EmptyState } from '../ui/EmptyState';
import { shortPath } from '../ui/host';
import { IconButton } from '../ui/IconButton';
import { RunningIcon } from '../ui/JobIcon';
import { Menu } from '../ui/Menu';
import { Page } from '../ui/Page';
import { SearchField } from '../ui/SearchField';
import { SeverityIcon } from '../ui/SeverityIcon';
import { SidebarLayout, type SidebarItem } from '../ui/Sidebar';
import { focusFirstRow, STOP_KEYS } from '../ui/stops';
import { useStore } from '../ui/store';
import { useKeys } from '../ui/useKeys';
import type { ViewProps } from '../ui/view';
import { OverviewPage, SearchPage } from './AllProjectsPage';
import { DaemonDialog } from './DaemonDialog';
import { jobsOf } from './groups';
import { addProject, OVERVIEW, projectKey, shownProject } from './place';
import { ProjectPage } from './ProjectPage';
import './tasks.css';

/** Fewer projects than this are seen at a glance. */
const MANY_PROJECTS = 10;
const RECENT_PROJECTS = 5;

function recentProjects(projects: NamedProject[]): string[] {
  if (projects.length < MANY_PROJECTS) return [];
  return projects
    .map((project) => ({
      key: projectKey(project),
      at: Math.max(0, ...project.tasks.map(({ lastRunAt }) => lastRunAt ?? 0)),
    }))
    .filter(({ at }) => at > 0)
    .sort((a, b) => b.at - a.at)
    .slice(0, RECENT_PROJECTS)
    .map(({ key }) => key);
}

function sidebarItem(project: NamedProject, jobs: ActiveJob[]): SidebarItem {
  const { name, path, daemon, missing } = project;
  return {
    key: projectKey(project),
    title: name,
    icon: daemon ? Server : Folder,
    group: 'Projects',
    tooltip: shortPath(path),
    mark:
      missing || daemon?.connected === false ? (
        <SeverityIcon severity="warn" size={14} />
      ) : (
        jobsOf(project, jobs).length > 0 && <RunningIcon />
      ),
  };
}

export function TasksView({ navigate }: ViewProps): ReactNode {
  const { data: workspaces, error, reload } = useCall('listWorkspaces', {}, ['workspaces']);
  const jobs = useCall('activeJobs', {}, ['jobs']).data ?? [];
  const chosen = useStore(shownProject);
  const [search, setSearch] = useState('');
  const [addsServer, setAddsServer] = useState(false);
  const field = useRef<HTMLInputElement>(null);
  useKeys({ ...STOP_KEYS, '/': () => field.current?.select(), Escape: () => setSearch('') });

  // A server does not say when its tasks change.
  useEffect(() => void act('refreshWorkspaces', {}), []);

  const projects = namedProjects(workspaces ?? []);
  // They are chosen once as the view opens, so that running a task moves nothing in the list.
  const [recent, setRecent] = useState<string[]>();
  if (workspaces && !recent) setRecent(recentProjects(projects));
  const items = projects.map((each) => sidebarItem(each, jobs));
  const serverDialog = addsServer && <DaemonDialog onClose={() => setAddsServer(false)} />;
  if (projects.length === 0)
    return (
      <>
        <Page wide title="Tasks">
          {error && (
            <Banner severity="error" actions={<Button onClick={reload}>Try again</Button>}>
              {error}
            </Banner>
          )}
          {workspaces && (
            <EmptyState
              icon={Play}
              title="No projects yet"
              actions={
                <>
                  <Button variant="primary" icon={FolderPlus} onClick={() => void addProject()}>
                    Add project…
                  </Button>
                  <Button icon={Server} onClick={() => setAddsServer(true)}>
                    Connect to a server…
                  </Button>
                </>
              }
            >
              Add a folder to run its scripts and tasks from here, the tray or the keyboard.
            </EmptyState>
          )}
        </Page>
        {serverDialog}
      </>
    );

  // An overview is of no use with one project, nor before anything has run.
  const hasOverview = projects.length > 1;
  const hasRun = projects.some(({ tasks }) => tasks.some(({ lastRunAt, pinned }) => lastRunAt ?? pinned));
  const project =
    projects.find((each) => projectKey(each) === chosen) ??
    (hasOverview && (hasRun || chosen === OVERVIEW) ? undefined : projects[0]);
  const searching = search.trim() !== '';
  const common = { jobs, onOpen: (jobId: string) => navigate({ view: 'inbox', jobId }) };
  return (
    <>
      <SidebarLayout
        label="Projects"
        items={[
          ...(hasOverview ? [{ key: OVERVIEW, title: 'Overview', icon: LayoutList }] : []),
          ...items.filter(({ key }) => recent?.includes(key)).map((item) => ({ ...item, group: 'Recent' })),
          ...items.filter(({ key }) => !recent?.includes(key)),
        ]}
        current={searching ? undefined : project ? projectKey(project) : OVERVIEW}
        onSelect={(key) => {
          setSearch('');
          shownProject.set(key);
        }}
        header={
          <>
            <SearchField
              ref={field}
              label="Search tasks"
              placeholder="Search tasks"
              value={search}
              onChange={setSearch}
              keys={{
                Enter: focusFirstRow,
                ArrowDown: focusFirstRow,
              }}
            />
            <Menu
              trigger={<IconButton icon={Plus} label="Add" />}
              items={[
                { label: 'Add project…', onSelect: () => void addProject() },
                { label: 'Machines…', onSelect: showMachines },
                { label: 'Connect to a server…', onSelect: () => setAddsServer(true) },
              ]}
            />
          </>
        }
      >
        {searching ? (
          <SearchPage projects={projects} search={search} {...common} />
        ) : project ? (
          <ProjectPage key={projectKey(project)} project={project} {...common} />
        ) : (
          <OverviewPage projects={projects} {...common} />
        )}
      </SidebarLayout>
      {serverDialog}
    </>
  );
}
