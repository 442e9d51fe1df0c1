import { useEffect, useEffectEvent, useRef, useState } from 'react';
import type { OutputMatches } from '../../shared/output';
import { call } from '../ui/api';
import { reportError } from '../ui/notices';

export interface LogSearch {
  query: string;
  setQuery: (query: string) => void;
  /** This text is marked in the lines. It is empty while the query is a line number. */
  text: string;
  /** They are undefined while there is nothing to search for, or the search is under way. */
  matches: OutputMatches | undefined;
}

/** A growing log is searched again after this many times as long as the last search took. */
const REST = { times: 4, leastMs: 250 };
const LINE_NUMBER = /^:(\d{1,12})$/;

/**
 * The whole log is searched as the query is typed, and again whenever `version` changes.
 * `:120` goes to that line instead.
 */
export function useLogSearch(
  jobId: string,
  version: string,
  lineInView: () => number,
  onFound: (lines: readonly number[]) => void,
): LogSearch {
  const [query, setQuery] = useState('');
  const [found, setFound] = useState<{
    text: string;
    matches: OutputMatches;
    version: string;
    tookMs: number;
  }>();
  const text = LINE_NUMBER.test(query) ? '' : query;

  const onFirstAnswer = useEffectEvent(onFound);
  const currentVersion = useEffectEvent(() => version);
  const nearLine = useEffectEvent(lineInView);
  const [round, setRound] = useState(0);
  const answered = useRef('');
  // A new search does not wait for the last: the app gives that up, and its partial answer is dropped.
  useEffect(() => {
    if (!text) return void (answered.current = '');
    let wanted = true;
    const [searched, startedAt] = [currentVersion(), performance.now()];
    call('searchOutput', { jobId, text, nearLine: nearLine() }).then((matches) => {
      if (!wanted) return;
      setFound({ text, matches, version: searched, tookMs: performance.now() - startedAt });
      if (answered.current !== text) onFirstAnswer(matches.lines);
      answered.current = text;
    }, reportError);
    return () => void (wanted = false);
  }, [jobId, text, round]);

  const stale = found?.text === text && found.version !== version ? found : undefined;
  useEffect(() => {
    if (!stale) return undefined;
    const timer = setTimeout(
      () => setRound((last) => last + 1),
      Math.max(REST.leastMs, REST.times * stale.tookMs),
    );
    return () => clearTimeout(timer);
  }, [stale]);

  return {
    query,
    setQuery(typed) {
      setQuery(typed);
      const number = LINE_NUMBER.exec(typed)?.[1];
      if (number) onFound([Math.max(0, Number(number) - 1)]);
    },
    text,
    matches: found?.text === text ? found.matches : undefined,
  };
}

/** The step goes round at the ends of the sorted lines. */
export function stepFrom(lines: readonly number[], from: number, direction: 1 | -1): number | undefined {
  if (direction === 1) return lines.find((line) => line > from) ?? lines[0];
  return lines.findLast((line) => line < from) ?? lines.at(-1);
}

export function nearestTo(lines: readonly number[], line: number): number | undefined {
  const [before, after] = [lines.findLast((each) => each < line), lines.find((each) => each >= line)];
  return before !== undefined && (after === undefined || line - before < after - line) ? before : after;
}
