import { useEffect, useState } from 'react';
import { act, call, usePush } from '../ui/api';
import { useRefresh } from '../ui/useRefresh';
import { useVirtualRows, widen, type VirtualRows } from '../ui/useVirtualRows';
import { colourLines, type Span } from './colours';
import { countRows, readsFor, rowOfLine, type LogShape } from './log-rows';

/** This must match output.css. */
const LINE_HEIGHT = 18;
const OVERSCAN = 60;
const READ_STEP = 50;
/** A line is put this far down the view, so that what led to it shows too. */
export const READING_HEIGHT = 0.3;

export interface Log {
  shape: LogShape;
  /** Only the lines in and near the view are here, by their numbers. */
  lines: ReadonlyMap<number, Span[]>;
  rows: VirtualRows;
}

interface Options {
  jobId: string;
  running: boolean;
  initialShape: LogShape;
  /** Undefined starts at the end. */
  initialLine: number | undefined;
  only: LogShape['only'];
}

export function useLog({ jobId, running, initialShape, initialLine, only }: Options): Log {
  const [{ shape: whole, lines }, setLoaded] = useState<Omit<Log, 'rows'>>({
    shape: initialShape,
    lines: new Map(),
  });
  const shape = { ...whole, only };
  const rows = useVirtualRows({
    total: countRows(shape),
    rowHeight: LINE_HEIGHT,
    overscan: OVERSCAN,
    initial: initialLine === undefined ? 'end' : { row: rowOfLine(shape, initialLine), at: READING_HEIGHT },
  });
  const { first, end } = widen(rows, READ_STEP);

  // The shape and its lines are shown together, so that following a flood never shows an empty view.
  const refresh = useRefresh(async () => {
    const latest = { totalLines: 0, ...(await call('readOutput', { jobId, from: 0, count: 0 })), only };
    const start = rows.position === 'end' ? Math.max(0, countRows(latest) - (end - first)) : first;
    const loaded = new Map<number, Span[]>();
    for (const read of readsFor(latest, start, start + end - first)) {
      const page = await call('readOutput', { jobId, ...read });
      colourLines(page?.lines ?? []).forEach((spans, offset) => loaded.set(read.from + offset, spans));
    }
    setLoaded({ shape: latest, lines: loaded });
  });

  useEffect(refresh, [refresh, first, end, running, only]);
  usePush((push) => {
    if (push.kind === 'output' && push.jobId === jobId) refresh();
  });
  useEffect(() => {
    if (!running) return undefined;
    void act('followOutput', { jobId }).then(refresh);
    return () => void act('followOutput', { jobId: null });
  }, [jobId, running, refresh]);

  return { shape, lines, rows };
}
