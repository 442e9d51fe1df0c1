import type { ReactNode } from 'react';
import { useCall } from '../ui/api';
import { Button } from '../ui/Button';
import type { Navigate } from '../ui/view';
import { JobIcon } from '../ui/JobIcon';

/** A task's dependencies have no notifications, so these buttons are the way to their output. */
export function Steps({ jobId, navigate }: { jobId: string; navigate: Navigate }): ReactNode {
  const steps = useCall('awaitJob', { jobId }, ['jobs']).data?.steps ?? [];
  return steps.map((step) => (
    <Button
      key={step.id}
      className="step"
      variant="quiet"
      title="Show the output of this step"
      onClick={() => navigate({ view: 'inbox', jobId: step.id })}
    >
      <JobIcon job={step} size={14} />
      <span className="ellipsis">{step.label}</span>
    </Button>
  ));
}
