import { connect } from 'node:net';
import { z } from 'zod';
import { parseJsonAs } from '../../../shared/json';
import type { DesktopWindow, WindowSource } from './window-list';

// sway-ipc(7): this word, the payload's length, the message's type, and the payload.
const MAGIC = 'i3-ipc';
const HEADER_BYTES = MAGIC.length + 8;
const MESSAGE = { runCommand: 0, getTree: 4 };
const TIMEOUT_MS = 2_000;

const Outcomes = z.array(z.object({ success: z.boolean() }));
const Node = z.object({
  id: z.number(),
  focused: z.boolean(),
  name: z.string().nullish(),
  pid: z.number().nullish(),
  app_id: z.string().nullish(),
  window_properties: z.object({ class: z.string().nullish() }).nullish(),
  nodes: z.array(z.unknown()).default([]),
  floating_nodes: z.array(z.unknown()).default([]),
});
type Node = z.infer<typeof Node>;

const flatten = (node: Node): Node[] => [
  node,
  ...[...node.nodes, ...node.floating_nodes].flatMap((child) => flatten(Node.parse(child))),
];

export const withSwayWindows: WindowSource = async (use) => {
  const tree = parseJsonAs(Node, await request(MESSAGE.getTree));
  if (!tree) return undefined;
  const views = flatten(tree).filter(({ pid }) => pid);
  return use({
    windows: views.map(windowOf),
    activeId: views.find(({ focused }) => focused)?.id.toString(),
    activate: (id) => focusOnSway(`con_id=${id}`),
  });
};

/** Goes to the window that meets the criterion, on whichever workspace. False if this desktop is not sway. */
export async function focusOnSway(criterion: string): Promise<boolean> {
  const outcomes = parseJsonAs(Outcomes, await request(MESSAGE.runCommand, `[${criterion}] focus`));
  return outcomes?.[0]?.success ?? false;
}

function windowOf({ id, pid, name, app_id, window_properties }: Node): DesktopWindow {
  const className = app_id ?? window_properties?.class ?? '';
  return { id: String(id), pid: pid ?? undefined, className, title: name ?? '' };
}

/** Starting swaymsg once a second would cost far more than this. */
async function request(type: number, payload = ''): Promise<string | undefined> {
  const path = process.env.SWAYSOCK;
  if (!path) return undefined;
  const socket = connect({ path, signal: AbortSignal.timeout(TIMEOUT_MS) });
  const numbers = Buffer.from(Uint32Array.of(Buffer.byteLength(payload), type).buffer);
  socket.write(Buffer.concat([Buffer.from(MAGIC), numbers, Buffer.from(payload)]));
  let reply = Buffer.alloc(0);
  try {
    for await (const chunk of socket as AsyncIterable<Buffer>) {
      reply = Buffer.concat([reply, chunk]);
      if (reply.length >= HEADER_BYTES && reply.length >= HEADER_BYTES + reply.readUInt32LE(MAGIC.length))
        break;
    }
  } catch {
    return undefined;
  }
  return reply.toString('utf8', HEADER_BYTES);
}
