import { fstatSync, openSync } from 'node:fs';
import { createInterface, type Interface } from 'node:readline/promises';
import { isatty, ReadStream } from 'node:tty';

const CONSOLE_INPUT = '\\\\.\\CONIN$';

/** The installed command on Windows is a graphical program, which gets the null device where a console's input would be. */
export function reopenConsoleInput(
  { platform, versions }: Pick<NodeJS.Process, 'platform' | 'versions'> = process,
  stdin = 0,
  device = CONSOLE_INPUT,
): number | undefined {
  if (platform !== 'win32' || !versions.electron || isatty(stdin)) return undefined;
  try {
    // A pipe or a file was given on purpose.
    return fstatSync(stdin).isCharacterDevice() ? openSync(device, 'r+') : undefined;
  } catch {
    // No console is attached.
    return undefined;
  }
}

/** The lines that the user types, if there is a terminal. Its own line editing will do, and leaves Ctrl-C its meaning. */
export function typedLines(): Interface | undefined {
  if (process.stdin.isTTY)
    return createInterface({ input: process.stdin, output: process.stderr, terminal: false });
  const descriptor = reopenConsoleInput();
  if (descriptor === undefined) return undefined;
  const input = new ReadStream(descriptor);
  return createInterface({ input, output: process.stderr, terminal: false }).on('close', () =>
    input.destroy(),
  );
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
