// Starts and stops the daemon of a connected machine, from another process there.
import { spawn } from 'node:child_process';

import { closeSync, openSync } from 'node:fs';
import { connect } from 'node:net';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { AppError } from '../../../shared/errors';
import { Retiring } from '../../../shared/protocol/machine';
import { DaemonHttp } from '../../links/http';
import { digestOf, newToken } from '../../links/token';
import { isListening } from '../../platform/files/claim';
import { statePaths } from '../../platform/files/paths';
import { ensurePrivateDirectory, PRIVATE_FILE } from '../../platform/files/private';
import { socketPath } from '../../platform/files/socket-path';
import { isAlive, sendSignal } from '../../platform/process/table';
import { grant, MACHINE_SOCKET } from './places';

const ANSWER_MS = 10_000;
/** Its tasks get 3 s to end, and 2 s more once killed. */
const QUIT_MS = 8_000;
const POLL_MS = 20;

/** What a daemon tells the process that started it, once it listens or has failed to. */
export interface StartReport {
  problem?: string;
}

/** A daemon of another version is replaced, unless it runs a task or another app is attached. */
export async function ensureDaemon(home: string, dist: string): Promise<void> {
  // One that is just ending cannot answer, and needs no asking.
  await stopDaemon(home, dist).catch(() => undefined);
  if (await isListening(socketPath(home, MACHINE_SOCKET))) return;
  const logFile = path.join(ensurePrivateDirectory(statePaths(home).logs), 'machine.log');
  const log = openSync(logFile, 'w', PRIVATE_FILE);
  // It outlives this login, and would pass what is no longer true of it on to every task.
  const { SSH_CONNECTION, SSH_CLIENT, SSH_AUTH_SOCK, ...env } = process.env;
  const daemon = spawn(process.execPath, [path.join(dist, 'cli.cjs'), 'remote', 'daemon'], {
    env,
    detached: true,
    stdio: ['ignore', log, log, 'ipc'],
  });
  closeSync(log);
  const { problem } = await new Promise<StartReport>((resolve, reject) => {
    daemon.once('message', resolve).on('error', reject);
    daemon.on('close', () => resolve({ problem: `its service ended at once: see ${logFile} there` }));
  });
  daemon.unref();
  if (problem) throw new AppError('UNAVAILABLE', problem);
}

/** Resolves once it has ended, with its tasks. With `successor`, it may choose to stay. */
export async function stopDaemon(home: string, successor?: string): Promise<void> {
  const address = socketPath(home, MACHINE_SOCKET);
  if (!(await isListening(address))) return;
  const token = newToken();
  grant(home, digestOf(token));
  const http = new DaemonHttp(
    { url: 'http://localhost', token, open: () => connect(address) },
    ANSWER_MS,
    new AbortController().signal,
  );
  const { pid } = await http.call('/api/ext/retire', Retiring, { body: { successor } });
  if (pid === null) return;
  const deadline = performance.now() + QUIT_MS;
  while (isAlive(pid)) {
    if (performance.now() > deadline) sendSignal(pid, 'SIGKILL');
    await sleep(POLL_MS);
  }
}
