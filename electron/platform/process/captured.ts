import type { ChildProcess, SpawnOptions } from 'node:child_process';
import { closeSync, readlinkSync } from 'node:fs';
import { Socket } from 'node:net';
import { batched } from './batched';
import { openInput, openPipes } from './pipes';
import { spawnTree } from './spawn';
import { linuxPids } from './stat';
import { forCapture } from './windows-shells';

const PIPES_PER_BATCH = 16;
const READ_BYTES = 64 * 1024;

export interface CaptureOptions extends Omit<SpawnOptions, 'stdio'> {
  /** All of its stdin. Without it, stdin stays open and silent. */
  input?: string;
}

export interface Captured {
  child: ChildProcess;
  /** Its stdout and its stderr. A chunk is good only until its `data` listener returns. */
  outputs: Socket[];
  /** Nothing holds either any more. */
  closed: Promise<unknown>;
  /** On Linux, the processes that print to them, even those that have left the tree. */
  writers: () => Promise<number[]>;
}

/** `spawnTree`, for a program whose output we read. */
export function spawnCaptured(argv: string[], { input, ...options }: CaptureOptions): Captured {
  const isLinux = process.platform === 'linux';
  const pipes = isLinux ? openPipes(2, PIPES_PER_BATCH, lendingReader) : [];
  const file = isLinux && input ? openInput(input) : undefined;
  const [out, err] = pipes;
  const names = pipes.flatMap(({ writer }) => openedAs('self', writer) ?? []);
  try {
    const stdin = input === '' ? 'ignore' : (file ?? 'pipe');
    const launch = process.platform === 'win32' ? forCapture(argv, options) : { argv, options };
    const child = spawnTree(launch.argv, {
      ...launch.options,
      stdio: [stdin, out?.writer ?? 'pipe', err?.writer ?? 'pipe'],
    });
    // Many programs never read it.
    if (input) child.stdin?.on('error', () => {}).end(input);
    const outputs = [out?.reader ?? child.stdout, err?.reader ?? child.stderr].filter(
      (output) => output instanceof Socket,
    );
    const closings = outputs.map(
      (output) => new Promise((resolve) => output.on('error', () => {}).once('close', resolve)),
    );
    return { child, outputs, closed: Promise.all(closings), writers: () => writersTo(names) };
  } finally {
    for (const { writer } of pipes) closeSync(writer);
    if (file !== undefined) closeSync(file);
  }
}

/** Reads into one buffer again and again. A new one for each read is a quarter of what a flood costs. */
function lendingReader(fd: number): Socket {
  const buffer = Buffer.allocUnsafeSlow(READ_BYTES);
  const callback = (length: number): boolean => {
    reader.emit('data', buffer.subarray(0, length));
    return true;
  };
  const reader = new Socket({ fd, writable: false, onread: { buffer, callback } });
  return reader;
}

/** Where each process's stdout and stderr lead. Stopping many jobs at once reads this once. */
const outputsOfAll = batched(() =>
  linuxPids().map((pid) => ({ pid, outputs: [1, 2].map((fd) => openedAs(pid, fd) ?? '') })),
);

async function writersTo(names: string[]): Promise<number[]> {
  if (names.length === 0) return [];
  const all = await outputsOfAll();
  return all.filter(({ outputs }) => outputs.some((name) => names.includes(name))).map(({ pid }) => pid);
}

function openedAs(pid: number | 'self', descriptor: number): string | undefined {
  try {
    return readlinkSync(`/proc/${pid}/fd/${descriptor}`);
  } catch {
    // It has ended, or is another user's.
    return undefined;
  }
}
