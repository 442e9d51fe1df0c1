// Runs a step on a pseudo-terminal of its own, which is joined to the terminal in which `task run` was typed.
import { once } from 'node:events';
import { connect, type Socket } from 'node:net';
import { createInterface } from 'node:readline';
import { setTimeout as delay } from 'node:timers/promises';
import { parseJsonAs } from '../../../shared/json';
import { COMMAND_NAME } from '../../../shared/identity';
import { oneLine } from '../../../shared/text';
import { CONTROL_C, SUSPENDED, TerminalMessage, type TerminalSize } from '../../../shared/protocol/terminal';
import { killTree } from '../../platform/process/kill';
import { spawnTree } from '../../platform/process/spawn';
import { resizeTerminalOf, scriptArguments, supervisedExit } from '../../platform/process/terminal';
import type { Exit, ProcessOptions, TaskProcess } from './process';

const ANSWER_MS = 5_000;
/** For the last output to be shown before the next step's. */
const FLUSH_MS = 1_000;
/** A program that ends this soon after Ctrl-C has ended because of it, whatever its exit code. */
const CANCEL_MS = 10_000;
/** The `script` of macOS refuses a socket as its stdin, so `cat` stands between. */
const THROUGH_A_PIPE = 'cat 3>&- | { script "$@"; echo gone >&3; }';
const WITH_SIZE = 'stty rows "$1" columns "$2" iutf8 2>/dev/null; shift 2; exec "$@"';

/** One step's connection to the user's terminal. */
export class TerminalLink {
  size: TerminalSize | undefined;
  private onKeys: ((keys: Buffer) => void) | undefined;
  onResize = (): void => {};
  private readonly typedAhead: Buffer[] = [];

  readonly socket: Socket;
  private suspension: Socket | undefined;

  private constructor(private readonly socketPath: string) {
    this.socket = connect(socketPath).on('error', () => {});
    createInterface(this.socket)
      .on('line', (line) => this.receive(line))
      .on('error', () => {});
  }

  /** Undefined if that terminal is gone, and the step then runs with pipes. */
  static async open(socketPath: string, jobId: string): Promise<TerminalLink | undefined> {
    const link = new TerminalLink(socketPath);
    link.socket.write(jobId);
    await new Promise<void>((resolve) => {
      link.onResize = resolve;
      link.socket.once('close', () => resolve());
      setTimeout(resolve, ANSWER_MS).unref();
    });
    if (link.size) return link;
    link.socket.destroy();
    return undefined;
  }

  /** Starts handing keys on, beginning with those that came before the step did. */
  takeKeys(onKeys: (keys: Buffer) => void): void {
    this.onKeys = onKeys;
    for (const keys of this.typedAhead.splice(0)) onKeys(keys);
  }

  /** Has `task run` suspend itself too. Calls back once the user's shell resumes it, or it is gone. */
  suspend(onResume: () => void): void {
    this.suspension = connect(this.socketPath)
      .on('error', () => {})
      .on('close', onResume)
      .resume();
    this.suspension.write(SUSPENDED);
  }

  /** Ends a suspension without waiting for the user's shell. */
  resume(): void {
    this.suspension?.destroy();
  }

  /** Shows a line of our own. */
  note(text: string): void {
    this.socket.write(`[${COMMAND_NAME}] ${oneLine(text)}\r\n`);
  }

  async close(): Promise<void> {
    this.resume();
    if (this.socket.destroyed) return;
    await Promise.race([
      once(this.socket.end(), 'close').catch(() => {}),
      delay(FLUSH_MS, undefined, { ref: false }),
    ]);
  }

  private receive(line: string): void {
    const message = parseJsonAs(TerminalMessage, line);
    if (!message) return void this.socket.destroy();
    if ('keys' in message) {
      const keys = Buffer.from(message.keys, 'base64');
      return this.onKeys ? this.onKeys(keys) : void this.typedAhead.push(keys);
    }
    this.size = message;
    this.onResize();
  }
}

export function spawnInTerminal(
  argv: string[],
  { cwd, env }: ProcessOptions,
  link: TerminalLink,
): TaskProcess {
  const { rows = 0, columns = 0 } = link.size ?? {};
  const setUp = ['/bin/sh', '-c', WITH_SIZE, 'sh', String(rows), String(columns)];
  const child = spawnTree(
    ['/bin/sh', '-c', THROUGH_A_PIPE, 'sh', ...scriptArguments(argv, env, process.platform, setUp)],
    {
      cwd,
      env: { ...env, SHELL: '/bin/sh' },
      stdio: ['pipe', 'pipe', 'ignore', 'pipe'],
    },
  );
  const [keyboard, output, , control] = child.stdio as unknown as [Socket, Socket, null, Socket];
  for (const stream of [keyboard, output, control]) stream.on('error', () => {});

  let commandPid: number | undefined;
  let exit: Exit = { exitCode: null, signal: null, startFailure: 'The system gave it no terminal' };
  let wasInterrupted = false;
  let controlCAt = -Infinity;
  let isEnding = false;
  link.onResize = () => commandPid && link.size && resizeTerminalOf(commandPid, link.size);
  const press = (keys: Buffer): void => {
    if (keys.includes(CONTROL_C)) controlCAt = performance.now();
    // Whoever types on has not given up.
    else if (keys.includes('\r')) controlCAt = -Infinity;
    keyboard.write(keys);
  };
  const onReport = (line: string): void => {
    const [report, value] = line.split(' ');
    if (report === 'started') {
      commandPid = Number(value);
      exit = { exitCode: null, signal: 'SIGHUP' };
      link.takeKeys(press);
    } else if (report === 'suspended') link.suspend(() => control.write('\n'));
    else if (report === 'interrupted') wasInterrupted = true;
    else if (report === 'ended') exit = supervisedExit(Number(value), wasInterrupted);
    else if (report === 'gone') {
      keyboard.end();
      stopHoldingBack();
    }
  };
  createInterface(control)
    .on('line', onReport)
    .on('error', () => {});

  const stopHoldingBack = (): void => {
    isEnding = true;
    output.resume();
  };
  output.on('data', (bytes: Buffer) => {
    if (link.socket.writable && !link.socket.write(bytes) && !isEnding) output.pause();
  });
  link.socket.on('drain', () => output.resume()).on('close', stopHoldingBack);

  return {
    child,
    outputs: [output],
    closed: new Promise((resolve) => output.once('close', resolve)),
    async kill() {
      stopHoldingBack();
      // A suspended process cannot act on SIGTERM.
      link.resume();
      // The command goes first, so that it keeps its terminal for its last words.
      if (commandPid) {
        await killTree(commandPid);
        if (child.exitCode === null)
          await Promise.race([
            once(child, 'exit').catch(() => {}),
            delay(FLUSH_MS, undefined, { ref: false }),
          ]);
      }
      if (child.exitCode === null) await killTree(child.pid ?? 0);
    },
    finish() {
      const sinceControlC = performance.now() - controlCAt;
      const cancelled = sinceControlC < CANCEL_MS || (exit.exitCode === 130 && sinceControlC < Infinity);
      // As with pipes, a signal takes the place of the exit code.
      return { ...exit, ...(exit.signal && { exitCode: null }), cancelled };
    },
  };
}
