import { Bot, CircleAlert, CirclePause, LoaderCircle, SquareTerminal } from 'lucide-react';
import { useEffect, type ReactNode } from 'react';
import type { LiveSession } from '../../shared/api/agents';
import { showInvisible } from '../../shared/invisible';
import { oneLine } from '../../shared/text';
import { goToTerminal } from '../inbox/actions';
import { showSettings } from '../settings/place';
import { useCall } from '../ui/api';
import { Button } from '../ui/Button';
import { EmptyState } from '../ui/EmptyState';
import { Fold } from '../ui/Fold';
import { IconButton } from '../ui/IconButton';
import { Page } from '../ui/Page';
import { ProjectChip } from '../ui/ProjectChip';
import { STOP_KEYS } from '../ui/stops';
import { formatElapsed, formatTimestamp } from '../ui/time';
import { useKeys } from '../ui/useKeys';
import { useNow } from '../ui/useNow';
import type { Navigate, ViewProps } from '../ui/view';
import './sessions.css';

/** Nothing reports an agent that is killed while it does not wait, so the view asks again. */
const REFRESH_MS = 3_000;

const STATES = {
  waiting: { title: 'Waiting on you', word: 'Waiting', icon: CircleAlert },
  working: { title: 'Working', word: 'Working', icon: LoaderCircle },
  idle: { title: 'Idle', word: 'Idle', icon: CirclePause },
  ended: { title: 'Ended', word: 'Ended', icon: CirclePause },
};

export function SessionsView({ navigate }: ViewProps): ReactNode {
  const { data: sessions, reload } = useCall('listSessions', {}, ['sessions', 'settings']);
  const now = useNow();
  useKeys(STOP_KEYS);
  useEffect(() => {
    const timer = setInterval(reload, REFRESH_MS);
    return () => clearInterval(timer);
  }, [reload]);

  return (
    <Page wide title="Sessions" description="What each of your coding agents is doing now.">
      {sessions?.length === 0 && (
        <EmptyState
          icon={Bot}
          title="No agent is running"
          actions={<Button onClick={() => showSettings(navigate, 'agents')}>Connect an agent</Button>}
        >
          Each session of a connected coding agent shows here, with what it is doing.
        </EmptyState>
      )}
      {Object.entries(STATES).map(([state, { title }]) => {
        const group = sessions?.filter((session) => session.state === state) ?? [];
        return (
          group.length > 0 && (
            <Fold key={state} title={title} count={group.length} startsOpen>
              <ul>
                {group.map((session) => (
                  <SessionRow key={session.thread} session={session} now={now} navigate={navigate} />
                ))}
              </ul>
            </Fold>
          )
        );
      })}
    </Page>
  );
}

function SessionRow({
  session,
  now,
  navigate,
}: {
  session: LiveSession;
  now: number;
  navigate: Navigate;
}): ReactNode {
  const { thread, agent, title, state, since, latest, takesReply, origin } = session;
  const { word, icon: Icon } = STATES[state];
  const message = state === 'working' ? undefined : latest;
  const opens = state === 'waiting' ? 'Answer' : takesReply ? 'Reply' : 'Last message';
  return (
    <li className="session" data-state={state} aria-label={`${agent} in ${session.project ?? 'no project'}`}>
      <Icon size={16} aria-hidden />
      <div className="session-text">
        <div className="session-line">
          <strong className="ellipsis">{title ? `${agent}: ${showInvisible(title)}` : agent}</strong>
          <ProjectChip of={session} />
        </div>
        <div className="session-line muted">
          <span className="session-state" title={`Since ${formatTimestamp(since)}`}>
            {word} for {formatElapsed(since, now)}
          </span>
          {message?.body && (
            <span className="session-message ellipsis">{showInvisible(oneLine(message.body))}</span>
          )}
        </div>
      </div>
      <div className="cluster">
        {message && (
          <Button
            variant={state === 'waiting' ? 'primary' : 'default'}
            onClick={() => navigate({ view: 'inbox', notificationId: message.id })}
            data-stop
          >
            {opens}
          </Button>
        )}
        {origin && (
          <IconButton
            icon={SquareTerminal}
            label="Go to terminal"
            data-stop={message ? undefined : true}
            onClick={() => void goToTerminal({ thread })}
          />
        )}
      </div>
    </li>
  );
}
