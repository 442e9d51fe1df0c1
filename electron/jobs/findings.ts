import { z } from 'zod';
import { Job } from '../../shared/job';
import { LIMITS } from '../../shared/limits';
import { causePrefix } from '../../shared/places';
import type { Problem } from '../../shared/problem';
import { oneLine, truncate } from '../../shared/text';
import type { Explanation } from './cause/explain';

/** What a job's output says, in the fields of its record. */
export const Findings = z.object(Job.shape).pick({
  problems: true,
  cause: true,
  causeLine: true,
  causeEndLine: true,
  causeTool: true,
  errorCount: true,
});
export type Findings = z.infer<typeof Findings>;

/** A matcher is the user's own word on what counts, so its first error is the cause. */
export function ofMatchedError(problems: Problem[]): Findings | undefined {
  const error = problems.find(({ severity }) => severity === 'error');
  if (!error) return undefined;
  const cause = truncate(oneLine(causePrefix(error) + error.message), LIMITS.title);
  return { problems, cause, causeLine: error.logLine };
}

/** `matched` are the warnings that the task's matchers found. They make room for the errors. */
export function ofExplanation(explanation: Explanation | undefined, matched: Problem[]): Findings {
  if (!explanation) return { problems: matched };
  const { summary, lines, tool, count } = explanation;
  const errors = explanation.problems.filter(
    ({ logLine }) => !matched.some((each) => each.logLine === logLine),
  );
  return {
    problems: [...matched.slice(0, LIMITS.problems - errors.length), ...errors],
    cause: summary,
    ...(lines && { causeLine: lines[0], causeEndLine: lines[1] }),
    ...(tool && { causeTool: truncate(tool, LIMITS.name) }),
    ...(count > 1 && { errorCount: count }),
  };
}
