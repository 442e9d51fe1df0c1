import { cpSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { writeCodeCache } from '../../../build/code-cache.mjs';
import { codeCacheOf, requireIn, scriptOf } from '../../../electron/cli/code-cache';
import { ROOT, Sandbox } from '../../support/sandbox';

/** A copy of the build, compiled for this Node. */
async function built() {
  const box = new Sandbox();
  onTestFinished(() => box.dispose());
  const dist = path.join(box.home, 'dist');
  cpSync(path.join(ROOT, 'dist'), dist, {
    recursive: true,
    filter: (file) => !/renderer$|compiled$/.test(file),
  });
  await writeCodeCache(dist);
  box.command = [process.execPath, path.join(dist, 'cli.cjs')];
  return { box, dist, cache: codeCacheOf(dist) };
}

test('Node accepts the code that the build compiled', async () => {
  const { dist, cache } = await built();
  const code = readFileSync(path.join(cache, 'cli-main.cjs'));
  // Under its own name, V8 would reuse what it has just compiled and never look at the code.
  cpSync(path.join(dist, 'cli-main.cjs'), path.join(dist, 'copy.cjs'));
  expect(scriptOf(path.join(dist, 'copy.cjs'), code).cachedDataRejected).toBe(false);
});

test.each([
  ['cut short', (cache: string) => truncateSync(path.join(cache, 'cli-main.cjs'), 1_000)],
  ['partly missing', (cache: string) => rmSync(path.join(cache, 'cli-program.cjs'))],
  ['missing', (cache: string) => rmSync(cache, { recursive: true })],
])('the command works if its compiled code is %s', async (_, damage) => {
  const { box, cache } = await built();
  damage(cache);
  expect(await box.ok(['explain'], { input: 'a.c:1:1: error: bad\n' })).toContain('a.c:1 bad');
});

test('a file that an update had taken away is loaded once it is back', async () => {
  const { dist } = await built();
  const load = requireIn(dist, () => undefined);
  expect(() => load('./late.cjs')).toThrow('ENOENT');
  writeFileSync(path.join(dist, 'late.cjs'), 'exports.answer = 42;');
  expect(load('./late.cjs')).toEqual({ answer: 42 });
});
