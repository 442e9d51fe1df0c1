import type { Host } from '../../shared/host';
import { pathBelow } from '../../shared/path-below';

declare global {
  interface Window {
    host: Host;
  }
}

export const { platform, home } = window.host;

/** The home folder becomes `~`, so the path must be of this machine. */
export function shortPath(path: string): string {
  const rest = pathBelow(home, path);
  return rest === undefined ? path : `~${rest}`;
}
