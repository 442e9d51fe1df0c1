import { messageOf } from '../../../shared/errors';
import type { Event } from '../../../shared/event';
import type { Job } from '../../../shared/job';
import { LIMITS } from '../../../shared/limits';
import type { AideProblem } from '../../../shared/protocol/aide';
import { oneLine, truncate } from '../../../shared/text';
import { CauseProcess } from '../../jobs/cause/cause-process';
import { ofMatchedError } from '../../jobs/findings';
import { jobDirectory, writeJob } from '../../jobs/job-store';
import { JobRecorder, type Findings, type Stream } from '../../jobs/recorder';
import { SignalEvents } from '../../jobs/signal-events';
import type { LinkHost } from '../connection';
import { fromAideProblems, type Outcome } from './translate';

const ALONE = ' (without its dependencies)';
/** Links live in the main process, and all their jobs share this. */
const causeProcess = new CauseProcess();

/** One of AIDE's jobs, with the output and problems that AIDE itself does not keep. */
export class FollowedJob {
  problems?: AideProblem[];
  /** From its `exit` frame, while its status is being asked. */
  exit?: Outcome;
  /** AIDE calls it stopped, but what it started still holds its output. */
  outlivesStop = false;
  /** It was started in AIDE, which runs a task without those in its `dependsOn`. */
  skipsDependencies = false;
  /** It has ended, and its cause is not yet known. */
  isBeingSearched = false;
  private recorder?: JobRecorder;
  private readonly signals: SignalEvents;
  private pending = { stream: 'stdout' as Stream, text: '' };
  private scheduled?: NodeJS.Immediate;
  private ending?: Promise<Job>;
  private lastError = '';
  /** Its last lines were lost, so those that we have may not say why it failed. */
  private endsInGap = false;

  constructor(
    public job: Job,
    /** False when only its frames have been seen, and not the first of them. */
    public startIsKnown: boolean,
    private readonly host: LinkHost,
    emit: (event: Event) => void,
  ) {
    this.signals = new SignalEvents({ job: () => this.job, emit });
  }

  get hasEnded(): boolean {
    return this.job.endedAt !== null;
  }

  /** Lines are gathered for a turn of the event loop, since a write costs far more than a line. */
  addLine(stream: Stream, line: string): void {
    if (stream !== this.pending.stream) this.flush();
    if (stream === 'stderr') this.lastError = line;
    this.endsInGap = false;
    this.pending.stream = stream;
    this.pending.text += `${line}\n`;
    this.scheduled ??= setImmediate(() => this.flush());
  }

  markGap(): void {
    this.flush();
    this.job = { ...this.job, gap: true };
    this.endsInGap = true;
    this.openLog().note('output may be missing here: the server was out of reach');
  }

  /** Lines may still come after this: a stopped task's children go on printing. */
  end(outcome: Outcome): Promise<Job> {
    return (this.ending ??= this.conclude(outcome));
  }

  private async conclude(outcome: Outcome): Promise<Job> {
    this.flush();
    this.signals.stop();
    const { recorder } = this;
    this.recorder = undefined;
    this.job = { ...this.job, ...outcome };
    this.isBeingSearched = true;
    const found = (await recorder?.end(this.job)) ?? { problems: [] };
    this.isBeingSearched = false;
    this.job = { ...this.job, ...found, ...this.explain(outcome, found) };
    // The task as it is written has not passed, so this run does not go by its name.
    if (this.skipsDependencies && this.job.status === 'passed')
      this.job.label = truncate(this.job.label, LIMITS.name - ALONE.length) + ALONE;
    if (recorder) this.writeRecord();
    return this.job;
  }

  close(): void {
    this.flush();
    this.signals.stop();
    this.recorder?.close();
    this.recorder = undefined;
  }

  openLog(): JobRecorder {
    if (this.recorder) return this.recorder;
    const { id, workspace } = this.job;
    this.writeRecord();
    return (this.recorder = new JobRecorder({
      job: this.job,
      directory: jobDirectory(this.host.jobsDirectory, id),
      cwd: workspace,
      append: true,
      matchers: [],
      causeProcess,
      commandLine: [this.job.command, ...this.job.args].join(' '),
      maxBytes: this.host.maxLogBytes(),
      onSignal: (signal) => this.hasEnded || this.signals.handle(signal),
    }));
  }

  private explain({ status, exitCode, signal }: Outcome, found: Findings): Findings {
    const problems = this.problems?.length ? fromAideProblems(this.problems, found.problems) : found.problems;
    if (status !== 'failed') return { problems };
    if (exitCode === null && signal === null) {
      const reason = oneLine(this.lastError);
      return {
        problems,
        cause: truncate(reason ? `Could not start: ${reason}` : 'Could not start', LIMITS.line),
      };
    }
    const first = problems.find(({ severity }) => severity === 'error');
    if (!first && !signal && found.cause && this.endsInGap)
      return { problems, cause: `Exit code ${exitCode}; before the link dropped: ${found.cause}` };
    if (!first || !this.problems?.length) return { ...found, problems };
    return { causeEndLine: undefined, errorCount: undefined, problems, ...ofMatchedError(problems) };
  }

  private flush(): void {
    clearImmediate(this.scheduled);
    this.scheduled = undefined;
    const { stream, text } = this.pending;
    this.pending.text = '';
    if (text) this.openLog().write(stream, Buffer.from(text));
  }

  private writeRecord(): void {
    try {
      writeJob(this.host.jobsDirectory, this.job);
    } catch (error) {
      this.host.log.warn(`the record of job ${this.job.id} was not written: ${messageOf(error)}`);
    }
  }
}
