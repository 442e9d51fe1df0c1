// The installed command on Windows is a graphical program. It gets the null device where a console's input would be,
// and may get the console's output in a form that Node takes for a file.
import { fstatSync, openSync } from 'node:fs';
import { createInterface, type Interface } from 'node:readline/promises';
import { isatty, ReadStream } from 'node:tty';

const CONSOLE_INPUT = '\\\\.\\CONIN$';
/** libuv's number for NUL. */
const NULL_DEVICE = 0x15 << 16;

type Runtime = Pick<NodeJS.Process, 'platform' | 'versions'>;

const isGraphical = ({ platform, versions }: Runtime): boolean =>
  platform === 'win32' && versions.electron !== undefined;

export function reopenConsoleInput(
  runtime: Runtime = process,
  stdin = 0,
  device = CONSOLE_INPUT,
): number | undefined {
  if (!isGraphical(runtime) || isatty(stdin)) return undefined;
  try {
    // A pipe or a file was given on purpose.
    return fstatSync(stdin).isCharacterDevice() ? openSync(device, 'r+') : undefined;
  } catch {
    // No console is attached.
    return undefined;
  }
}

/** Whether what is written to the descriptor appears on a terminal. */
export function isScreen(descriptor: number): boolean {
  if (!isGraphical(process) || isatty(descriptor)) return isatty(descriptor);
  try {
    const found = fstatSync(descriptor);
    return found.isCharacterDevice() && found.rdev !== NULL_DEVICE;
  } catch {
    // Only a console that was opened for writing alone tells nothing of itself.
    return true;
  }
}

/** A reader of the user's keys, if there is a terminal. Every prompt gets its input here. */
export function keyboardReader(output: NodeJS.WritableStream, terminal: boolean): Interface | undefined {
  if (process.stdin.isTTY) return createInterface({ input: process.stdin, output, terminal });
  // A task or a hook has a console too, which nobody sees.
  const descriptor = isScreen(2) ? reopenConsoleInput() : undefined;
  if (descriptor === undefined) return undefined;
  const input = new ReadStream(descriptor);
  return createInterface({ input, output, terminal }).on('close', () => input.destroy());
}

/** The lines that the user types, if there is a terminal. Its own line editing will do, and leaves Ctrl-C its meaning. */
export function typedLines(): Interface | undefined {
  return keyboardReader(process.stderr, false);
}

/** Asks a question whose answer is no unless the user says yes, and closes the lines. */
export async function agrees(lines: Interface, question: string): Promise<boolean> {
  const closed = new Promise<string>((resolve) => lines.once('close', () => resolve('')));
  const answer = await Promise.race([lines.question(`${question} [y/N] `), closed]);
  lines.close();
  return isYes(answer);
}

export function isYes(answer: string): boolean {
  return /^\s*y(es)?\s*$/i.test(answer);
}
