import { Unplug } from 'lucide-react';
import type { ReactNode } from 'react';
import { showMachines } from '../machines/MachinesDialog';
import { projectKey, shownProject } from '../tasks/place';
import { act } from '../ui/api';
import { Banner } from '../ui/Banner';
import { Button } from '../ui/Button';
import { EmptyState } from '../ui/EmptyState';
import type { Navigate } from '../ui/view';

export interface OutOfReachProps {
  /** These name the servers and machines that are out of reach. */
  lost: string[];
  navigate: Navigate;
}

function describe(lost: string[]): string {
  return lost.length === 1 ? `${lost[0]} is out of reach` : `${lost.length} servers are out of reach`;
}

/** A server's reason is on its project's page. A machine may have no project, so its reason is under Machines. */
async function showReason(navigate: Navigate): Promise<void> {
  const reply = await act('listWorkspaces', {});
  const project = reply.ok && reply.data.find(({ daemon }) => daemon?.connected === false);
  if (!project) return showMachines();
  shownProject.set(projectKey(project));
  navigate({ view: 'tasks' });
}

const seeWhy = (navigate: Navigate): ReactNode => (
  <Button onClick={() => void showReason(navigate)}>See why</Button>
);

export function OutOfReachPane({ lost, navigate }: OutOfReachProps): ReactNode {
  return (
    <EmptyState icon={Unplug} title={describe(lost)} actions={seeWhy(navigate)}>
      The app keeps trying, and catches up when the connection is back.
    </EmptyState>
  );
}

export function OutOfReachBanner({ lost, navigate }: OutOfReachProps): ReactNode {
  return (
    <Banner severity="warn" actions={seeWhy(navigate)}>
      {describe(lost)}
    </Banner>
  );
}
