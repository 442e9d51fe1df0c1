import { useState, type ReactNode } from 'react';
import type { IntegrationState } from '../../shared/api/setup';
import { call, useCall } from '../ui/api';
import { Banner } from '../ui/Banner';
import { Button } from '../ui/Button';
import { Outcome, useOutcome } from '../ui/Outcome';
import { SeverityIcon } from '../ui/SeverityIcon';
import { formatAgo } from '../ui/time';
import { useNow } from '../ui/useNow';
import './settings.css';

const CONNECTING = { make: 'Connect', made: 'Connected', redo: 'Reconnect', undo: 'Disconnect' };
const INSTALLING = { make: 'Install', made: 'Installed', redo: 'Reinstall', undo: 'Remove' };

/** The agents or shells that were not found on this machine are folded away. */
export function IntegrationList({ kind }: Pick<IntegrationState, 'kind'>): ReactNode {
  const { data, error } = useCall('listIntegrations', {}, ['integrations']);
  // What the user has touched stays where it is, even if connecting made its folder.
  const [wasMissing, setWasMissing] = useState<string[]>([]);
  if (error) return <Banner severity="error">{error}</Banner>;
  if (!data) return <p className="muted integration-note">Looking for {kind}s…</p>;

  const all = data.filter((integration) => integration.kind === kind);
  const missing = all.filter(
    ({ name, found, connected }) => wasMissing.includes(name) || !(found || connected),
  );
  const present = all.filter((integration) => !missing.includes(integration));
  return (
    <div>
      {present.length === 0 && <p className="muted integration-note">No {kind} was found on this machine.</p>}
      <ul className="rows">
        {present.map((integration) => (
          <IntegrationRow key={integration.name} {...integration} />
        ))}
      </ul>
      {missing.length > 0 && (
        <details className="integration-note" onToggle={() => setWasMissing(missing.map(({ name }) => name))}>
          <summary>Not found: {missing.map(({ title }) => title).join(', ')}</summary>
          <ul className="rows">
            {missing.map((integration) => (
              <IntegrationRow key={integration.name} {...integration} />
            ))}
          </ul>
        </details>
      )}
    </div>
  );
}

function IntegrationRow({
  name,
  kind,
  title,
  connected,
  verified,
  probeFailure,
  problem = probeFailure,
  upgrade,
  lastReportedAt,
}: IntegrationState): ReactNode {
  const now = useNow(60_000);
  const [outcome, report] = useOutcome();
  const change = (wanted: boolean): void => void report(call('setIntegration', { name, connected: wanted }));
  const words = kind === 'command' ? INSTALLING : CONNECTING;
  const redo = upgrade && !problem ? 'Upgrade' : words.redo;
  const verb = connected ? words.undo : words.make;
  return (
    <li className="integration">
      <div className="grow">
        <div className="cluster">
          <span className="integration-title">{title}</span>
          {connected && (
            <span className="integration-state muted">
              <SeverityIcon severity={problem ? 'warn' : verified ? 'success' : 'info'} size={14} />
              {problem ? 'Needs attention' : verified ? words.made : 'Set up, no report yet'}
              {verified &&
                lastReportedAt !== undefined &&
                `, last heard from ${formatAgo(lastReportedAt, now)}`}
            </span>
          )}
        </div>
        {problem && !outcome?.message.includes(problem) && <div className="error-text">{problem}</div>}
        {upgrade && !outcome && <div className="muted">{upgrade}</div>}
        <Outcome of={outcome}>
          {kind === 'command' && 'Run tasks, wrap commands and send notifications from a terminal.'}
        </Outcome>
      </div>
      <div className="cluster">
        {connected && (!verified || upgrade) && (
          <Button aria-label={`${redo} ${title}`} onClick={() => change(true)}>
            {redo}
          </Button>
        )}
        <Button aria-label={`${verb} ${title}`} onClick={() => change(!connected)}>
          {verb}
        </Button>
      </div>
    </li>
  );
}
