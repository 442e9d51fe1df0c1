// The choices that approvals offer, whichever agent asks.
import type { RequestDetails } from '../../shared/request';

export type Choice = RequestDetails['choices'][number];

export const ALLOW: Choice = { id: 'allow', label: 'Allow', effect: 'allow' };
export const DENY: Choice = { id: 'deny', label: 'Deny', effect: 'deny' };
export const DENY_WITH_REASON: Choice = { ...DENY, takesReason: true };
export const always = (grants: string): Choice => ({
  id: 'always',
  label: 'Always allow',
  effect: 'always',
  grants,
});
