import type { ReactNode } from 'react';
import type { HookResult } from '../../shared/hook';
import { formatDuration } from '../../shared/text';
import { SeverityIcon } from '../ui/SeverityIcon';

export function RunLine({ lead, result }: { lead: string; result: HookResult }): ReactNode {
  const { outcome, ending, durationMs } = result;
  const time = durationMs < 1000 ? `${durationMs} ms` : formatDuration(durationMs);
  return (
    <span className="hook-run">
      <SeverityIcon severity={outcome === 'passed' ? 'success' : 'warn'} size={14} />
      {lead}: {outcome === 'timedOut' ? ending : `${ending}, ${time}`}
    </span>
  );
}

export function RunOutput({ result: { output } }: { result: HookResult }): ReactNode {
  if (!output) return null;
  return (
    // It scrolls, so the keyboard must reach it.
    <pre className="code-block hook-printed" tabIndex={0}>
      {output}
    </pre>
  );
}
