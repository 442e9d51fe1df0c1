import { useState, type ReactNode } from 'react';
import { messageOf } from '../../shared/errors';

interface Said {
  message: string;
  failed?: boolean;
}

/** This keeps what the last call said or why it failed, for an action that reports beside its button. */
export function useOutcome(): [Said | undefined, (reply: Promise<Said>) => Promise<void>] {
  const [outcome, setOutcome] = useState<Said>();
  return [
    outcome,
    (reply) => reply.then(setOutcome, (error) => setOutcome({ message: messageOf(error), failed: true })),
  ];
}

/** It is there while it is empty too, since a screen reader hears only of changes. */
export function Outcome({ of, children }: { of: Said | undefined; children?: ReactNode }): ReactNode {
  return (
    <div role="status" className={of?.failed ? 'error-text' : 'muted'}>
      {of?.message ?? children}
    </div>
  );
}
