import { hasEnded } from '../../platform/process/stat';
import { listClients, mayShow, type Client } from './clients';

const CHECK_MS = 1_500;
const JUST_TYPED_MS = 12_000;

/** Notices when the last terminal that may show a session has closed, which Codex's server does not tell. */
export class TerminalWatcher {
  private watched: number[] = [];
  /** Each client that has been in the folder, whichever session it showed. */
  private readonly known = new Set<number>();
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly session: string,
    private readonly folder: string,
    private readonly signal: AbortSignal,
    private readonly onClosed: () => void,
  ) {}

  /** Watches every candidate, unless some are watched already. Resolves false if there is surely none. */
  watchAny(): Promise<boolean> {
    return this.watched.length > 0 ? Promise.resolve(true) : this.add((all) => all);
  }

  /** For a session that was just opened or prompted. A queued prompt may mislead, so no client is ever dropped. */
  watchTyped(): Promise<boolean> {
    return this.add((all) => {
      const typed = all.filter(({ typedAt }) => Date.now() - typedAt < JUST_TYPED_MS);
      return typed.length > 0 || this.watched.length > 0 ? typed : all;
    });
  }

  /** Resolves true if the user may have come back to the session in a new terminal. */
  watchResumed(): Promise<boolean> {
    return this.add((all) =>
      all.filter(({ pid, words }) => !this.known.has(pid) && words.includes('resume')),
    );
  }

  private async add(pick: (candidates: Client[]) => Client[]): Promise<boolean> {
    const clients = await listClients().catch(() => undefined);
    if (!clients) return true;
    const candidates = mayShow(clients, this.session, this.folder);
    this.watched = [...new Set([...this.watched, ...pick(candidates).map(({ pid }) => pid)])];
    for (const { pid } of candidates) this.known.add(pid);
    this.checkLater();
    return this.watched.length > 0;
  }

  private checkLater(): void {
    clearTimeout(this.timer);
    if (this.watched.length > 0) this.timer = setTimeout(() => void this.check(), CHECK_MS).unref();
  }

  private async check(): Promise<void> {
    if (this.signal.aborted) return;
    this.watched = this.watched.filter((pid) => !hasEnded(pid));
    if (this.watched.length > 0) this.checkLater();
    else if (!(await this.watchResumed()) && !this.signal.aborted) this.onClosed();
  }
}
