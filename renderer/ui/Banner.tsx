import type { ReactNode } from 'react';
import type { Severity } from '../../shared/notification';
import { SeverityIcon } from './SeverityIcon';

interface BannerProps {
  severity: Severity;
  actions?: ReactNode;
  children: ReactNode;
}

/** A banner says what stays true until it is dealt with. */
export function Banner({ severity, actions, children }: BannerProps): ReactNode {
  return (
    <div className="banner" data-tone={severity} role={severity === 'error' ? 'alert' : 'status'}>
      <SeverityIcon severity={severity} />
      <div className="banner-text">{children}</div>
      {actions && <div className="cluster">{actions}</div>}
    </div>
  );
}
