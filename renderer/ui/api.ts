import { useCallback, useEffect, useEffectEvent, useRef, useState } from 'react';
import type { Bridge, CallName, Input, Push, Reply, Topic } from '../../shared/api';
import { failure, messageOf, unwrap, type Envelope } from '../../shared/errors';
import { serialized } from '../../shared/serialized';
import { reportError } from './notices';

declare global {
  interface Window {
    notify: Bridge;
  }
}

/** This rejects with an AppError, for a caller that shows the failure in its own place. */
export async function call<Name extends CallName>(name: Name, input: Input<Name>): Promise<Reply<Name>> {
  return unwrap(await window.notify.call(name, input));
}

/** This never rejects, so a button can call it. A failure is shown at the foot of the window. */
export async function act<Name extends CallName>(
  name: Name,
  input: Input<Name>,
): Promise<Envelope<Reply<Name>>> {
  const envelope = await window.notify.call(name, input).catch(failure);
  if (!envelope.ok) reportError(envelope.error.message);
  return envelope;
}

export function usePush(listener: (push: Push) => void): void {
  const onPush = useEffectEvent(listener);
  useEffect(() => window.notify.onPush((push) => onPush(push)), []);
}

export interface Answer<Data> {
  /** The data is undefined until the first reply for this input. */
  data: Data | undefined;
  error: string | undefined;
  reload: () => void;
}

/** The call is made now, and again whenever one of the topics changes. A null input makes none. */
export function useCall<Name extends CallName>(
  name: Name,
  input: Input<Name> | null,
  topics: readonly Topic[] = [],
): Answer<Reply<Name>> {
  const question = input === null ? null : JSON.stringify([name, input]);
  const [answer, setAnswer] = useState<{ question: string; data?: Reply<Name>; error?: string }>();
  const ask = useRef<() => void>(undefined);

  useEffect(() => {
    if (question === null) return undefined;
    let wanted = true;
    const askAgain = serialized(async () => {
      try {
        const data = await call(...(JSON.parse(question) as [Name, Input<Name>]));
        if (wanted) setAnswer({ question, data });
      } catch (error) {
        if (wanted) setAnswer({ question, error: messageOf(error) });
      }
    });
    ask.current = () => void askAgain();
    ask.current();
    return () => {
      wanted = false;
      ask.current = undefined;
    };
  }, [question]);

  const reload = useCallback(() => ask.current?.(), []);
  usePush((push) => {
    if (push.kind === 'changed' && topics.includes(push.topic)) reload();
  });

  const current = answer?.question === question ? answer : undefined;
  return { data: current?.data, error: current?.error, reload };
}
