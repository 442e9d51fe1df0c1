// On Wayland KWin shows its windows only to scripts that it runs itself, which can call back over D-Bus.
import { randomUUID } from 'node:crypto';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { z } from 'zod';
import { COMMAND_NAME, INSTALLED } from '../../../shared/identity';
import { withBus, type Bus } from '../../platform/dbus';
import { parseJsonAs } from '../../../shared/json';
import type { WindowSource } from './window-list';

const TIMEOUT_MS = 2_000;
const CALLBACK = `${INSTALLED.appId}.Windows`;

const Listing = z.object({
  windows: z.array(z.object({ id: z.string(), pid: z.number(), className: z.string(), title: z.string() })),
  activeId: z.string().optional(),
});

/** Plasma 6 renamed "client" to "window". `wanted` is the id of the window to activate first, if any. */
const script = (caller: string, wanted: string): string => `
const active = workspace.windowList ? 'activeWindow' : 'activeClient';
const windows = Array.from((workspace.windowList || workspace.clientList)()).filter((each) => each.normalWindow);
const idOf = (window) => (window ? String(window.internalId) : undefined);
const wanted = windows.find((each) => idOf(each) === ${JSON.stringify(wanted)});
if (wanted) workspace[active] = wanted;
callDBus(${JSON.stringify(caller)}, '/', '${CALLBACK}', 'Report', JSON.stringify({
  windows: windows.map((each) => ({ id: idOf(each), pid: each.pid, className: String(each.resourceClass), title: each.caption })),
  activeId: idOf(workspace[active]),
}));`;

export const withKwinWindows: WindowSource = (use) =>
  withBus(async (bus) => {
    const listing = await runScript(bus);
    if (!listing) return undefined;
    const activate = async (id: number | string): Promise<boolean> =>
      (await runScript(bus, String(id)))?.activeId === id;
    return use({ windows: listing.windows, activeId: listing.activeId, activate });
  });

async function runScript(bus: Bus, wanted = ''): Promise<z.infer<typeof Listing> | undefined> {
  const scripting = (member: string, ...args: string[]): Promise<unknown> =>
    bus.call(
      'org.kde.KWin',
      '/Scripting',
      `org.kde.kwin.Scripting.${member}`,
      's'.repeat(args.length),
      ...args,
    );
  // The bus has named our connection by the time that it answers.
  if (!(await bus.hasOwner('org.kde.KWin'))) return undefined;
  const reported = new Promise<string>((Report) => {
    const methods = { Report: ['s', '', ['listing'], []] as [string, string, string[], string[]] };
    bus.client.exportInterface({ Report }, '/', { name: CALLBACK, methods, signals: {}, properties: {} });
  });

  const name = `${COMMAND_NAME}-${randomUUID()}`;
  const folder = await mkdtemp(path.join(process.env.XDG_RUNTIME_DIR ?? tmpdir(), `${COMMAND_NAME}-`));
  try {
    const file = path.join(folder, 'windows.js');
    await writeFile(file, script(bus.client.name ?? '', wanted));
    await scripting('loadScript', file, name);
    await scripting('start');
    return parseJsonAs(Listing, await Promise.race([reported, delay(TIMEOUT_MS, '', { ref: false })]));
  } finally {
    await rm(folder, { recursive: true, force: true });
    await scripting('unloadScript', name);
  }
}
