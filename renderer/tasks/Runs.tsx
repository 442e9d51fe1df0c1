import type { ReactNode } from 'react';
import type { Run } from '../../shared/api/inbox';
import { formatDuration, plural } from '../../shared/text';
import { severityOfRun } from '../../shared/wording';
import { formatAgo, formatTimestamp } from '../ui/time';
import { useNow } from '../ui/useNow';

const SLOTS = 20;
const SLOT = 5;
const BAR = { width: 3, least: 2, most: 14 };
const HEIGHT = 20;
/** Fewer bars show no trend. */
const FEWEST_RUNS = 3;

interface OfTask {
  label: string;
  onOpen: (jobId: string) => void;
}

/** A failure also has a dot, and a run cut short is hollow, so that colour is never the only sign. */
export function RunsPlot({ label, runs, onOpen }: OfTask & { runs: Run[] }): ReactNode {
  if (runs.length < FEWEST_RUNS) return null;
  const durations = runs.map(({ durationMs }) => durationMs);
  const longest = Math.max(...durations);
  const failures = runs.filter(({ status }) => status === 'failed').length;
  const summary =
    `${plural(runs.length, 'recent run')} of ${label}: ${failures} failed, ` +
    `${formatDuration(Math.min(...durations))} to ${formatDuration(longest)}`;
  return (
    <svg className="runs" width={SLOTS * SLOT} height={HEIGHT} role="img" aria-label={summary}>
      {runs.map(({ jobId, status, startedAt, durationMs }, index) => {
        const x = (SLOTS - runs.length + index) * SLOT;
        const height = Math.max(BAR.least, Math.round((BAR.most * durationMs) / (longest || 1)));
        return (
          <g
            key={jobId}
            data-status={status}
            data-severity={severityOfRun({ status })}
            onClick={() => onOpen(jobId)}
          >
            <title>{`${formatTimestamp(startedAt)}: ${status}, ${formatDuration(durationMs)}`}</title>
            <rect className="runs-target" x={x - 1} width={SLOT} height={HEIGHT} />
            <rect
              className="runs-bar"
              x={x}
              y={BAR.most - height + 1}
              width={BAR.width}
              height={height}
              rx={1}
            />
            {status === 'failed' && <circle cx={x + BAR.width / 2} cy={HEIGHT - 1.5} r={1.5} />}
          </g>
        );
      })}
    </svg>
  );
}

export function LastRun({ label, run, onOpen }: OfTask & { run: Run }): ReactNode {
  const { jobId, status, startedAt, durationMs } = run;
  const ago = formatAgo(startedAt + durationMs, useNow(30_000));
  const finished = status === 'passed' || status === 'failed';
  return (
    <div className="task-state">
      <button type="button" className="task-link" title="Show output" onClick={() => onOpen(jobId)}>
        <span className="visually-hidden">Show output of {label}: </span>
        <span className="ellipsis">
          {finished ? formatDuration(durationMs) : status}
          <span className="task-age muted"> · {ago}</span>
        </span>
      </button>
    </div>
  );
}
