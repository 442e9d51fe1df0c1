import type { Message } from '../../../shared/event';
import type { Job } from '../../../shared/job';
import { endKey } from '../../../shared/job-event';
import { LIMITS } from '../../../shared/limits';
import type { Problem } from '../../../shared/problem';
import type { AideJob, AideNotification, AideProblem, AideTask } from '../../../shared/protocol/aide';
import type { TaskSummary } from '../../../shared/task';
import { fitBytes, oneLine, truncate } from '../../../shared/text';
import { projectName } from '../../platform/files/project';
import { whatAideOmits } from './abilities';

export type Outcome = Pick<Job, 'status' | 'exitCode' | 'signal'> & { endedAt: number };

export function outcomeOfExit(exitCode: number | null, signal: string | null, endedAt: number): Outcome {
  // The stop route always reports SIGTERM. Any other signal is a crash, which AIDE also calls "stopped".
  const status = signal === 'SIGTERM' ? 'stopped' : exitCode === 0 && signal === null ? 'passed' : 'failed';
  return { status, exitCode, signal: signal && truncate(signal, LIMITS.name), endedAt };
}

/** A job's status names no signal, but its notification does. */
export function outcomeOfStatus(
  job: AideJob,
  notification: AideNotification | undefined,
  endedAt: number,
): Outcome {
  const status = job.status === 'exited' ? 'passed' : job.status === 'stopped' ? 'stopped' : 'failed';
  const named = /^signal (SIG\w{1,16})$/.exec(notification?.body ?? '')?.[1];
  return {
    status,
    exitCode: job.exitCode,
    signal: named ?? (status === 'stopped' ? 'SIGTERM' : null),
    endedAt,
  };
}

export function newJob(id: string, label: string, workspace: string, startedAt: number): Job {
  return {
    id,
    kind: 'task',
    label: truncate(label, LIMITS.name) || 'task',
    workspace,
    project: truncate(projectName(workspace), LIMITS.name),
    command: '',
    args: [],
    status: 'running',
    startedFrom: 'api',
    startedAt,
    endedAt: null,
    exitCode: null,
    signal: null,
    problems: [],
  };
}

/** Errors come first if not all fit. `found` are ours, which know their line of the log. */
export function fromAideProblems(problems: AideProblem[], found: Problem[]): Problem[] {
  const ranked =
    problems.length > LIMITS.problems
      ? problems.toSorted((a, b) => Number(b.severity === 'error') - Number(a.severity === 'error'))
      : problems;
  return ranked.slice(0, LIMITS.problems).map((problem) => ({
    file: truncate(problem.file, LIMITS.path),
    line: Math.max(0, problem.line),
    column: problem.column && Math.max(0, problem.column),
    severity: problem.severity,
    message: truncate(problem.message, LIMITS.title),
    code: problem.code && truncate(problem.code, LIMITS.name),
    logLine: found.find(({ file, line }) => file === problem.file && line === problem.line)?.logLine,
  }));
}

export function isResult({ source, job_id }: AideNotification): boolean {
  return source === 'task' && job_id !== undefined;
}

/** AIDE numbers its notifications from n1 at every start, so an id alone is no key. */
export function notificationKey(notification: AideNotification, workspace: string): string {
  const { id, created_at, job_id = '' } = notification;
  const key = isResult(notification) ? endKey(job_id) : `aide:${created_at}:${id}:${workspace}`;
  return key.slice(0, LIMITS.path);
}

export function fromAideNotification(notification: AideNotification, workspace: string, at: number): Message {
  const { id, created_at: createdAt, severity, source, title, body, read } = notification;
  const project = truncate(projectName(workspace), LIMITS.name);
  const words =
    source === 'hook' && body
      ? { body: truncate(oneLine(body), LIMITS.title), detail: fitBytes(body, LIMITS.detailBytes) }
      : { body: body && truncate(body, LIMITS.body) };
  return {
    kind: 'message',
    key: notificationKey(notification, workspace),
    at: Math.max(0, at),
    severity,
    source,
    title:
      truncate(oneLine(source === 'hook' && project ? `${project}: ${title}` : title), LIMITS.title) ||
      'Notification',
    ...words,
    project,
    workspace,
    upstream: { id, createdAt },
    ...(read && { read }),
  };
}

export function fromAideTask(task: AideTask): TaskSummary {
  const reason = whatAideOmits(task);
  return {
    label: task.label,
    source: task.source,
    runnable: reason === undefined,
    ...(reason && { reason }),
    group: task.groupKind,
    isDefault: task.groupIsDefault,
    detail: truncate([task.command, ...(task.args ?? [])].join(' '), LIMITS.name),
    background: task.isBackground,
  };
}
