import { spawn, type ChildProcess } from 'node:child_process';
import { closeSync, fstatSync } from 'node:fs';
import type { Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { setImmediate as nextTurn, setTimeout as delay } from 'node:timers/promises';
import { openPipes } from '../../platform/process/pipes';
import { dieWithUs } from '../../platform/process/reaper';
import { spawnProgram } from '../../platform/process/spawn';
import { startFailure, startFailureCode } from '../../platform/process/start-failure';
import type { Stream } from '../../jobs/recorder';
import { reopenConsoleInput } from '../keyboard';
import { withNamedDescriptors, type Launched, type OnOutput, type CommandEnd } from './launch';

/** For the end of the output, which never comes while a process that the command left behind holds the pipe. */
const DRAIN_MS = 100;
/** The terminal sends these to the command as well as to us. */
const FROM_KEYBOARD: NodeJS.Signals[] = ['SIGINT', 'SIGQUIT'];

/** Runs the command in our own process group, with our stdin, and copies its output byte for byte. */
export function launchWithPipes(argv: string[], onOutput: OnOutput, hasKeyboard: boolean): Launched {
  const [program = '', ...args] = argv;
  const [out, err = out] = process.platform === 'win32' ? [] : openPipes(sharesOneFile() ? 1 : 2);
  const stdio = withNamedDescriptors(argv, [
    reopenConsoleInput() ?? 'inherit',
    out?.writer ?? 'pipe',
    err?.writer ?? 'pipe',
  ] as const);
  let child: ChildProcess;
  try {
    child = spawnProgram(program, args, { stdio });
  } finally {
    // Node throws some failures to start, and a pipe that we left open would then keep us waiting for ever.
    for (const pipe of new Set([out, err])) if (pipe) closeSync(pipe.writer);
  }
  const release = child.pid === undefined ? undefined : dieWithUs(child.pid);

  const sources = { stdout: out?.reader ?? child.stdout, stderr: err === out ? child.stderr : err?.reader };
  const drains = (['stdout', 'stderr'] as const).flatMap((stream) => {
    const source = sources[stream];
    return source ? [copy(source, stream, onOutput)] : [];
  });
  const exited = new Promise<CommandEnd>((resolve) => {
    child.on('error', (error) => resolve(failureOf(program, error)));
    child.on('exit', (exitCode, signal) => resolve({ exitCode, signal }));
  });

  return {
    ended: exited.then(async (outcome) => {
      release?.();
      await Promise.all(drains.map((drain) => drain()));
      return outcome;
    }),
    forward(signal) {
      if (!hasKeyboard || !FROM_KEYBOARD.includes(signal)) child.kill(signal);
    },
  };
}

/** Returns the way to take in the rest, once the command has ended. */
function copy(source: Readable, stream: Stream, onOutput: OnOutput): () => Promise<void> {
  const target = process[stream];
  let isDraining = false;
  source.on('data', (bytes: Buffer) => {
    if (!target.write(bytes) && !isDraining) source.pause();
    onOutput(stream, bytes);
  });
  target.on('drain', () => source.resume());
  // The command then meets the closed pipe, as it would have without us.
  target.on('error', () => source.destroy());
  const closed = finished(source, { writable: false }).catch(() => {});

  return async () => {
    isDraining = true;
    source.resume();
    await Promise.race([closed, delay(DRAIN_MS, undefined, { ref: false }).then(() => nextTurn())]);
    if (!source.readableEnded && !source.destroyed && process.platform !== 'win32') {
      // What was left running keeps its place to write.
      spawn('cat', [], { stdio: [source, stream === 'stdout' ? 1 : 2, 'ignore'] })
        .on('error', () => {})
        .unref();
    }
    source.destroy();
  };
}

/** After `2>&1`, one pipe keeps the two streams in the order in which they were written. */
function sharesOneFile(): boolean {
  const [out, err] = [fstatSync(1), fstatSync(2)];
  return out.ino !== 0 && out.dev === err.dev && out.ino === err.ino;
}

/** With a shell's words and codes. */
export function failureOf(program: string, error: unknown): CommandEnd {
  const failure = startFailure(program, error);
  return { exitCode: startFailureCode(failure), signal: null, failure };
}
