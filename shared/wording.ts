import type { CommandEnded, JobCycle } from './event';
import type { Job } from './job';
import type { Kind, Notification, Severity } from './notification';
import { formatDuration, plural } from './text';

export type Wording = Pick<Notification, 'kind' | 'severity' | 'source' | 'title' | 'headline' | 'body'>;

/** The kinds that tell of a task or a command that failed. */
export const FAILED_RUNS: Kind[] = ['job.failed', 'watch.broke', 'command.failed'];

function titled(project: string | undefined, headline: string): Pick<Wording, 'title' | 'headline'> {
  return project ? { title: `${project}: ${headline}`, headline } : { title: headline };
}

export function durationOf({ startedAt, endedAt }: Job): number {
  return Math.max(0, (endedAt ?? startedAt) - startedAt);
}

function causeOf({ cause, signal, exitCode, failedStep }: Job): string | undefined {
  const why =
    cause ?? (signal ? `Ended by ${signal}` : exitCode === null ? undefined : `Exit code ${exitCode}`);
  if (!failedStep || why?.includes(`${failedStep.label} failed`)) return why;
  return why ? `${failedStep.label} failed: ${why}` : `${failedStep.label} failed`;
}

/** A second failure is usually the user's own retry, so only the third is remarked on. */
const REMARKABLE_FAILURES = 3;

/** What is known of a job besides its cause, as one line. */
export function remarksOn({ errorCount, sameFailures = 1, passedOnRetry }: Job): string | undefined {
  if (passedOnRetry) return 'It passed on retry with no change';
  const repeats = sameFailures >= REMARKABLE_FAILURES && `failed the same way ${sameFailures} times`;
  if (!errorCount) return repeats ? `It ${repeats}` : undefined;
  return `${plural(errorCount, 'problem')}${repeats ? `; it ${repeats}` : ''}`;
}

function bodyOf(job: Job, cause?: string): string | undefined {
  return [cause, remarksOn(job)].filter(Boolean).join('\n') || undefined;
}

const RUN_SEVERITIES: Partial<Record<Job['status'], Severity>> = {
  passed: 'success',
  failed: 'error',
  interrupted: 'warn',
};

export function severityOfRun({ status }: Pick<Job, 'status'>): Severity {
  return RUN_SEVERITIES[status] ?? 'info';
}

/** The job must have ended. */
export function wordJob(job: Job): Wording {
  const { project, label, status } = job;
  const timed = titled(project, `${label} ${status} (${formatDuration(durationOf(job))})`);
  const run = { source: 'task', severity: severityOfRun(job) } as const;
  switch (status) {
    case 'passed':
      return { kind: 'job.passed', ...run, ...timed, body: bodyOf(job) };
    case 'failed':
      return { kind: 'job.failed', ...run, ...timed, body: bodyOf(job, causeOf(job)) };
    case 'interrupted':
      return {
        kind: 'job.interrupted',
        ...run,
        ...titled(project, `${label} interrupted`),
        body: job.cause ?? 'What ran it ended before it did',
      };
    default:
      return { kind: 'job.stopped', ...run, ...titled(project, `${label} stopped`) };
  }
}

export function wordCycle({ job, broken }: JobCycle): Wording {
  const { project, label } = job;
  return broken
    ? {
        kind: 'watch.broke',
        source: 'task',
        severity: 'error',
        ...titled(project, `${label} failed`),
        body: bodyOf(job, job.cause),
      }
    : { kind: 'watch.fixed', source: 'task', severity: 'success', ...titled(project, `${label} is fixed`) };
}

export function wordCommand({ program, exitCode, durationMs, project }: CommandEnded): Wording {
  const failed = exitCode !== null && exitCode !== 0;
  return {
    kind: failed ? 'command.failed' : 'command.finished',
    source: 'shell',
    severity: failed ? 'error' : exitCode === 0 ? 'success' : 'info',
    title: `Command ${failed ? 'failed' : 'finished'}: ${program} (${formatDuration(durationMs)})`,
    body: [project, exitCode === null ? '' : `exit code ${exitCode}`].filter(Boolean).join(', ') || undefined,
  };
}

const AGENT_NEWS = {
  question: ['warn', 'is waiting on you'],
  approval: ['warn', 'needs your approval'],
  finished: ['success', 'finished'],
  failed: ['error', 'failed'],
} as const;

export type AgentNews = keyof typeof AGENT_NEWS;

export function wordAgent(signal: AgentNews, agent: string, project: string | undefined): Wording {
  const [severity, words] = AGENT_NEWS[signal];
  return { kind: `agent.${signal}`, source: 'agent', severity, ...titled(project, `${agent} ${words}`) };
}
