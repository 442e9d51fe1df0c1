import type { Host } from '../../shared/host';
import { pathBelow } from '../../shared/path-below';

declare global {
  interface Window {
    host: Host;
  }
}

export const { platform, home } = window.host;

/** A path of this machine, with `~` for the home folder. */
export function shortPath(path: string): string {
  const rest = pathBelow(home, path);
  return rest === undefined ? path : `~${rest}`;
}
