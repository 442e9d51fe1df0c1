import type { ReactNode } from 'react';
import type { Approval } from '../../shared/api/hooks';
import { act } from '../ui/api';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { shortPath } from '../ui/host';
import { formatAgo, formatTimestamp } from '../ui/time';
import { useNow } from '../ui/useNow';

const KINDS: Record<Approval['kind'], string> = {
  hook: 'Hook',
  task: 'Task on folder open',
  network: 'Network use',
};

/** The dialog also lists folders that are no longer open, since their approvals still hold. */
export function ApprovalsDialog({
  approvals,
  onClose,
}: {
  approvals: Approval[];
  onClose: () => void;
}): ReactNode {
  const now = useNow(60_000);
  const revoke = (some: Approval[]): void => void act('revokeApprovals', { ids: some.map(({ id }) => id) });
  return (
    <Dialog wide title="Approvals" onClose={onClose}>
      {/* It takes the first focus, so that a stray Enter revokes nothing. */}
      <p className="muted" tabIndex={-1}>
        {approvals.length === 0
          ? 'You have approved nothing yet.'
          : 'Each is for one exact command in one folder, and ends when the command changes.'}
      </p>
      {[...new Set(approvals.map(({ workspace }) => workspace))].map((workspace) => {
        const given = approvals.filter((approval) => approval.workspace === workspace);
        return (
          <div key={workspace}>
            <div className="titled">
              <h3>{workspace === null ? 'Your own hooks' : shortPath(workspace)}</h3>
              {given.length > 1 && (
                <Button variant="quiet" onClick={() => revoke(given)}>
                  Revoke all
                </Button>
              )}
            </div>
            <ul>
              {given.map((approval) => (
                <li key={approval.id} className="hook">
                  <div className="hook-text approval">
                    <code>{approval.summary}</code>
                    <span className="muted" title={formatTimestamp(approval.approvedAt)}>
                      {KINDS[approval.kind]}, approved {formatAgo(approval.approvedAt, now)}
                    </span>
                  </div>
                  <Button onClick={() => revoke([approval])}>Revoke</Button>
                </li>
              ))}
            </ul>
          </div>
        );
      })}
    </Dialog>
  );
}
