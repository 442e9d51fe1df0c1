import { AppError, messageOf } from '../../../shared/errors';
import type { KnownJob } from '../../../shared/job';
import { socketPath } from '../../platform/files/socket-path';
import { killTree } from '../../platform/process/kill';
import { activeJobsOf, giveUpOn } from '../../links/known-jobs';
import { DaemonLink, loadChannel } from '../../links/link';
import { privateSocket } from '../../links/transport';
import type { LinkHost } from '../../links/connection';
import type { DaemonProcess, Desktop } from '../desktop';
import type { WorkspaceStore } from './store';

/** Long enough that a fix and a run again find it still there. */
const IDLE_MS = 15_000;
/** A daemon that fails this many tries in a row is frozen. */
const FAILED_TRIES = 2;

interface Instance {
  process: DaemonProcess;
  link: DaemonLink;
  /** Set once it has been told to quit, or has died. Resolves when all of it is gone. */
  ending?: Promise<void>;
}

/** The daemon that runs the tasks of all local workspaces. It lives while they run, and a little after. */
export class EmbeddedDaemon {
  private instance?: Instance;
  private users = 0;
  private idle?: NodeJS.Timeout;
  private stopped = false;

  constructor(
    private readonly home: string,
    private readonly host: LinkHost,
    private readonly store: WorkspaceStore,
    private readonly desktop: Pick<Desktop, 'forkDaemon'>,
  ) {
    void this.recover();
  }

  /** Starts it if need be, and keeps it until `action` is done. */
  async use<Result>(action: (link: DaemonLink) => Promise<Result>): Promise<Result> {
    this.users++;
    this.review();
    try {
      while (this.instance?.ending) await this.instance.ending;
      if (this.stopped) throw new AppError('UNAVAILABLE', 'the app is quitting');
      const { process, link } = (this.instance ??= this.start());
      await Promise.all([process.ready, loadChannel()]);
      return await action(link);
    } finally {
      this.users--;
      this.review();
    }
  }

  /** Call when a job has ended. */
  review(): void {
    clearTimeout(this.idle);
    const { instance } = this;
    // While the link is down, as when the inbox cannot store, we do not know what runs.
    const isIdle = (): boolean =>
      this.users === 0 && instance?.link.connected === true && this.jobs().length === 0;
    if (instance && isIdle()) this.idle = setTimeout(() => isIdle() && void this.end(instance), IDLE_MS);
  }

  async stop(): Promise<void> {
    this.stopped = true;
    clearTimeout(this.idle);
    if (this.instance) await this.end(this.instance);
  }

  private start(): Instance {
    const { home, host, store } = this;
    const transport = privateSocket(() => socketPath(home, 'daemon'));
    const link = new DaemonLink({ host, transport, memory: store.memory('embedded') });
    const instance: Instance = { link, process: this.desktop.forkDaemon() };
    let failedTries = 0;
    link
      .on('memory', () => store.remember('embedded', link.memory))
      .on('change', () => {
        if (link.connected) failedTries = 0;
        this.review();
      })
      // Our own failure to store its events is no reason to end the user's tasks.
      .on(
        'unreachable',
        ({ kind }) => kind === 'silent' && ++failedTries >= FAILED_TRIES && instance.process.kill(),
      );
    void instance.process.exited.then(async (code) => {
      if (instance.ending) return;
      host.log.warn(`the task daemon ended with code ${code}`);
      const hadStarted = await instance.process.ready.then(
        () => true,
        () => false,
      );
      await this.end(instance, hadStarted ? this.jobs() : []);
      if (hadStarted) await this.recover();
    });
    return instance;
  }

  /** The daemon's reaper ends its tasks if it dies, but whatever killed one may have killed both. */
  private end(instance: Instance, orphans: KnownJob[] = []): Promise<void> {
    return (instance.ending ??= (async () => {
      await instance.process.quit();
      instance.link.close();
      await Promise.all(orphans.flatMap(({ pid }) => (pid ? killTree(pid) : [])));
      this.instance = undefined;
    })());
  }

  /** Jobs that a crash left open are ended by a new daemon, whose journal may hold their true ends. */
  private async recover(): Promise<void> {
    const open = this.jobs();
    if (open.length === 0) return;
    try {
      await this.use((link) => link.connect());
    } catch (error) {
      this.host.log.error(messageOf(error));
      if (!this.stopped) giveUpOn(this.host, open);
    }
  }

  private jobs(): KnownJob[] {
    return activeJobsOf(this.host, undefined);
  }
}
