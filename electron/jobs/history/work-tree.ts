import { lstatSync } from 'node:fs';
import path from 'node:path';
import which from 'which';
import { exactOutputOf } from '../../platform/process/output';

/** The notification waits for the answer, so a larger repository gets none. */
const GIT_TIMEOUT_MS = 500;
const MAX_FILES = 20_000;

/**
 * Whether the repository is as it was when a run failed: no file of git's has been touched since that run
 * started, and nothing else, such as `node_modules` or `.env`, between its end and the retry.
 */
export async function isUnchangedSince(
  folder: string,
  failure: { startedAt: number; endedAt: number },
  retriedAt: number,
): Promise<boolean> {
  const changedAt = (file: string): number => lstatSync(path.join(folder, file)).ctimeMs;
  try {
    const [files, ignored] = await Promise.all([
      listFiles(folder, '--cached', '--others'),
      listFiles(folder, '--others', '--ignored', '--directory'),
    ]);
    if (files.length > MAX_FILES) return false;
    // A submodule or a nested repository is listed as a folder, whose time says nothing of its files.
    const isAsBefore = (file: string): boolean => {
      const stats = lstatSync(path.join(folder, file));
      return !stats.isDirectory() && stats.ctimeMs < failure.startedAt;
    };
    if (!files.every(isAsBefore)) return false;
    // A file that was removed shows in the time of its folder.
    const others = [...ignored, ...new Set(files.map((file) => path.dirname(file)))];
    return others.map(changedAt).every((time) => time <= failure.endedAt + 1 || time >= retriedAt);
  } catch {
    // There is no git, no repository, or no longer a file that git tracks.
    return false;
  }
}

async function listFiles(folder: string, ...options: string[]): Promise<string[]> {
  // A repository's own configuration may name a program as its monitor.
  const git = [await which('git'), '-C', folder, '-c', 'core.fsmonitor=false'];
  const listing = await exactOutputOf([...git, 'ls-files', '-z', '--exclude-standard', ...options, ':/'], {
    timeoutMs: GIT_TIMEOUT_MS,
    maxBytes: 8 * 1024 * 1024,
  });
  return listing.split('\0').slice(0, -1);
}
