import { Ellipsis, ListTodo } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ActiveJob } from '../../shared/api/inbox';
import { isMachineLink } from '../../shared/machine-link';
import type { NamedProject } from '../../shared/task-order';
import { act, useCall } from '../ui/api';
import { Banner } from '../ui/Banner';
import { Button } from '../ui/Button';
import { askToConfirm } from '../ui/Confirmation';
import { copyText } from '../ui/copy';
import { EmptyState } from '../ui/EmptyState';
import { shortPath } from '../ui/host';
import { IconButton } from '../ui/IconButton';
import { Menu } from '../ui/Menu';
import { Page } from '../ui/Page';
import { offerUndo } from '../undo/stack';
import { ConnectionBanner, ConnectionState } from './Connection';
import { listTasks, projectGroups } from './groups';
import { TaskGroups } from './TaskGroups';

const MAX_WARNINGS = 5;

interface ProjectPageProps {
  project: NamedProject;
  jobs: ActiveJob[];
  onOpen: (jobId: string) => void;
}

/** A folder goes at once, with Undo. A server asks first, since its token goes with it. */
async function remove({ path, name, daemon }: NamedProject): Promise<void> {
  if (daemon && isMachineLink(daemon.id))
    await act('listMachineFolder', { id: daemon.id, path, listed: false });
  else if (daemon) {
    const body =
      'The app disconnects and forgets its token. Its notifications stay, and its tasks go on running.';
    if (await askToConfirm({ title: `Remove ${daemon.name}?`, body, action: 'Remove' }))
      await act('removeDaemon', { id: daemon.id });
  } else if ((await act('removeWorkspace', { path })).ok) {
    offerUndo(`Removed ${name} from the list`, [{ kind: 'project', path }]);
  }
}

export function ProjectPage({ project, jobs, onOpen }: ProjectPageProps): ReactNode {
  const { path, name, daemon, warnings, missing, temporary } = project;
  const recent = useCall('recentRuns', { workspace: path, daemon: daemon?.id }, ['jobs']).data;
  const tasks = listTasks(project, jobs);
  const items = [
    { label: 'Copy path', onSelect: () => void copyText(path) },
    ...(temporary ? [{ label: 'Keep in the list', onSelect: () => void act('addWorkspace', { path }) }] : []),
    { label: 'Remove from the list', onSelect: () => void remove(project) },
  ];

  return (
    <Page
      wide
      title={name}
      description={`${daemon?.machine ? path : shortPath(path)}${temporary ? ' · listed for a week after its last run' : ''}`}
      actions={
        <>
          {daemon && <ConnectionState daemon={daemon} />}
          <Menu trigger={<IconButton icon={Ellipsis} label={`More for ${name}`} />} items={items} />
        </>
      }
    >
      {daemon && !daemon.connected && <ConnectionBanner daemon={daemon} />}
      {missing ? (
        <Banner
          severity="warn"
          actions={<Button onClick={() => void act('removeWorkspace', { path })}>Forget</Button>}
        >
          This folder was moved or deleted.
        </Banner>
      ) : (
        warnings.slice(0, MAX_WARNINGS).map((warning, index) => (
          <Banner key={index} severity="warn">
            {warning}
            {index === MAX_WARNINGS - 1 &&
              warnings.length > MAX_WARNINGS &&
              ` (and ${warnings.length - MAX_WARNINGS} more)`}
          </Banner>
        ))
      )}
      <TaskGroups
        tasks={tasks}
        groups={projectGroups(tasks)}
        runsOf={(wanted) => recent?.find(({ label }) => label === wanted)?.runs ?? []}
        onOpen={onOpen}
      />
      {tasks.length + warnings.length === 0 && !missing && daemon?.connected !== false && (
        <EmptyState icon={ListTodo} title="No tasks here yet">
          Add a script to package.json, or a task to .vscode/tasks.json, and it shows at once.
        </EmptyState>
      )}
    </Page>
  );
}
