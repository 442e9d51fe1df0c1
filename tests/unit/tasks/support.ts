import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test as base } from 'vitest';
import { jobDirectory } from '../../../electron/jobs/job-store';
import { readPage } from '../../../electron/jobs/log/log-reader';
import { describeTasks } from '../../../electron/tasks/catalog';
import { TaskService } from '../../../electron/tasks/service';
import { WorkspaceTasks } from '../../../electron/tasks/workspace';
import { Event } from '../../../shared/event';
import type { Job } from '../../../shared/job';
import { Sandbox } from '../../support/sandbox';
import { until } from '../../support/until';

export const TASKS = '.vscode/tasks.json';

/** Where VS Code keeps the user's own files, relative to the home. */
export const EDITOR_USER = `${{ darwin: 'Library/Application Support', win32: 'AppData/Roaming' }[process.platform] ?? '.config'}/Code/User`;

export const shell = (label: string, command: string, rest = {}) => ({
  label,
  type: 'shell',
  command,
  ...rest,
});

/** A task that runs a script in Node, and so is the same on every system. */
export const script = (label: string, code: string, rest = {}) => ({
  label,
  command: process.execPath,
  args: ['-e', code],
  ...rest,
});

/** A task that prints its arguments on one line. */
export const print = (label: string, args: string[], rest = {}) =>
  script(label, '', { args: ['-p', "process.argv.slice(1).join(' ')", ...args], ...rest });

export const isWindows = process.platform === 'win32';

/** The file of a command that prints each argument in brackets: a batch file on Windows, and else a script. */
export function showCommand(name: string) {
  const code = "for (const arg of process.argv.slice(1)) console.log('[' + arg + ']')";
  const line = `"${process.execPath}" -e "${code}" --`;
  return isWindows ? { [`${name}.cmd`]: `@${line} %*\r\n` } : { [name]: `#!/bin/sh\nexec ${line} "$@"\n` };
}

/** Parts of such scripts. */
export const STAY = 'setInterval(() => {}, 1000);';
export const touch = (file: string) => `fs.writeFileSync('${file}', '');`;
export const writePid = (file: string) => `fs.writeFileSync('${file}', String(process.pid));`;
export const awaitFile = (file: string) =>
  `while (!fs.existsSync('${file}')) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);`;
/** It writes at once, also on a system where Node would queue the text while a script waits. */
export const say = (...lines: string[]) => `fs.writeSync(1, ${JSON.stringify(`${lines.join('\n')}\n`)});`;

/** A task service, and a workspace with a space in its path. */
export class Bench extends Sandbox {
  readonly folder = this.workspace('my app');
  readonly jobs = path.join(this.state, 'jobs');
  readonly events: Event[] = [];
  readonly errors: string[] = [];
  service = this.newService();

  newService(takesCaller = true) {
    const report = (message: string) => void this.errors.push(message);
    return new TaskService({
      jobsDirectory: this.jobs,
      maxLogBytes: () => 64 * 1024 * 1024,
      log: { info: report, warn: report, error: report },
      env: { ...this.env, SHELL: '/bin/sh' },
      takesCaller,
    }).on('event', (event) => this.events.push(Event.parse(event)));
  }

  /** As the service sees them, with this sandbox's home. */
  list() {
    return describeTasks(new WorkspaceTasks(this.folder, process.platform, this.env));
  }

  files(files: Record<string, unknown>) {
    return this.workspace('my app', files);
  }

  tasks(tasks: unknown[], top = {}) {
    return this.files({ [TASKS]: { version: '2.0.0', ...top, tasks } });
  }

  begin(label: string, inputs?: Record<string, string>) {
    return this.service.run({ workspace: this.folder, label, inputs, startedFrom: 'api' });
  }

  run(label: string, inputs?: Record<string, string>) {
    return this.ended(this.begin(label, inputs));
  }

  told(kind: Event['kind']): Job[] {
    return this.events.flatMap((event) => (event.kind === kind && 'job' in event ? [event.job] : []));
  }

  /** The last that was told of the task. */
  latest(label: string) {
    return this.events
      .flatMap((event) => ('job' in event ? [event.job] : []))
      .findLast((job) => job.label === label);
  }

  ended({ id }: Job) {
    return until('the job to end', () => this.told('job.ended').find((job) => job.id === id));
  }

  async output({ id }: Job) {
    return (await readPage(jobDirectory(this.jobs, id), 0, 100))?.lines ?? [];
  }

  async outputOf(label: string, inputs?: Record<string, string>) {
    return this.output(await this.run(label, inputs));
  }

  read(file: string) {
    return readFileSync(path.join(this.folder, file), 'utf8');
  }

  pid(file: string) {
    return until(file, () => Number(this.read(file)));
  }
}

export const test = base.extend<{ bench: Bench }>({
  // eslint-disable-next-line no-empty-pattern
  bench: async ({}, use) => {
    const bench = new Bench();
    await use(bench);
    await bench.service.stopAll();
    await bench.dispose();
    expect(bench.errors).toEqual([]);
  },
});
