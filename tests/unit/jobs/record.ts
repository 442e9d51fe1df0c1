import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { onTestFinished } from 'vitest';
import { resolveMatchers } from '../../../electron/jobs/matchers/matchers';
import { JobRecorder, type RecorderOptions, type Signal } from '../../../electron/jobs/recorder';
import type { Job } from '../../../shared/job';
import { ROOT } from '../../support/sandbox';

/** What a real tool printed for a small project in /home/dev/shop. */
export function captured(name: string) {
  return readFileSync(path.join(ROOT, 'tests/fixtures/output', `${name}.txt`), 'utf8');
}

export function folderWith(files: Record<string, string | Buffer> = {}) {
  const folder = realpathSync.native(mkdtempSync(path.join(tmpdir(), 'an-output-')));
  // A task's history is written a turn after its job's end, and would make the folder again.
  onTestFinished(() => nextTurn().then(() => rmSync(folder, { recursive: true, force: true })));
  for (const [file, content] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, file)), { recursive: true });
    writeFileSync(path.join(folder, file), content);
  }
  return folder;
}

export interface Setup extends Partial<RecorderOptions> {
  matcher?: unknown;
}

/** A recorder with a task's `problemMatcher`, and all that it has signalled. */
export function openRecorder({
  matcher,
  workspace = folderWith(),
  directory = path.join(folderWith(), JOB.id),
  ...options
}: Setup = {}) {
  const signals: Signal[] = [];
  const { matchers, warnings } = resolveMatchers(matcher, workspace);
  const recorder = new JobRecorder({
    job: { ...JOB, command: 'sh', workspace },
    directory,
    cwd: workspace,
    matchers,
    maxBytes: 2 ** 30,
    onSignal: (signal) => signals.push(signal),
    ...options,
  });
  const print = (text: string | Buffer) => recorder.write('stdout', Buffer.from(text));
  return { recorder, print, signals, warnings, directory };
}

/** What is found in the output of a job that failed. */
export function findingsOf(output: string | Buffer[], setup?: Setup) {
  const { recorder, print } = openRecorder(setup);
  for (const chunk of [output].flat()) print(chunk);
  return failedEnd(recorder);
}

export function failedEnd(recorder: JobRecorder, job: Partial<Job> = {}) {
  return recorder.end({ ...JOB, command: 'sh', status: 'failed', exitCode: 1, ...job });
}

/** Each problem as `file:line:column severity code message`. */
export function problemsOf(output: string, matcher: unknown, setup?: Setup) {
  const { recorder, print } = openRecorder({ matcher, ...setup });
  print(output);
  return recorder
    .close()
    .map((each) => `${each.file}:${each.line}:${each.column} ${each.severity} ${each.code} ${each.message}`);
}

export function cutAt(bytes: Buffer, places: number[]) {
  const cuts = [0, ...places.map((place) => place % (bytes.length + 1)).sort((a, b) => a - b), bytes.length];
  return cuts.slice(1).map((end, index) => bytes.subarray(cuts[index], end));
}

export function byteByByte(text: string | Buffer) {
  return [...Buffer.from(text)].map((byte) => Buffer.of(byte));
}

export const JOB: Job = {
  id: 'j1',
  kind: 'task',
  label: 'build',
  workspace: '/home/ada/shop',
  project: 'shop',
  command: 'make',
  args: [],
  status: 'running',
  startedFrom: 'tray',
  startedAt: 1_000,
  endedAt: null,
  exitCode: null,
  signal: null,
  problems: [],
};
