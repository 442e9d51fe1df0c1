import { FileX } from 'lucide-react';
import { useEffect, type ReactNode } from 'react';
import { useCall } from '../ui/api';
import { EmptyState } from '../ui/EmptyState';
import { LogViewer, type LogViewerProps } from './LogViewer';
import './output.css';

/** The job's id must be its key, so that the place in one log does not carry over to another. */
export function Output(props: LogViewerProps): ReactNode {
  const { jobId, running } = props;
  const { data, error, reload } = useCall('readOutput', { jobId, from: 0, count: 0 });
  useEffect(reload, [reload, running]);

  if (data === undefined && !error) return <div className="output" />;
  return (
    <div className="output">
      {data || (running && !error) ? (
        <LogViewer {...props} initialShape={data ?? { totalLines: 0 }} />
      ) : (
        <EmptyState icon={FileX} title={error ? 'The output cannot be read' : 'No output is kept'}>
          {error ?? 'It printed nothing here, or its log has passed the limits under Settings.'}
        </EmptyState>
      )}
    </div>
  );
}
