import { ChevronDown, ChevronUp } from 'lucide-react';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { APP_NAME } from '../../shared/identity';
import { isActive, type KnownJob } from '../../shared/job';
import type { Notification } from '../../shared/notification';
import type { Problem } from '../../shared/problem';
import { FAILED_RUNS, remarksOn } from '../../shared/wording';
import { formatPlace } from '../../shared/places';
import type { LogHandle } from '../output/LogViewer';
import { Output } from '../output/Output';
import { ProblemList } from '../output/ProblemList';
import { leadingProblem, severityOf } from '../output/problems';
import { revealInEditor } from '../output/reveal';
import { useCall } from '../ui/api';
import { Banner } from '../ui/Banner';
import { IconButton } from '../ui/IconButton';
import { useKeys } from '../ui/useKeys';
import { HookOutput } from './HookOutput';

/** Chromium records when an element with this attribute was painted, which the benchmark reads. */
const TIMED = { elementtiming: 'cause' };

interface JobDetailProps {
  job: KnownJob;
  notification: Notification | undefined;
  /** The buttons act on the problem that is in front. */
  actions: (problem: Problem | undefined) => ReactNode;
}

/** The job's id must be its key, so that the chosen problem does not carry over to another job. */
export function JobDetail({ job, notification, actions }: JobDetailProps): ReactNode {
  const { failedStep } = job;
  const step = useCall('getJob', failedStep ? { jobId: failedStep.jobId } : null).data;
  const logged = step ?? job;
  // A watch cycle's notification has only that cycle's problems, and a hook's has none of the job's.
  const problems = notification ? (notification.problems ?? []) : job.problems;
  const [chosen, setChosen] = useState<number>();
  const problem = problems[chosen ?? -1] ?? leadingProblem(problems);
  const log = useRef<LogHandle>(null);
  const failed = notification ? FAILED_RUNS.includes(notification.kind) : job.status === 'failed';
  const causeLine = failed ? (leadingProblem(problems)?.logLine ?? logged.causeLine) : undefined;
  const cause = notification ? notification.body : job.cause;
  // The list of problems gives their count.
  const remarks = remarksOn({ ...job, errorCount: undefined });
  const leads = problem && (problem.severity === 'error' || !failed || chosen !== undefined || !cause);

  useEffect(() => {
    document.title = `${job.label} · ${job.project} · ${APP_NAME}`;
    return () => void (document.title = APP_NAME);
  }, [job.label, job.project]);

  function select(next: Problem): void {
    setChosen(problems.indexOf(next));
    if (next.logLine !== undefined) log.current?.goToLine(next.logLine);
  }
  const stepBy = (by: number) => (): void =>
    problem && select(problems.at((problems.indexOf(problem) + by) % problems.length)!);
  useKeys({ n: stepBy(1), p: stepBy(-1) });

  return (
    <>
      <div className="detail-lead">
        {leads ? (
          <div className="cause" data-tone={severityOf(problem)}>
            <div className="cause-place">
              {problem.file && (
                <button
                  type="button"
                  className="link mono ellipsis"
                  title="Open in the editor"
                  onClick={() => revealInEditor(job.id, problem)}
                >
                  {formatPlace(problem)}
                </button>
              )}
              <span className="muted mono ellipsis grow">{problem.code}</span>
              {problems.length > 1 && (
                <>
                  <span className="muted">
                    {problems.indexOf(problem) + 1} of {problems.length}
                  </span>
                  <IconButton icon={ChevronUp} label="Previous problem" shortcut="P" onClick={stepBy(-1)} />
                  <IconButton icon={ChevronDown} label="Next problem" shortcut="N" onClick={stepBy(1)} />
                </>
              )}
            </div>
            <p tabIndex={0} {...TIMED}>
              {problem.message}
            </p>
          </div>
        ) : (
          cause && (
            <div className="cause" data-tone={failed ? 'error' : undefined}>
              <p tabIndex={0} {...TIMED}>
                {cause}
              </p>
            </div>
          )
        )}
        {leads && remarks && <p className="muted">{remarks}.</p>}
        {actions(problem?.file ? problem : undefined)}
        {problems.length > (leads ? 1 : 0) && (
          <ProblemList
            jobId={job.id}
            problems={problems}
            errorCount={job.errorCount}
            current={problem}
            onSelect={select}
          />
        )}
        {notification?.detail && <HookOutput text={notification.detail} open />}
        {job.status === 'waiting' && (
          <p className="muted">Waiting for {job.waitingFor?.join(', ') || 'its steps'}.</p>
        )}
        {step && <p className="muted">Below is the output of “{step.label}”, the step that failed.</p>}
        {job.gap && <Banner severity="warn">Some output was lost while its server was out of reach.</Banner>}
      </div>
      {(!failedStep || step !== undefined) && (
        <Output
          key={logged.id}
          ref={log}
          jobId={logged.id}
          running={isActive(logged)}
          problems={problems}
          causeLine={causeLine}
          causeEndLine={causeLine === logged.causeLine ? logged.causeEndLine : undefined}
          hasLastPass={logged.lastPassId !== undefined}
        />
      )}
    </>
  );
}
