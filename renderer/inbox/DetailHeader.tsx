import { ArrowLeft, Bell, BellMinus, Ellipsis } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { isActive, type KnownJob } from '../../shared/job';
import { UNDECIDED, type Notification } from '../../shared/notification';
import { plural } from '../../shared/text';
import { copyText } from '../ui/copy';
import { IconButton } from '../ui/IconButton';
import { Menu } from '../ui/Menu';
import { ProjectChip } from '../ui/ProjectChip';
import { formatElapsed, formatMoment, formatUntil } from '../ui/time';
import { useNow } from '../ui/useNow';
import { ChangeButtons, forOne } from './ChangeButtons';
import type { Triage } from './useTriage';
import { JobIcon } from '../ui/JobIcon';
import { SourceIcon } from './SourceIcon';
import { headlineOf } from './words';

interface DetailHeaderProps {
  notification: Notification | undefined;
  job: KnownJob | undefined;
  triage: Triage;
  onBack: () => void;
}

export function DetailHeader({ notification, job, triage, onBack }: DetailHeaderProps): ReactNode {
  const now = useNow(job && isActive(job) ? 1_000 : 60_000);
  const at = notification?.createdAt ?? job?.startedAt;
  const facts = [
    at !== undefined && formatMoment(at, now),
    job?.exitCode ? `exit code ${job.exitCode}` : job?.status === 'failed' && job.signal,
    notification && notification.count > 1 && plural(notification.count, 'time'),
    notification?.snoozedUntil && `snoozed ${formatUntil(notification.snoozedUntil, now)}`,
  ];
  return (
    <div className="detail-header" data-over-output={job !== undefined}>
      <IconButton
        className="detail-back"
        icon={ArrowLeft}
        label="Back to the list"
        shortcut="Esc"
        onClick={onBack}
      />
      {notification ? (
        <SourceIcon of={notification} />
      ) : (
        <span className="source-icon">{job && <JobIcon job={job} />}</span>
      )}
      <div className="grow">
        <h2 title={notification?.title}>
          {notification ? headlineOf(notification) : job && describeJob(job, now)}
        </h2>
        <div className="detail-facts muted">
          <ProjectChip of={notification ?? job ?? {}} />
          <span>{facts.filter(Boolean).join(' · ')}</span>
          {notification && <Delivery key={notification.id} {...notification.delivery} />}
        </div>
      </div>
      {notification && (
        <div className="detail-tools">
          <ChangeButtons triage={triage} {...forOne(notification)} />
          <Menu
            trigger={<IconButton icon={Ellipsis} label="More" />}
            items={[
              { label: 'Mute…', hint: 'M', onSelect: () => triage.mute(notification) },
              { label: 'Copy text', onSelect: () => void copyText(textOf(notification)) },
            ]}
          />
        </div>
      )}
    </div>
  );
}

/** A tooltip says why it did or did not interrupt, and a click or Enter spells that out. */
function Delivery({ toast, reason }: Notification['delivery']): ReactNode {
  const [spelledOut, setSpelledOut] = useState(false);
  if (reason === UNDECIDED) return null;
  const text = `${toast ? 'You were notified' : 'No desktop notification'}: ${reason}`;
  return (
    <>
      <IconButton
        icon={toast ? Bell : BellMinus}
        label={text}
        aria-expanded={spelledOut}
        onClick={() => setSpelledOut(!spelledOut)}
      />
      {spelledOut && <span>{text}</span>}
    </>
  );
}

function textOf({ title, message, body, detail }: Notification): string {
  return [title, message ?? body, detail].filter(Boolean).join('\n');
}

function describeJob(job: KnownJob, now: number): string {
  return isActive(job)
    ? `${job.label} is ${job.status} (${formatElapsed(job.startedAt, now)})`
    : `${job.label} ${job.status} (${formatElapsed(job.startedAt, job.endedAt ?? now)})`;
}
