import { mkdirSync, readdirSync, renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { importSource } from './prepare.mjs';

/** Compiles each file of the command, for this Node. */
export async function writeCodeCache(dist) {
  const { codeCacheOf, scriptOf } = await importSource('electron/cli/code-cache.ts');
  const draft = `${codeCacheOf(dist)}.draft`;
  mkdirSync(draft, { recursive: true });
  for (const name of readdirSync(dist).filter((each) => each.startsWith('cli-'))) {
    // V8 would leave each function until its first call. It refuses code that was saved with a setting changed.
    setFlagsFromString('--no-lazy');
    const script = scriptOf(path.join(dist, name));
    setFlagsFromString('--lazy');
    writeFileSync(path.join(draft, name), script.createCachedData());
  }
  renameSync(draft, codeCacheOf(dist));
}
