// @module-tag sh
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { expect, test } from 'vitest';
import { killTree } from '../../../../electron/platform/process/kill';
import { spawnTree } from '../../../../electron/platform/process/spawn';
import { processTable, treeOf } from '../../../../electron/platform/process/table';
import { isAlive } from '../../../support/processes';
import { until } from '../../../support/until';

/** Runs a script whose first line of output is its descendants' ids. */
async function tree(script: string) {
  const child = spawnTree(['bash', '-c', script], { stdio: ['ignore', 'pipe', 'ignore'] });
  const [line] = await once(createInterface(child.stdout!), 'line');
  return { child, leader: child.pid!, pids: [child.pid!, ...line.split(' ').map(Number)] };
}

// With job control each child leads a group of its own.
const SCATTERED =
  'sleep 300 & a=$!; set -m; sleep 300 & b=$!; sleep 300 & kill -STOP $!; echo $a $b $!; wait $a';

test('a tree ends at the polite signal, with what left its group or was suspended', async () => {
  const { child, leader, pids } = await tree(SCATTERED);
  await killTree(leader, { graceMs: 600_000 });
  expect(pids.filter(isAlive)).toEqual([]);
  await until('the exit', () => child.signalCode ?? child.exitCode);
});

test('what ignores the polite signal is killed, even after its parent died', async () => {
  const { leader, pids } = await tree(`set -m; sh -c 'trap "" TERM; echo $$; exec sleep 300' & wait`);
  await killTree(leader, { graceMs: 50 });
  expect(pids.filter(isAlive)).toEqual([]);
});

test('the reaper ends the trees that it was last told of when its stdin closes', async () => {
  const [guarded, released] = await Promise.all([tree(SCATTERED), tree('echo $$; exec sleep 300')]);
  const script = readFileSync('electron/platform/process/reaper.sh', 'utf8');
  const reaper = spawn('/bin/sh', ['-c', script], { stdio: ['pipe', 'ignore', 'ignore'], detached: true });
  reaper.stdin.end(`${released.leader} ${guarded.leader}\n${guarded.leader}\n`);
  await once(reaper, 'exit');
  await until('the tree to go', () => !guarded.pids.some(isAlive));
  expect(isAlive(released.leader)).toBe(true);
  await killTree(released.leader);
});

test('ps, as used on macOS, shows the same tree as /proc', async () => {
  const { leader, pids } = await tree(SCATTERED);
  for (const platform of [process.platform, 'darwin'] as const) {
    const members = treeOf([leader], await processTable(platform)).map(({ pid }) => pid);
    expect(new Set(members)).toEqual(new Set(pids));
  }
  await killTree(leader);
});

test("a child never inherits Electron's own variables", async () => {
  const child = spawnTree(['/usr/bin/env'], {
    env: { ELECTRON_RUN_AS_NODE: '1', CHROME_DESKTOP: 'x', A: 'b' },
  });
  expect((await child.stdout!.toArray()).join('')).toBe('A=b\n');
});
