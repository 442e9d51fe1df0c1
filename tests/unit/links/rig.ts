import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { readPage } from '../../../electron/jobs/log/log-reader';
import type { Timing } from '../../../electron/links/limits';
import { DaemonLink } from '../../../electron/links/link';
import { NO_MEMORY } from '../../../electron/links/memory';
import type { LinkHost } from '../../../electron/links/connection';
import { tcpTransport } from '../../../electron/links/tcp';
import { Event, type JobEvent } from '../../../shared/event';
import { isActive, type KnownJob } from '../../../shared/job';
import type { Notification } from '../../../shared/notification';
import { AideDouble } from '../../support/aide-double';

/** The app as a link sees it. Unlike the inbox it drops no duplicate, so that a test sees any that is sent. */
export class Ledger implements LinkHost {
  readonly jobsDirectory = mkdtempSync(path.join(tmpdir(), 'an-link-'));
  readonly batches: Event[][] = [];
  readonly logged: string[] = [];
  /** Keys, which also serve as the ids of notifications. */
  readonly read = new Set<string>();
  diskIsFull = false;
  memory = NO_MEMORY;
  /** Each with the link that it came through. */
  private readonly keys = new Map<string, string | undefined>();
  private readonly jobs = new Map<string, KnownJob>();
  private readonly note = (line: string) => void this.logged.push(line);

  readonly log = { info: this.note, warn: this.note, error: this.note };
  readonly inbox = {
    job: (id: string) => this.jobs.get(id),
    activeJobs: () => [...this.jobs.values()].filter(isActive),
    hasSeen: (key: string) => this.keys.has(key),
    byKey: (id: string) =>
      this.keys.has(id)
        ? ({ id, read: this.read.has(id), daemon: this.keys.get(id) } as Notification)
        : undefined,
  };

  constructor() {
    onTestFinished(() => rmSync(this.jobsDirectory, { recursive: true, force: true }));
  }

  endSessions = () => {};
  maxLogBytes = () => 256 * 2 ** 20;
  markRead = (ids: string[]) => ids.forEach((id) => this.read.add(id));

  submit(events: Event[]) {
    if (this.diskIsFull) throw new Error('database or disk is full');
    this.batches.push(events.map((event) => Event.parse(event)));
    for (const event of events) {
      this.keys.set(event.key, event.daemon);
      if (event.read) this.read.add(event.key);
      if ('job' in event)
        this.jobs.set(event.job.id, { ...event.job, daemon: event.daemon, machine: event.machine });
    }
  }

  get ends() {
    return this.batches.flat().filter((event): event is JobEvent => event.kind === 'job.ended');
  }

  get messages() {
    return this.batches.flat().filter((event) => event.kind === 'message');
  }

  /** Each end so far, as `build passed`. */
  get outcomes() {
    return this.ends.map(({ job }) => `${job.label} ${job.status}`);
  }

  async ended(id: string) {
    await expect.poll(() => this.keys.has(`job:${id}:ended`)).toBe(true);
    return this.jobs.get(id)!;
  }

  async output(id: string, from = 0) {
    return (await readPage(path.join(this.jobsDirectory, id), from, 100))?.lines;
  }

  /** As the app does at each start. */
  async link(
    url: string,
    { timing, token, machine }: { timing?: Partial<Timing>; token?: string; machine?: string } = {},
  ) {
    const link = new DaemonLink({
      id: machine ?? 'daemon',
      transport: machine
        ? async () => ({ address: { url, token }, machineOf: () => machine })
        : tcpTransport({ url, token, accepts: () => true }),
      memory: this.memory,
      host: this,
      timing: { retry: { firstMs: 10, longestMs: 40 }, ...timing },
    });
    link.on('memory', () => (this.memory = link.memory));
    onTestFinished(() => link.close());
    await link.connect();
    return link;
  }
}

export async function startAide(workspace?: string) {
  const aide = await new AideDouble(workspace).listen();
  onTestFinished(() => aide.cut());
  return aide;
}

export async function linked(timing?: Partial<Timing>) {
  const [aide, app] = [await startAide(), new Ledger()];
  return { aide, app, link: await app.link(aide.url, { timing }) };
}

export function connected(link: DaemonLink, wanted = true) {
  return expect.poll(() => link.connected).toBe(wanted);
}
