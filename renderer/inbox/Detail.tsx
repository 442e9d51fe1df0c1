import { SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Notification } from '../../shared/notification';
import type { Problem } from '../../shared/problem';
import { SendToAgent } from '../sessions/SendToAgent';
import { useCall } from '../ui/api';
import { Button } from '../ui/Button';
import { EmptyState } from '../ui/EmptyState';
import { useKeys } from '../ui/useKeys';
import type { Navigate } from '../ui/view';
import { windowActions } from './actions';
import type { Triage } from './useTriage';
import { stopWaiting } from './changes';
import { DetailHeader } from './DetailHeader';
import { HistoryMenu } from './History';
import { JobButtons } from './JobButtons';
import { JobDetail } from './JobDetail';
import { Steps } from './Steps';
import { TextDetail } from './TextDetail';
import './detail.css';

interface DetailProps {
  /** It is null when it is gone, and undefined while it is read or the job has none yet. */
  notification: Notification | null | undefined;
  jobId: string | undefined;
  triage: Triage;
  navigate: Navigate;
  onBack: () => void;
}

export function Detail({ notification, jobId, triage, navigate, onBack }: DetailProps): ReactNode {
  const { data, error } = useCall('getJob', jobId ? { jobId } : null, ['jobs']);
  const job = data ?? undefined;
  const jobIsGone = data === null || error !== undefined;

  if (notification === null || (!notification && jobIsGone))
    return (
      <EmptyState
        icon={SearchX}
        title="It is no longer here"
        actions={<Button onClick={onBack}>Back</Button>}
      >
        It was deleted, replaced by a newer one, or removed to keep the inbox within its limit.
      </EmptyState>
    );
  if (!notification && !job) return null;

  const actions = (problem?: Problem): ReactNode => (
    <div className="cluster">
      {notification && <ActionButtons notification={notification} problem={problem} navigate={navigate} />}
      {job && <JobButtons job={job} navigate={navigate} />}
      {job?.status === 'failed' && <SendToAgent job={job} />}
      {job && <Steps jobId={job.id} navigate={navigate} />}
      {job && notification && <HistoryMenu notification={notification} navigate={navigate} />}
    </div>
  );
  return (
    <>
      <DetailHeader notification={notification} job={job} triage={triage} onBack={onBack} />
      {job ? (
        <JobDetail key={job.id} job={job} notification={notification} actions={actions} />
      ) : (
        notification &&
        (!jobId || jobIsGone) && (
          <TextDetail
            key={notification.id}
            notification={notification}
            actions={actions()}
            navigate={navigate}
          />
        )
      )}
    </>
  );
}

interface ActionButtonsProps {
  notification: Notification;
  problem: Problem | undefined;
  navigate: Navigate;
}

function ActionButtons({ notification, problem, navigate }: ActionButtonsProps): ReactNode {
  const { id, waiting, requestId } = notification;
  // While a card can take the answer, the main button is the card's.
  const hasCard = Boolean(
    useCall('getRequest', waiting && requestId ? { requestId } : null, ['sessions']).data,
  );
  const actions = windowActions(notification, navigate, problem);
  useKeys({ Enter: actions[0]?.go, t: actions.find(({ action }) => action === 'terminal')?.go });
  return (
    <>
      {actions.map(({ label, icon, go }, index) => (
        <Button
          key={label}
          icon={icon}
          variant={index === 0 && !hasCard ? 'primary' : 'default'}
          title={index === 0 ? 'Enter' : undefined}
          onClick={go}
        >
          {label}
        </Button>
      ))}
      {waiting && (
        <Button
          variant="quiet"
          title="Takes it off Waiting, and tells the agent nothing (E)"
          onClick={() => void stopWaiting({ ids: [id] })}
        >
          Dismiss without answering
        </Button>
      )}
    </>
  );
}
