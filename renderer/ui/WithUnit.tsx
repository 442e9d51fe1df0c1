import type { ReactNode } from 'react';

/** The unit is shown inside the right end of the field. */
export function WithUnit({ unit, children }: { unit: string | undefined; children: ReactNode }): ReactNode {
  return (
    <span className="with-unit">
      {children}
      {unit && <span className="muted">{unit}</span>}
    </span>
  );
}
