import { Ellipsis, FlaskConical, Pencil } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { ShownHook, ShownScope } from '../../shared/api/hooks';
import type { Hook } from '../../shared/hook';
import { formatCommand, unexpandedVariable } from '../../shared/hook-command';
import { showInvisible } from '../../shared/invisible';
import { act } from '../ui/api';
import { askToConfirm } from '../ui/Confirmation';
import { platform } from '../ui/host';
import { IconButton } from '../ui/IconButton';
import { Menu, type MenuItem } from '../ui/Menu';
import { SeverityIcon } from '../ui/SeverityIcon';
import { formatAgo, formatMoment } from '../ui/time';
import { useNow } from '../ui/useNow';
import { scriptOf } from './draft';
import { RunLine, RunOutput } from './RunLine';
import { startEditing } from './saved-drafts';
import { TestResult, useTest } from './TestResult';
import { ApproveButton, TrustBadge } from './Trust';
import { whereOf } from './where';

interface HookRowProps {
  scope: ShownScope;
  hook: ShownHook;
  /** These run in turn, and the hook is one of them. */
  siblings: ShownHook[];
}

export function HookRow({ scope, hook, siblings }: HookRowProps): ReactNode {
  const test = useTest(scope);
  const now = useNow(60_000);
  const [showsRuns, setShowsRuns] = useState(false);
  const { event, command, show, timeoutMs, runBy, network, state, approvals, runs } = hook;
  const start: Hook = { event, command, show, timeoutMs };
  const script = scriptOf(command, platform);
  const text = script === undefined ? formatCommand(command) : showInvisible(script);
  const unexpanded = unexpandedVariable(command);
  const locked = scope.daemon?.connected === false && runBy !== undefined;
  const [last] = runs;

  async function remove(): Promise<void> {
    const body = <pre className="code-block">{formatCommand(command)}</pre>;
    if (await askToConfirm({ title: 'Delete this hook?', body, action: 'Delete' }))
      await act('changeHook', { ...whereOf(scope), change: { action: 'delete', ref: hook.ref } });
  }
  const move = (label: string, step: number): MenuItem[] => {
    const other = siblings[siblings.indexOf(hook) + step];
    const change = other && { action: 'swap' as const, ref: hook.ref, with: other.ref };
    return change ? [{ label, onSelect: () => void act('changeHook', { ...whereOf(scope), change }) }] : [];
  };
  const revoke = {
    label: 'Revoke approval',
    onSelect: () => void act('revokeApprovals', { ids: approvals }),
  };
  const items = [
    { label: 'Duplicate', onSelect: () => startEditing(scope, start) },
    ...move('Move up', -1),
    ...move('Move down', 1),
    ...(approvals.length > 0 ? [revoke] : []),
    null,
    { label: 'Delete…', onSelect: () => void remove() },
  ];

  return (
    <li className="hook">
      <div className="hook-text">
        <code>{text}</code>
        {script !== undefined && <span className="badge">shell</span>}
        {runBy ? (
          <span className="badge">run by {runBy === 'aide' ? 'AIDE' : 'serve'}</span>
        ) : (
          <TrustBadge item={hook} />
        )}
        {network && <span className="badge">network: {network}</span>}
        {show && <span className="badge">shows output</span>}
        {timeoutMs !== undefined && <span className="badge">timeout {timeoutMs / 1000}s</span>}
        {unexpanded && <span className="warn-text">Only a shell fills in {unexpanded}.</span>}
      </div>
      <div className="hook-tools">
        {last && (
          <button
            type="button"
            className="hook-last muted"
            aria-expanded={showsRuns}
            onClick={() => setShowsRuns(!showsRuns)}
          >
            <SeverityIcon severity={last.outcome === 'passed' ? 'success' : 'warn'} size={14} />
            Ran {formatAgo(last.startedAt, now)}
          </button>
        )}
        <ApproveButton scope={scope} item={hook} />
        {state === 'approved' && !scope.daemon?.machine && (
          <IconButton
            icon={FlaskConical}
            label="Test"
            onClick={() => test.run(start, { consent: true, withoutContext: runBy === 'aide' })}
          />
        )}
        <IconButton
          icon={Pencil}
          label="Edit"
          data-stop
          disabled={locked}
          onClick={() => startEditing(scope, start, hook)}
        />
        <Menu
          trigger={<IconButton icon={Ellipsis} label={`More for ${text}`} disabled={locked} />}
          items={items}
        />
      </div>
      {showsRuns && (
        <ol className="hook-runs">
          {runs.map((run, index) => (
            <li key={index}>
              <RunLine lead={formatMoment(run.startedAt, now)} result={run} />
              <RunOutput result={run} />
            </li>
          ))}
        </ol>
      )}
      <TestResult test={test} />
    </li>
  );
}
