import type { TaskRequest, Workspace } from '../../../shared/api/workspaces';
import type { KnownJob } from '../../../shared/job';
import type { Via } from '../../../shared/machine';
import type { Origin } from '../../../shared/origin';
import type { OutputMatches, OutputPage } from '../../../shared/output';
import type { AideHook } from '../../../shared/protocol/aide';

export interface FarFile {
  via: Via;
  /** Absent if that machine has no such file. */
  path?: string;
}

/** Logs that stay on a `serve`. Both readers reject with UNAVAILABLE while it is out of reach. */
export interface RemoteOutput {
  holds(job: KnownJob): boolean;
  page(job: KnownJob, from: number, count: number): Promise<OutputPage | null>;
  search(job: KnownJob, text: string): Promise<OutputMatches>;
  /** Undefined unless the job is a connected machine's. */
  locate(job: KnownJob, file: string): Promise<FarFile | undefined>;
}

/** The hooks that a daemon runs itself. */
export interface DaemonHooks {
  get(): Promise<AideHook[]>;
  /** Replaces them all. Rejects with FORBIDDEN and the detail `{code: 'CONSENT_REQUIRED'}` as AIDE does. */
  put(hooks: AideHook[]): Promise<AideHook[]>;
  /** As last fetched: on every connect, and as each job starts. */
  cached(): AideHook[];
}

/** What the other features of main may ask. Any change is pushed as `workspaces`. */
export interface Workspaces {
  list(): Workspace[];
  /** The attached daemons, which the embedded one is not. */
  daemons(): { name: string; connected: boolean }[];
  /** Whether the user has added this folder, as opposed to a daemon having named it. */
  isAdded(folder: string): boolean;
  run(request: TaskRequest): Promise<{ jobId: string }>;
  remoteOutput: RemoteOutput;
  /** Selects a connected machine's tmux pane, and gives the origin of the terminal that shows it. */
  showFarPane(origin: Origin): Promise<Origin | undefined>;
  aideHooks(daemonId: string): DaemonHooks;
}
