import type { ReactNode } from 'react';
import { LIMITS } from '../../shared/limits';
import type { Problem } from '../../shared/problem';
import { formatCount } from '../../shared/text';
import { SeverityIcon } from '../ui/SeverityIcon';
import { formatPlace } from '../../shared/places';
import { severityOf, summarize } from './problems';
import { revealInEditor } from './reveal';

interface ProblemListProps {
  jobId: string;
  problems: readonly Problem[];
  /** There were this many errors, of which the list may hold only the first. */
  errorCount?: number;
  current: Problem | undefined;
  onSelect: (problem: Problem) => void;
}

export function ProblemList({
  jobId,
  problems,
  errorCount = 0,
  current,
  onSelect,
}: ProblemListProps): ReactNode {
  return (
    <details className="problem-list">
      <summary>
        {problems.length >= LIMITS.problems &&
          `The first ${LIMITS.problems}${errorCount > LIMITS.problems ? ` of ${formatCount(errorCount)}` : ''}: `}
        {summarize(problems)}
      </summary>
      <ul aria-label="Problems">
        {problems.map((problem, index) => (
          <li key={index} aria-current={problem === current || undefined}>
            <SeverityIcon severity={severityOf(problem)} size={14} />
            <button type="button" className="ellipsis grow" onClick={() => onSelect(problem)}>
              {problem.message}
            </button>
            {problem.file && (
              <button
                type="button"
                className="link mono ellipsis"
                title="Open in the editor"
                onClick={() => revealInEditor(jobId, problem)}
              >
                {formatPlace(problem)}
              </button>
            )}
          </li>
        ))}
      </ul>
    </details>
  );
}
