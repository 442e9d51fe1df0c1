import { connect } from 'node:net';
import { z } from 'zod';
import { parseJsonAs } from '../../../shared/json';
import type { Place, Terminal } from '../terminal';
import { isOnlyPaneInFront, raiseWindow } from './plain-window';

const START = '\x1bP@kitty-cmd';
const END = '\x1b\\';
/** kitty refuses a client that is newer than itself. */
const PROTOCOL_VERSION = [0, 14, 2];
const TIMEOUT_MS = 4_000;
const MAX_REPLY = 8_000_000;

const Reply = z.object({ ok: z.literal(true), data: z.string().nullish() });
const Focusable = z.object({ id: z.number(), is_focused: z.boolean() });
const Listing = z.array(
  Focusable.extend({ tabs: z.array(Focusable.extend({ windows: z.array(Focusable) })) }),
);

/** Needs `allow_remote_control` and `listen_on` in kitty.conf. `kitty @` starts too slowly for a toast to wait. */
function control({ origin }: Place, cmd: string, payload = {}): Promise<z.infer<typeof Reply> | undefined> {
  const address = /^unix:([/@].+)$/.exec(origin.KITTY_LISTEN_ON ?? '')?.[1];
  if (!address) return Promise.resolve(undefined);
  return new Promise((resolve) => {
    let reply = '';
    const socket = connect({ path: address.replace(/^@/, '\0'), signal: AbortSignal.timeout(TIMEOUT_MS) });
    socket.setEncoding('utf8').on('data', (text: string) => {
      reply += text;
      if (reply.endsWith(END) || reply.length > MAX_REPLY) socket.destroy();
    });
    socket.on('error', () => {});
    socket.on('close', () => resolve(parseJsonAs(Reply, reply.slice(START.length, -END.length))));
    socket.write(START + JSON.stringify({ cmd, version: PROTOCOL_VERSION, payload }) + END);
  });
}

const focused = <Item extends { is_focused: boolean }>(items: Item[] = []): Item | undefined =>
  items.find((item) => item.is_focused);

export const kitty: Terminal = {
  holds: ({ origin }) => /^\d+$/.test(origin.KITTY_WINDOW_ID ?? ''),
  async isInFront(place) {
    const listing = parseJsonAs(Listing, (await control(place, 'ls'))?.data ?? '');
    if (!listing) return isOnlyPaneInFront(place);
    return focused(focused(focused(listing)?.tabs)?.windows)?.id === Number(place.origin.KITTY_WINDOW_ID);
  },
  async raise(place) {
    const selected = await control(place, 'focus-window', { match: `id:${place.origin.KITTY_WINDOW_ID}` });
    return (await raiseWindow(place)) || selected !== undefined;
  },
};
