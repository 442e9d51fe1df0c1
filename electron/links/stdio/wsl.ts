import { exactOutputOf } from '../../platform/process/output';
import { systemProgram } from '../../platform/process/windows';

/** Docker Desktop, Rancher and Podman keep distributions of their own, which nobody works in. */
const INTERNAL = /^(docker-desktop|rancher-desktop|podman-machine)/;

export async function wslDistributions(): Promise<string[]> {
  if (process.platform !== 'win32') return [];
  // Only newer versions of WSL obey this variable. Without it, all write UTF-16.
  const { WSL_UTF8, ...env } = process.env;
  const options = { env, encoding: 'utf16le', timeoutMs: 10_000 } as const;
  return exactOutputOf([systemProgram('wsl.exe'), '--list', '--quiet'], options).then(
    (listing) => listing.split(/\s+/).filter((name) => name && !INTERNAL.test(name)),
    // It fails where WSL is not installed, or has no distribution.
    () => [],
  );
}
