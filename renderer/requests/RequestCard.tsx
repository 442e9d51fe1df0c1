import { useEffect, useState, type ReactNode } from 'react';
import { showInvisible, showInvisibleInBlock } from '../../shared/invisible';
import type { Notification } from '../../shared/notification';
import { SETTLE_MS, type Answer, type Outcome, type RequestDetails } from '../../shared/request';
import { act, useCall } from '../ui/api';
import { showNotice } from '../ui/notices';
import { SeverityIcon } from '../ui/SeverityIcon';
import type { Navigate } from '../ui/view';
import { Choices } from './Choices';
import { Questions } from './Questions';
import { RequestPart } from './RequestParts';
import './requests.css';

interface RequestProps {
  notification: Notification;
  navigate: Navigate;
}

const SURFACES = { toast: 'from the notification', window: 'here', phone: 'from the phone' };

let answeredAt = -Infinity;

function noteAnswer(): void {
  answeredAt = performance.now();
}

function describe({ state, answeredBy, choice }: Outcome): string {
  if (state === 'withdrawn') return 'The agent no longer asks this.';
  if (state === 'expired') return 'No answer was seen, so this no longer counts as waiting.';
  return answeredBy
    ? `You answered ${SURFACES[answeredBy]}: ${choice}`
    : "It was answered in the agent's own prompt.";
}

/** The card has the whole request while it can be answered here, and otherwise what is known of it. */
export function RequestCard({ notification, navigate }: RequestProps): ReactNode {
  const { requestId, outcome, waiting, kind, body, agent } = notification;
  const isOpen = requestId !== undefined && !outcome;
  const details = useCall('getRequest', isOpen ? { requestId } : null, ['sessions']).data;
  if (isOpen && details === undefined) return null;
  if (isOpen && details)
    return <OpenRequest key={requestId} {...{ requestId, details, notification, navigate }} />;

  const text = body && showInvisibleInBlock(body);
  return (
    <div className="request">
      {text &&
        (kind === 'agent.approval' ? <pre className="code-block request-code">{text}</pre> : <p>{text}</p>)}
      {(outcome ?? waiting) && (
        <p className="request-state muted" role="status">
          <SeverityIcon severity={outcome?.state === 'answered' ? 'success' : 'info'} />
          {outcome ? describe(outcome) : `This request cannot be answered from here. Answer it in ${agent}.`}
        </p>
      )}
    </div>
  );
}

interface OpenRequestProps extends RequestProps {
  requestId: string;
  details: RequestDetails;
}

function OpenRequest({ requestId, details, notification, navigate }: OpenRequestProps): ReactNode {
  const { kind, tool, folder, description, parts, questions, choices } = details;
  // A second press that was meant for the last card must not answer this one.
  const [isSettling, setSettling] = useState(() => performance.now() - answeredAt < SETTLE_MS);
  useEffect(() => {
    const timer = setTimeout(() => setSettling(false), SETTLE_MS);
    return () => clearTimeout(timer);
  }, []);

  async function answer(given: Answer): Promise<void> {
    if (performance.now() - answeredAt < SETTLE_MS || isSettling) return;
    noteAnswer();
    const reply = await act('answerRequest', { requestId, answer: given });
    if (!reply.ok) return;
    if (!reply.data.sent)
      return showNotice({ text: 'Your answer came too late: the agent no longer asks that.', failed: true });
    showNotice({ text: `Sent to ${notification.agent}` });
    const others = await act('list', { waiting: true, snoozed: false, limit: 2 });
    const next = others.ok ? others.data.find(({ id }) => id !== notification.id) : undefined;
    if (next) navigate({ view: 'inbox', notificationId: next.id });
  }

  const onAnswer = (given: Answer): void => void answer(given);
  const elsewhere = folder !== notification.workspace && folder;
  return (
    <fieldset className="request" data-open aria-label="Request" disabled={isSettling}>
      {kind === 'approval' && (tool ?? description) && (
        <p>
          <strong>{showInvisible(tool ?? '')}</strong>{' '}
          <span className="muted">{showInvisible(description ?? '')}</span>
        </p>
      )}
      {parts.map((part, index) => (
        <RequestPart key={index} part={part} workspace={notification.workspace} />
      ))}
      {elsewhere && (
        <p className="muted">
          In <code>{showInvisible(elsewhere)}</code>
        </p>
      )}
      {questions.length > 0 && <Questions {...{ requestId, questions, onAnswer }} />}
      {choices.length > 0 && <Choices {...{ requestId, choices, onAnswer }} />}
    </fieldset>
  );
}
