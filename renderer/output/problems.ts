import type { Severity } from '../../shared/notification';
import type { Problem } from '../../shared/problem';
import { plural } from '../../shared/text';

export function severityOf({ severity }: Problem): Severity {
  return severity === 'warning' ? 'warn' : severity;
}

export function leadingProblem(problems: readonly Problem[] = []): Problem | undefined {
  return problems.find(({ severity }) => severity === 'error') ?? problems[0];
}

/** The summary reads like `2 errors, 1 warning`. */
export function summarize(problems: readonly Problem[]): string {
  const nouns = { error: 'error', warning: 'warning', info: 'note' };
  return Object.entries(nouns)
    .map(([severity, noun]) => ({
      noun,
      count: problems.filter((each) => each.severity === severity).length,
    }))
    .filter(({ count }) => count > 0)
    .map(({ count, noun }) => plural(count, noun))
    .join(', ');
}
