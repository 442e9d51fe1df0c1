import path from 'node:path';
import { messageOf } from '../../shared/errors';
import type { Job } from '../../shared/job';
import type { Problem } from '../../shared/problem';
import type { CauseProcess } from './cause/cause-process';
import { Excerpts } from './cause/excerpts';
import type { Search, SearchResult } from './cause/search';
import { Searcher } from './cause/searcher';
import { RecentOutput } from './recent-output';
import { endingOf, type Ending } from './ending';
import type { Findings } from './findings';
import { TaskHistory } from './history/task-history';
import { LineBuffer, splitBlock } from './log/line-buffer';
import { LogWriter } from './log/log-writer';
import { MergedLog, type Stream } from './log/merged-log';
import { OscScanner } from './log/osc-scanner';
import { OscInterpreter, type OscSignal } from './log/osc-signals';
import { NOTE_PREFIX } from './log/plain-lines';
import { displayLine } from './log/terminal-text';
import { Block } from './matchers/block';
import { FileLocator } from './matchers/locate';
import type { Matcher } from './matchers/matcher';
import { ProblemFinder, type CycleSignal } from './matchers/problem-finder';
import { WatchScript } from './watch/watch-script';
import { ASKS_TO_WATCH } from './watch/watchers';

export type { Ending, Findings, Stream };
export type Signal = OscSignal | CycleSignal | { kind: 'log.failed'; reason: string };

export interface RecorderOptions {
  /** The job as it started. */
  job: Job;
  /** The job's folder. It is made if need be, and a log that it holds is replaced. */
  directory: string;
  /** Adds to that log instead. */
  append?: boolean;
  cwd: string;
  matchers: Matcher[];
  /** The program and its arguments, which may show that it is a watcher. */
  commandLine?: string;
  maxBytes: number;
  /** The main process gives this, so that output is searched elsewhere. */
  causeProcess?: CauseProcess;
  /** Whole lines, as their reader is to see them: colours kept, cut at the limit. */
  onLines?: (stream: Stream, lines: string[]) => void;
  /** Asked for each chunk, since making lines is most of what a flood costs. */
  wantsLines?: () => boolean;
  onSignal?: (signal: Signal) => void;
}

const MAX_CHUNK_BYTES = 64 * 1024;

/** Takes a job's bytes, and makes of them its log, its problems and its signals. It never throws. */
export class JobRecorder {
  private readonly writer: LogWriter;
  private readonly log: MergedLog;
  private readonly finder: ProblemFinder;
  private readonly watchScript: WatchScript | undefined;
  /** It stands in for the log once that cannot be written. */
  private unstored?: RecentOutput;
  private readonly excerpts = new Excerpts();
  private readonly searcher: Searcher;
  private readonly streams: Record<Stream, { lines: LineBuffer; sequences: OscScanner }>;
  private isFinished = false;

  constructor(private readonly options: RecorderOptions) {
    const { job, directory, maxBytes, onSignal = () => {} } = options;
    // Deferred, since the log can fail before the caller has its recorder.
    const onFailure = (error: unknown): void => {
      this.unstored ??= new RecentOutput();
      queueMicrotask(() => onSignal({ kind: 'log.failed', reason: messageOf(error) }));
    };
    this.writer = new LogWriter(directory, maxBytes, onFailure, options.append);
    this.log = new MergedLog(this.writer);
    const jobsRoot = path.dirname(directory);
    this.searcher = new Searcher(
      () => ({ jobsRoot, id: job.id, lastPassId: new TaskHistory(jobsRoot, job).lastPassId }),
      options.causeProcess,
    );
    // Lines that come after a job's end are only stored.
    if (job.endedAt !== null) this.searcher.drop();
    const { matchers, commandLine = '' } = options;
    this.finder = new ProblemFinder({
      matchers,
      // Each is new, since files come and go while a watcher runs.
      locator: () => new FileLocator(job.workspace, options.cwd),
      onCycle: onSignal,
      onWarning: (text) => this.note(text),
    });
    const onCycle = (broken: boolean, findings: Findings): void =>
      onSignal({ kind: 'cycle.ended', broken, findings });
    this.watchScript = matchers.some(({ background }) => background)
      ? undefined
      : new WatchScript({
          isAsked: ASKS_TO_WATCH.test(commandLine),
          search: (held) => this.search({ held }),
          onCycle,
        });

    const interpreter = new OscInterpreter();
    const open = (): (typeof this.streams)[Stream] => ({
      lines: new LineBuffer(),
      sequences: new OscScanner((payload) => {
        const signal = interpreter.read(payload);
        if (signal) onSignal(signal);
      }),
    });
    this.streams = { stdout: open(), stderr: open() };
  }

  write(stream: Stream, bytes: Buffer): void {
    const { lines, sequences } = this.streams[stream];
    for (let at = 0; at < bytes.length && !this.isFinished; at += MAX_CHUNK_BYTES) {
      const chunk = bytes.subarray(at, at + MAX_CHUNK_BYTES);
      const firstLine = this.log.write(stream, chunk);
      sequences.push(chunk);
      this.take(stream, lines.push(chunk), firstLine);
      this.searcher.noteGrowth(this.writer.bytes, this.isStoredWhole);
    }
  }

  /** Adds a line of our own to the log, such as a warning. No matcher sees it. */
  note(text: string): void {
    this.log.note(NOTE_PREFIX + text);
  }

  /** Closes the log of a job that has its status and its exit, and says what the log shows of it. */
  async end(job: Job): Promise<Ending> {
    const problems = this.finish();
    if (job.status !== 'failed' || !this.isStoredWhole) this.searcher.drop();
    await this.watchScript?.settled;
    const wasQuit = job.status === 'failed' && job.exitCode === 1 && (await this.watchScript?.wasQuit());
    const jobsRoot = path.dirname(this.options.directory);
    const searchLog = async (lastPassId: string | undefined): Promise<Findings> => {
      const { id, command, exitCode, signal } = job;
      const { findings } = await this.search({
        job: { command, exitCode, signal, problems },
        held: (this.unstored ?? this.excerpts).lines,
        ...(!this.unstored && { stored: { jobsRoot, id } }),
        ...(lastPassId && { lastPass: { jobsRoot, id: lastPassId, failedBytes: this.writer.bytes } }),
      });
      return findings;
    };
    const ended: Job = wasQuit ? { ...job, status: 'stopped' } : job;
    return endingOf(ended, { jobsRoot, problems, searchLog }).finally(() => this.searcher.drop());
  }

  /** Closes the log, and returns what its matchers found. */
  close(): Problem[] {
    this.searcher.drop();
    return this.finish();
  }

  private get isStoredWhole(): boolean {
    return !this.unstored && !this.writer.isPastHead;
  }

  private finish(): Problem[] {
    if (!this.isFinished) {
      this.isFinished = true;
      for (const stream of ['stdout', 'stderr'] as const)
        this.take(stream, this.streams[stream].lines.end(), this.log.flush(stream));
      this.log.close();
      this.watchScript?.stop();
      this.searcher.stop();
    }
    return this.finder.problems();
  }

  private search(output: Omit<Search, 'workspace' | 'cwd'>): Promise<SearchResult> {
    const { job, cwd } = this.options;
    return this.searcher.search({ ...output, workspace: job.workspace, cwd });
  }

  private take(stream: Stream, text: string, firstLine: number): void {
    if (text === '') return;
    const { onLines, wantsLines } = this.options;
    if (onLines && (wantsLines?.() ?? true)) onLines(stream, splitBlock(text).map(displayLine));
    const block = new Block(text, firstLine);
    this.finder.take(block);
    this.unstored?.add(block);
    if (this.writer.isPastHead) this.excerpts.take(block);
    this.watchScript?.take(block);
  }
}
