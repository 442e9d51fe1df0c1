import type { ReactNode } from 'react';
import type { Approvable, ShownScope } from '../../shared/api/hooks';
import { act } from '../ui/api';
import { Button } from '../ui/Button';

export function TrustBadge({ item: { state } }: { item: Approvable }): ReactNode {
  if (state === 'approved') return null;
  return (
    <span className="badge" data-severity="warn">
      {state}
    </span>
  );
}

export function ApproveButton({ scope, item }: { scope: ShownScope; item: Approvable }): ReactNode {
  if (item.state === 'approved') return null;
  return (
    <Button onClick={() => approve(scope, [item])}>
      {item.state === 'needs consent' ? 'Allow network use' : 'Approve'}
    </Button>
  );
}

export function approve({ workspace }: ShownScope, items: Approvable[]): void {
  void act('approveHooks', { workspace, ids: items.map(({ id }) => id) });
}
