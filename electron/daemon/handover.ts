import { existsSync, rmSync, statSync } from 'node:fs';
import path from 'node:path';
import { isListening, takeLock } from '../platform/files/claim';
import { namesIn } from '../platform/files/folder';
import { statePaths } from '../platform/files/paths';
import { ensurePrivateDirectory } from '../platform/files/private';
import { socketPath } from '../platform/files/socket-path';
import { servedIn } from '../transport/spool/places';
import { SpoolReader, type SpoolOptions } from '../transport/spool/read';
import { passOnChange } from '../transport/spool/watch';

/** On a machine where the app has never run, this many files are kept in case it does. */
const KEPT_WITHOUT_APP = 1_000;
const PRUNE_EVERY_PASSES = 100;

/**
 * Takes in what `send`, `run` and `agent` spool while the app is down, and keeps the files for the app's next
 * start. The spool has one reader: the app while it runs, else whichever `serve` holds the lock.
 * `whileReading` starts what else only that reader may do. Both return the way to stop.
 */
export function takeOverSpool(
  home: string,
  options: SpoolOptions,
  whileReading?: () => () => void,
): () => void {
  const keepIn = servedIn(ensurePrivateDirectory(options.directory));
  const reader = new SpoolReader({ ...options, keepIn });
  let unlock: (() => void) | undefined;
  let stepBack: (() => void) | undefined;
  let isStopped = false;
  let passes = 0;

  const pass = async (): Promise<boolean> => {
    if (isStopped || (await isListening(socketPath(home, 'app')))) {
      stepBack?.();
      stepBack = undefined;
      return false;
    }
    unlock ??= await takeLock(home, 'spool');
    if (isStopped) unlock?.();
    if (isStopped || !unlock) return false;
    const hasMore = reader.pass();
    stepBack ??= whileReading?.();
    if (passes++ % PRUNE_EVERY_PASSES === 0 && !existsSync(statePaths(home).inbox)) prune(keepIn);
    return hasMore;
  };
  // Passes take turns, so that two never ask for the lock at once.
  let turn = Promise.resolve(false);
  const stopWatching = passOnChange(options, () => (turn = turn.then(pass, pass)));

  return () => {
    isStopped = true;
    stopWatching();
    stepBack?.();
    unlock?.();
  };
}

function prune(folder: string): void {
  const names = namesIn(folder);
  if (names.length <= KEPT_WITHOUT_APP) return;
  const files = names.map((name) => path.join(folder, name));
  const newestFirst = files
    .map((file) => ({ file, writtenAt: statSync(file).mtimeMs }))
    .sort((a, b) => b.writtenAt - a.writtenAt);
  for (const { file } of newestFirst.slice(KEPT_WITHOUT_APP)) rmSync(file, { force: true });
}
