import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, test } from 'vitest';
import { findProcess, identityOf, isSameProcess } from '../../../../electron/platform/process/identity';

test('a process is told from a later one with its id', { tags: ['proc'] }, async () => {
  const child = spawn('cat');
  const identity = identityOf(child.pid!);
  const earlier = { ...identity, pidStart: identity.pidStart! - 1 };
  expect([findProcess(identity), findProcess(earlier)]).toEqual([child.pid, undefined]);
  expect([isSameProcess(identity), isSameProcess(earlier)]).toEqual([true, false]);

  // Other systems have only `ps`.
  const asOf = (pidStart: number) => isSameProcess({ pid: child.pid!, pidStart }, 'darwin');
  expect([asOf(Date.now()), asOf(Date.now() - 60_000)]).toEqual([true, false]);

  child.stdin.end();
  await once(child, 'exit');
  expect([findProcess(identity), isSameProcess(identity)]).toEqual([undefined, false]);
});
