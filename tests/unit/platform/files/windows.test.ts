import { EventEmitter } from 'node:events';
import { mkdtempSync, watch } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { expect, test, vi } from 'vitest';
import { retryWhileBusy } from '../../../../electron/platform/files/busy';
import { watchFolder } from '../../../../electron/platform/files/watch';

vi.mock('node:fs', async (original) => ({ ...(await original()), watch: vi.fn() }));

const scratch = () => mkdtempSync(path.join(homedir(), 'home-'));

test.each([
  ['win32', 'EPERM', 3, 'done'],
  ['win32', 'EBUSY', 99, 'EBUSY'],
  ['win32', 'ENOENT', 1, 'ENOENT'],
  ['linux', 'EPERM', 1, 'EPERM'],
] as const)(
  'on %s, a rename that fails with %s %i times ends as %s',
  (platform, code, failures, expected) => {
    let tries = 0;
    const rename = () => {
      if (tries++ < failures) throw Object.assign(new Error(code), { code });
      return 'done';
    };
    if (expected === 'done') expect(retryWhileBusy(rename, platform)).toBe(expected);
    else expect(() => retryWhileBusy(rename, platform)).toThrow(expected);
  },
);

test('a watcher whose folder is reported by its whole path is closed, and names the folder', () => {
  const folder = scratch();
  const watcher = Object.assign(new EventEmitter(), { close: vi.fn() });
  vi.mocked(watch).mockImplementation(((...args: never[]) => watcher.on('change', args[2])) as never);
  const names: unknown[] = [];
  watchFolder(folder, (name) => names.push(name));
  watcher.emit('change', 'rename', 'tasks.json');
  expect(watcher.close).not.toHaveBeenCalled();
  watcher.emit('change', 'rename', folder);
  expect(watcher.close).toHaveBeenCalled();
  expect(names).toEqual(['tasks.json', path.basename(folder)]);
});
