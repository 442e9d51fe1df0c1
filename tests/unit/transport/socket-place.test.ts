import {
  chmodSync,
  chownSync,
  mkdirSync,
  mkdtempSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { isListening, takeLock } from '../../../electron/platform/files/claim';
import { socketDirectory, socketPath } from '../../../electron/platform/files/socket-path';
import { keepListening } from '../../../electron/transport/socket/keep-listening';
import { quietLog } from '../../support/log';

const newFolder = () => mkdtempSync(path.join(homedir(), 'place-'));
const NOBODY = 65_534;

describe('the socket', { tags: ['unix-files'] }, () => {
  const othersFolder = (usual: string) => {
    mkdirSync(usual, { mode: 0o700 });
    if (process.getuid?.() === 0) chownSync(usual, NOBODY, NOBODY);
    else chmodSync(usual, 0o777);
  };

  test.each([
    ["another user's folder", othersFolder],
    ['a file', (usual: string) => writeFileSync(usual, '')],
    ['a link to a folder of ours', (usual: string) => symlinkSync(newFolder(), usual)],
  ])('goes to a private folder that all clients agree on, if the usual one is %s', (_, take) => {
    const [home, usual] = [newFolder(), path.join(newFolder(), 'aide-notify-1')];
    take(usual);
    const chosen = socketDirectory(home, usual);
    expect([chosen === usual, statSync(chosen).mode & 0o777]).toEqual([false, 0o700]);

    rmSync(usual, { recursive: true });
    expect(socketDirectory(home, usual)).toBe(chosen);
    // A restart of the machine empties /tmp.
    rmSync(chosen, { recursive: true });
    expect(socketDirectory(home, usual)).toBe(usual);
  });

  test('is made again when it is removed, and moves with the state directory', async () => {
    const home = path.join(newFolder(), 'link');
    symlinkSync(newFolder(), home);
    onTestFinished(await keepListening(home, 'app', async () => (await takeLock(home, 'app'))!, quietLog));
    const isFound = () => isListening(socketPath(home, 'app'));

    rmSync(socketPath(home, 'app'));
    await expect.poll(isFound).toBe(true);
    rmSync(home);
    symlinkSync(newFolder(), home);
    await expect.poll(isFound).toBe(true);
  });
});
