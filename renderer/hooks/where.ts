import type { ShownScope } from '../../shared/api/hooks';
import type { Scope } from '../../shared/hook';

export function whereOf({ workspace, daemon }: ShownScope): { workspace: Scope; daemon?: string } {
  return { workspace, daemon: daemon?.id };
}

export function scopeKey({ workspace, daemon }: ShownScope): string {
  return JSON.stringify([daemon?.id, workspace]);
}
