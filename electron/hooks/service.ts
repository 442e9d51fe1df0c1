import { AppError, describeIssues, messageOf } from '../../shared/errors';
import type { Event } from '../../shared/event';
import { Hook } from '../../shared/hook';
import type { Job } from '../../shared/job';
import type { Log } from '../../shared/log';
import type { AideHook } from '../../shared/protocol/aide';
import { statePaths } from '../platform/files/paths';
import { watchFiles } from '../platform/files/watch';
import { withLoginPath } from '../platform/process/login-path';
import { fromAide, toAide } from './aide-shape';
import { execute } from './execute';
import { hooksFile, readHooks, scopeOfJob } from './file';
import { firingsOf, isStillApproved } from './firings';
import { Notices } from './notices';
import { HookRunner } from './runner';
import { saveAll } from './save';

import { surveyHooks } from './survey';
import { triggersOf, type Trigger } from './trigger';
import { consentFor, readTrust } from './trust';

interface HookServiceOptions {
  home: string;
  /** A real path. Without one, each job fires the hooks of its own folder. */
  workspace?: string;
  /** Where the logs of its tasks are. */
  jobsDirectory: string;
  log: Log;
  /** A hook's result, or word of what waits for approval. Never called from within `handle` or the constructor. */
  emit: (event: Event) => void;
}

/** Hooks for a daemon with no app: a workspace's and the user's own, run in this process. */
export class HookService {
  private readonly home: string;
  private readonly workspace: string | undefined;
  private readonly log: Log;
  private readonly runner: HookRunner;
  private readonly notices: Notices;
  private readonly stopping = new AbortController();
  private readonly unwatch: () => void;

  constructor({ home, workspace, jobsDirectory, log, emit }: HookServiceOptions) {
    this.home = home;
    this.workspace = workspace;
    this.log = log;
    this.notices = new Notices(emit);
    const { signal } = this.stopping;
    this.runner = new HookRunner({
      home,
      jobsDirectories: [jobsDirectory, statePaths(home).jobs],
      log,
      emit,
      mayRun: (firing) => isStillApproved(home, firing),
      execute: async (run) => execute(run, { env: await withLoginPath(process.env), signal }),
    });
    const files = [null, workspace ?? null].map((scope) => hooksFile(home, scope));
    this.unwatch = watchFiles(files, () => this.review());

    this.review();
  }

  /** Returns at once, and never throws. */
  handle(event: Event, notified: boolean): void {
    const triggers = triggersOf(event, notified);
    if (triggers.length > 0) this.review(triggers, 'job' in event ? event.job : undefined);
  }

  /** The data of GET /api/hooks. `network_consent` is the user's word, never the file's. */
  list(workspace: string): AideHook[] {
    const trust = readTrust(this.home);
    return readHooks(this.home, workspace).entries.map(({ hook }) =>
      toAide(hook, trust.has(consentFor(workspace, hook).id)),
    );
  }

  /** PUT /api/hooks. Rejects with FORBIDDEN for want of consent, and with CONFLICT if the file does not parse. */
  async replace(workspace: string, hooks: AideHook[]): Promise<AideHook[]> {
    const checked = Hook.array().safeParse(hooks.map(fromAide));
    if (!checked.success) {
      const { issues } = checked.error;
      throw new AppError('BAD_REQUEST', `hooks${describeIssues(issues)}`, issues);
    }
    const sent = hooks.map((hook) => ({ hook: fromAide(hook), consent: hook.network_consent === true }));
    await saveAll(this.home, workspace, sent);
    return this.list(workspace);
  }

  /** Ends the hooks that run. */
  async stop(): Promise<void> {
    const ended = this.runner.stop();
    this.stopping.abort();
    this.unwatch();
    await ended;
  }

  /** After the present turn, in which the task's own frames go out. */
  private review(triggers: Trigger[] = [], job?: Job): void {
    setImmediate(() => {
      if (this.stopping.signal.aborted) return;
      try {
        const trust = readTrust(this.home);
        // `serve` also takes in what `run` does in any other folder of this machine.
        const scopes = [null, job && scopeOfJob(this.home, job)];
        const served = new Set([null, this.workspace ?? scopes[1] ?? null]);
        const surveys = [...served].map((scope) => surveyHooks(this.home, scope, trust));
        for (const found of surveys)
          if (scopes.includes(found.workspace)) this.runner.enqueue(firingsOf(found, triggers));
        this.notices.reviewTrust(trust);
        for (const found of surveys) this.notices.review(found);
      } catch (error) {
        this.log.error(`Hooks could not be read: ${messageOf(error)}`);
      }
    });
  }
}
