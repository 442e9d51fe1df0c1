import { fork, type ChildProcess } from 'node:child_process';
import path from 'node:path';
import { z } from 'zod';
import { RunningLog } from './read-ahead';
import { Search, searchOutput, SearchResult } from './search';

/** Jobs often come in a series, and each would otherwise start a process. */
const IDLE_MS = 30_000;

export const CauseRequest = z.union([
  z.strictObject({ id: z.int(), search: Search }),
  z.strictObject({ readAhead: RunningLog }),
  z.strictObject({ drop: z.string() }),
]);
const Reply = z.strictObject({ id: z.int(), result: SearchResult.optional() });

/** Keeps the search for causes out of a process that has a window to serve. */
export class CauseProcess {
  private child?: ChildProcess;
  private idle?: NodeJS.Timeout;
  private holders = 0;
  private readonly pending = new Map<number, (result?: SearchResult) => void>();
  private lastId = 0;

  constructor(private readonly script = path.join(__dirname, 'cause.cjs')) {}

  get pid(): number | undefined {
    return this.child?.pid;
  }

  /** Keeps the process ready until the returned function is called, so that a failure need not wait for it. */
  hold(): () => void {
    clearTimeout(this.idle);
    this.holders++;
    this.child ??= this.start();
    return () => {
      if (--this.holders === 0) this.idle = setTimeout(() => this.stop(), IDLE_MS).unref();
    };
  }

  /** If the process fails, the output is searched here after all. */
  async search(search: Search): Promise<SearchResult> {
    const release = this.hold();
    const { child } = this;
    const id = ++this.lastId;
    const result = await new Promise<SearchResult | undefined>((resolve) => {
      if (!child?.connected) return resolve(undefined);
      this.pending.set(id, resolve);
      child.send({ id, search }, (error) => error && resolve(undefined));
    });
    this.pending.delete(id);
    release();
    return result ?? searchOutput(search);
  }

  readAhead(log: RunningLog): void {
    this.tell({ readAhead: log });
  }

  dropReadAhead(id: string): void {
    this.tell({ drop: id });
  }

  stop(): void {
    this.child?.kill();
    this.child = undefined;
    for (const resolve of this.pending.values()) resolve();
  }

  /** If the process is gone, its successor reads the whole log. */
  private tell(request: z.infer<typeof CauseRequest>): void {
    if (this.child?.connected) this.child.send(request, () => {});
  }

  private start(): ChildProcess | undefined {
    try {
      const child = fork(this.script, { execArgv: [], stdio: ['ignore', 'ignore', 'ignore', 'ipc'] });
      const onEnd = (): void => void (this.child === child && this.stop());
      child.on('error', onEnd).on('exit', onEnd);
      child.on('message', (message) => {
        const { data } = Reply.safeParse(message);
        if (data) this.pending.get(data.id)?.(data.result);
        else onEnd();
      });
      return child;
    } catch {
      return undefined;
    }
  }
}
