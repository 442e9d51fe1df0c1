// An agent's notification, a shell command's and a message have no output, so their detail is text.
import type { ReactNode } from 'react';
import type { Notification } from '../../shared/notification';
import { formatDuration } from '../../shared/text';
import { RequestCard } from '../requests/RequestCard';
import { ReplyBox } from '../sessions/ReplyBox';
import { Markdown } from '../ui/Markdown';
import { formatElapsed, formatMoment } from '../ui/time';
import { useNow } from '../ui/useNow';
import type { Navigate } from '../ui/view';
import { HistoryList } from './History';
import { HookOutput } from './HookOutput';
import { folderOf, isCommand } from './words';

interface TextDetailProps {
  notification: Notification;
  actions: ReactNode;
  navigate: Navigate;
}

export function TextDetail({ notification, actions, navigate }: TextDetailProps): ReactNode {
  // A long message would push the buttons out of sight.
  const leadsWithActions = notification.kind === 'agent.finished' || notification.kind === 'agent.failed';
  return (
    <div className="detail-lead detail-text" role="group" aria-label="Text" tabIndex={0}>
      {leadsWithActions && actions}
      <Text notification={notification} navigate={navigate} />
      {leadsWithActions && notification.thread && <ReplyBox thread={notification.thread} />}
      {!leadsWithActions && actions}
      {notification.detail && <HookOutput text={notification.detail} open />}
      <Facts notification={notification} />
      <HistoryList notification={notification} navigate={navigate} />
    </div>
  );
}

function Text({ notification, navigate }: Omit<TextDetailProps, 'actions'>): ReactNode {
  const { kind, message, body } = notification;
  if (isCommand(notification)) return null;
  if (kind === 'agent.approval' || kind === 'agent.question')
    return <RequestCard {...{ notification, navigate }} />;
  if (message) return <Markdown text={message} />;
  return body && <p className="detail-body">{body}</p>;
}

function Facts({ notification }: { notification: Notification }): ReactNode {
  const { label, exitCode, durationMs, createdAt, waiting, url } = notification;
  const now = useNow(waiting ? 1_000 : null);
  const folder = folderOf(notification);
  const command = isCommand(notification);
  const facts = Object.entries({
    Program: command && label && <code>{label}</code>,
    Folder: folder && <code>{folder}</code>,
    Link: url,
    Started: command && durationMs !== undefined && formatMoment(createdAt - durationMs, now),
    Took: durationMs !== undefined && formatDuration(durationMs),
    'Exit code': exitCode !== undefined && String(exitCode),
    'Waiting for': waiting && formatElapsed(createdAt, now),
  }).filter(([, value]) => value);
  if (facts.length === 0) return null;
  return (
    <dl className="facts">
      {facts.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
