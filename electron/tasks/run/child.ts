import { isNotFound } from '../../../shared/errors';
import { isFolder } from '../../platform/files/folder';
import { signalGroup } from '../../platform/process/kill';
import { dieWithUs } from '../../platform/process/reaper';
import { startFailure } from '../../platform/process/start-failure';
import { applyEnvironment, type Launch } from '../launch';
import type { Stream } from '../../jobs/recorder';
import { spawnWithPipes, type Exit, type TaskProcess } from './process';
import { spawnInTerminal, type TerminalLink } from './terminal';

/** How long output is still taken from a pipe that something holds open after the task's own process ended. */
const DRAIN_MS = 200;
/** Time for a `nohup` at the very end of a task to take effect. */
const HANG_UP_MS = 1_000;

export interface ChildOptions {
  env: NodeJS.ProcessEnv;
  holdStdin: boolean;
  /** What to call its program and its folder, if it cannot start. */
  names: { program: string; cwd: string };
  /** Without one, it has pipes. */
  terminal?: TerminalLink;
  onData: (stream: Stream, bytes: Buffer) => void;
}

/** A task's process, with all that it starts. */
export class Child {
  readonly pid: number | undefined;
  /** Settles after its last output. Once stopped, not before the whole tree is gone. */
  readonly exit: Promise<Exit>;
  private readonly process: TaskProcess;
  private isEnding = false;
  private killing: Promise<void> | undefined;

  /** Throws if it plainly cannot start. */
  constructor(launch: Launch, { env, holdStdin, names, terminal, onData }: ChildOptions) {
    const { argv, cwd, verbatim } = launch;
    // Node reports a missing folder as a missing program.
    if (!isFolder(cwd)) throw new Error(`The working folder ${names.cwd} does not exist`);
    // make takes PWD on trust.
    const inFolder = { ...env, ...(process.platform !== 'win32' && { PWD: cwd }) };
    const changed = applyEnvironment(inFolder, launch.env, process.platform);
    try {
      if (terminal) {
        this.process = spawnInTerminal(argv, { cwd, env: changed }, terminal);
      } else {
        // Python holds back what it writes to a pipe.
        const unbuffered = applyEnvironment(
          { PYTHONUNBUFFERED: '1', ...inFolder },
          launch.env,
          process.platform,
        );
        this.process = spawnWithPipes(argv, { cwd, env: unbuffered, holdStdin, verbatim });
      }
    } catch (error) {
      // Node emits only the commonest of the system's refusals, and throws the others.
      throw new Error(explain(error, names.program), { cause: error });
    }
    this.pid = this.process.child.pid;
    const [stdout, stderr] = this.process.outputs;
    stdout?.on('data', (bytes: Buffer) => onData('stdout', bytes));
    stderr?.on('data', (bytes: Buffer) => onData('stderr', bytes));
    this.exit = this.follow(names.program);
  }

  setPaused(isPaused: boolean): void {
    for (const pipe of this.process.outputs) pipe[isPaused && !this.isEnding ? 'pause' : 'resume']();
  }

  stop(): void {
    this.readToTheEnd();
    if (this.pid) this.killing ??= this.process.kill();
  }

  private readToTheEnd(): void {
    this.isEnding = true;
    this.setPaused(false);
  }

  private async follow(program: string): Promise<Exit> {
    const { child, outputs, closed } = this.process;
    const { pid } = child;
    const unguard = pid ? dieWithUs(pid) : () => {};
    const exit = await new Promise<Exit>((resolve) => {
      child.on('exit', (exitCode, signal) => resolve({ exitCode, signal }));
      child.on('error', (error) =>
        resolve({ exitCode: null, signal: null, startFailure: explain(error, program) }),
      );
    });
    this.readToTheEnd();
    await this.killing;
    await drained(closed);
    await this.killing;
    // Still read, and thrown away: closing them would kill what was meant to stay.
    for (const pipe of outputs) pipe.removeAllListeners('data').resume().unref();

    if (pid && process.platform !== 'win32' && signalGroup(pid, 0)) hangUp(pid, unguard);
    else unguard();
    return this.process.finish(exit);
  }
}

function drained(closed: Promise<unknown>): Promise<void> {
  return new Promise((resolve) => {
    // On a busy machine the timer can be due before the pipes were read at all, so they get one more turn.
    const timer = setTimeout(() => setImmediate(resolve), DRAIN_MS);
    void closed.then(() => {
      clearTimeout(timer);
      resolve();
    });
  });
}

/** What a task leaves behind is treated as when its terminal closes. */
function hangUp(leader: number, done: () => void): void {
  setTimeout(() => {
    signalGroup(leader, 'SIGHUP');
    done();
  }, HANG_UP_MS).unref();
}

function explain(error: unknown, program: string): string {
  const isLine = isNotFound(error) && /^[\w.-]+ /.test(program);
  return startFailure(program, error) + (isLine ? ' (a whole command line needs "type": "shell")' : '');
}
