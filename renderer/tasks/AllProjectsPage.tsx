import { History, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ActiveJob } from '../../shared/api/inbox';
import type { NamedProject } from '../../shared/task-order';
import { formatCount } from '../../shared/text';
import { EmptyState } from '../ui/EmptyState';
import { Page } from '../ui/Page';
import { scoreOf } from '../ui/ranking';
import { MOD } from '../ui/useKeys';
import { leadingGroups, listTasks } from './groups';
import { TaskGroups } from './TaskGroups';

const RECENT = 12;
const MAX_RESULTS = 100;

interface AllProjectsProps {
  projects: NamedProject[];
  jobs: ActiveJob[];
  onOpen: (jobId: string) => void;
}

export function OverviewPage({ projects, jobs, onOpen }: AllProjectsProps): ReactNode {
  const tasks = projects.flatMap((project) => listTasks(project, jobs));
  const groups = leadingGroups(tasks, RECENT);
  return (
    <Page wide title="Overview" description="What is running, pinned and recent in all your projects.">
      <TaskGroups tasks={tasks} groups={groups} onOpen={onOpen} />
      {groups.length === 0 && (
        <EmptyState icon={History} title="Nothing has run yet">
          Choose a project, or press <kbd>{MOD}+K</kbd> and type the name of a task.
        </EmptyState>
      )}
    </Page>
  );
}

export function SearchPage({
  projects,
  jobs,
  search,
  onOpen,
}: AllProjectsProps & { search: string }): ReactNode {
  const found = projects
    .flatMap((project) => listTasks(project, jobs))
    .map((listed) => {
      const { project, task } = listed;
      return {
        ...listed,
        score: scoreOf({ title: task.label, project: project.name, detail: task.detail }, search),
      };
    })
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score || (b.task.lastRunAt ?? 0) - (a.task.lastRunAt ?? 0));
  const keys = found.slice(0, MAX_RESULTS).map(({ key }) => key);
  return (
    <Page
      wide
      title="Search results"
      description={
        found.length > MAX_RESULTS &&
        `The first ${MAX_RESULTS} of ${formatCount(found.length)}. Add a word to narrow them.`
      }
    >
      {found.length > 0 ? (
        <TaskGroups key={search} tasks={found} groups={[{ title: 'Tasks', keys }]} onOpen={onOpen} />
      ) : (
        <EmptyState icon={SearchX} title="No task matches">
          The search looks at each task's name, command and project.
        </EmptyState>
      )}
    </Page>
  );
}
