// A terminal of VS Code's remote server has no process on this machine. Only the editor's window is here.
import type { Origin } from '../../../shared/origin';
import { raiseLinuxWindowWhere } from '../desktop/linux';
import { raiseMacApp } from '../desktop/macos';
import { raiseWindowsWindow } from '../desktop/win32';
import type { DesktopWindow } from '../desktop/window-list';
import type { Host } from '../host';
import { originOf } from '../origin';

/** Each fork keeps its server in a folder of its own name. `program` is its name on Windows, and `app` on macOS. */
const FORKS = [
  { server: 'vscode-server-insiders', program: 'Code - Insiders', app: 'Visual Studio Code - Insiders' },
  { server: 'cursor-server', program: 'Cursor', app: 'Cursor' },
  { server: 'windsurf-server', program: 'Windsurf', app: 'Windsurf' },
  { server: 'vscodium-server', program: 'VSCodium', app: 'VSCodium' },
];
const VS_CODE = { program: 'Code', app: 'Visual Studio Code' };
/** A browser's tab or a terminal can have any title. */
const EDITOR_CLASS = /code|codium|cursor|windsurf/i;
/** A title holds `shop [SSH: build]`, `shop (Workspace) [WSL: Ubuntu]` or `shop [Dev Container: Node]`. */
const ROOT_NAME =
  /(?:^| - )((?:(?! - ).)+?)(?: \(Workspace\))? \[((?:SSH|WSL|Tunnel|(?:Dev )?Container)\b[^\]]*)\]/i;

/** Of the windows on that machine, the one of the deepest folder, or else the only one. */
export function remoteWindow(
  { via, host = '', folder = '' }: Origin,
  windows: DesktopWindow[],
): DesktopWindow | undefined {
  const hostname = (address: string): string =>
    address.replace(/^(?:SSH: |ssh:\/\/)?(?:.*@)?|:\d+$/g, '').toLowerCase();
  const isOnMachine = (remote: string): boolean =>
    via === 'ssh' ? hostname(remote) === hostname(host) : via !== 'docker' || /container/i.test(remote);
  const remotes = windows.flatMap((window) => {
    const [, root, remote] = (EDITOR_CLASS.test(window.className) && ROOT_NAME.exec(window.title)) || [];
    return remote && isOnMachine(remote) ? [{ window, root }] : [];
  });
  for (const name of folder.split('/').reverse()) {
    const [found, another] = remotes.filter(({ root }) => root === name);
    if (found) return another ? undefined : found.window;
  }
  // Only an SSH host is named in the title as we know it.
  return via === 'ssh' && remotes.length === 1 ? remotes[0]?.window : undefined;
}

/** As for a local terminal, only Linux can choose among the editor's windows. */
export async function raiseRemoteEditor(far: Origin, host: Host): Promise<boolean> {
  const place = { origin: {}, lineage: [], host };
  if (host.platform === 'linux') return raiseLinuxWindowWhere(place, (windows) => remoteWindow(far, windows));
  const { program, app } = FORKS.find(({ server }) => far.server?.includes(server)) ?? VS_CODE;
  if (host.platform === 'win32') return raiseWindowsWindow(place, program);
  const running = ((await host.ask(['/bin/ps', '-A', '-ww', '-o', 'pid=,comm='])) ?? '').split('\n');
  const pid = parseInt(running.find((line) => line.includes(`/${app}.app/Contents/MacOS/`)) ?? '');
  return pid > 0 && raiseMacApp({ origin: originOf(await host.environment(pid), pid), lineage: [pid], host });
}
