import { useId, type ReactNode } from 'react';

interface TitledProps {
  title: string;
  description?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

/** A `wide` page is for rows with several columns of their own. */
export function Page({
  title,
  description,
  actions,
  wide,
  children,
}: TitledProps & { wide?: boolean }): ReactNode {
  return (
    <div className="page">
      <div className="page-column" data-wide={wide}>
        <div className="titled">
          <h1>{title}</h1>
          {actions && <div className="cluster">{actions}</div>}
          {description && <div className="muted">{description}</div>}
        </div>
        {children}
      </div>
    </div>
  );
}

export function Section({ title, description, actions, children }: TitledProps): ReactNode {
  const id = useId();
  return (
    <section className="section" role="group" aria-labelledby={id}>
      <div className="titled">
        <h2 id={id}>{title}</h2>
        {actions && <div className="cluster">{actions}</div>}
        {description && <div className="muted">{description}</div>}
      </div>
      {children}
    </section>
  );
}
