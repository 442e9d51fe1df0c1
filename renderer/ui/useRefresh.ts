import { useLayoutEffect, useRef, useState } from 'react';
import { serialized } from '../../shared/serialized';
import { reportError } from './notices';

/** The function runs the latest `work`, one run at a time, for as long as the component is shown. */
export function useRefresh(work: () => Promise<void>): () => void {
  const latest = useRef<typeof work>(undefined);
  useLayoutEffect(() => {
    latest.current = work;
    return () => (latest.current = undefined);
  });
  return useState(() => {
    const run = serialized(async () => latest.current?.().catch(reportError));
    return () => void run();
  })[0];
}
