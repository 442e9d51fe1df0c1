import path from 'node:path';
import { createInterface } from 'node:readline';
import { utilityProcess, type UtilityProcess } from 'electron';
import { AppError } from '../../shared/errors';
import type { Log } from '../../shared/log';
import { DAEMON_QUIT, DAEMON_READY } from '../../shared/protocol/extension';
import { sendSignal } from '../platform/process/table';
import { userEnvironment } from '../platform/process/user-environment';

const START_MS = 30_000;
/** Its tasks get 3 s to end, and 2 s more once killed. */
const QUIT_MS = 8_000;

/** One life of the embedded daemon's utility process. */
export class DaemonProcess {
  /** Rejects, with what it last said, if it ends before it listens. */
  readonly ready: Promise<void>;
  readonly exited: Promise<number>;
  private readonly child: UtilityProcess;
  private deadline = setTimeout(() => this.kill(), START_MS);

  constructor(home: string, log: Log) {
    this.child = utilityProcess.fork(path.join(__dirname, 'daemon.cjs'), [], {
      serviceName: 'AIDE Notify tasks',
      stdio: ['ignore', 'ignore', 'pipe'],
      env: { ...userEnvironment(), AIDE_NOTIFY_HOME: home },
    });
    let lastWords = '';
    if (this.child.stderr) {
      createInterface(this.child.stderr).on('line', (line) => log.info(`task daemon: ${(lastWords = line)}`));
    }
    this.exited = new Promise<number>((resolve) => this.child.once('exit', resolve)).finally(() =>
      clearTimeout(this.deadline),
    );
    this.ready = new Promise((resolve, reject) => {
      this.child.on('message', (message) => {
        if (message !== DAEMON_READY) return;
        clearTimeout(this.deadline);
        resolve();
      });
      void this.exited.then((code) =>
        reject(
          new AppError(
            'UNAVAILABLE',
            `Tasks cannot be run, because the process that runs them did not start: ${lastWords || `exit code ${code}`}`,
          ),
        ),
      );
    });
  }

  /** It stops its tasks first. */
  async quit(): Promise<void> {
    await this.ready.catch(() => undefined);
    if (this.child.pid === undefined) return;
    clearTimeout(this.deadline);
    this.deadline = setTimeout(() => this.kill(), QUIT_MS);
    this.child.postMessage(DAEMON_QUIT);
    await this.exited;
  }

  kill(): void {
    // Electron's own kill is a request, which a frozen process never sees.
    if (this.child.pid !== undefined) sendSignal(this.child.pid, 'SIGKILL');
  }
}
