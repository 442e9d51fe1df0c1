import { AppError } from '../../shared/errors';
import type { Settings } from '../../shared/settings';

/** The sessions whose agents wait on a connection for a message from the user. */
export class Replies {
  private readonly waiters = new Map<string, (text: string | null) => void>();

  constructor(
    private readonly settings: () => Settings,
    private readonly onChange: () => void,
  ) {}

  /** Resolves with the user's next message, or with null once a later waiter takes its place or the signal aborts. */
  await(thread: string, signal: AbortSignal): Promise<string | null> {
    signal.throwIfAborted();
    this.release(thread);
    return new Promise((resolve) => {
      const finish = (text: string | null): void => {
        this.waiters.delete(thread);
        signal.removeEventListener('abort', onGone);
        resolve(text);
        this.onChange();
      };
      const onGone = (): void => finish(null);
      signal.addEventListener('abort', onGone);
      this.waiters.set(thread, finish);
      this.onChange();
    });
  }

  /** For a session that has ended. */
  release(thread: string): void {
    this.waiters.get(thread)?.(null);
  }

  /** Of the sessions that take a reply now. */
  threads(): string[] {
    return [...this.waiters.keys()].filter((thread) => this.accepts(thread));
  }

  accepts(thread: string): boolean {
    return this.settings()['agents.answer'] && this.waiters.has(thread);
  }

  send(thread: string, text: string): void {
    if (!this.settings()['agents.answer'])
      throw new AppError('FORBIDDEN', 'Answering agents is turned off in Settings.');
    const finish = this.waiters.get(thread);
    if (!finish)
      throw new AppError('UNAVAILABLE', 'That session takes no message from here now. Go to its terminal.');
    finish(text);
  }
}
