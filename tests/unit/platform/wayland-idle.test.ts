import { once } from 'node:events';
import { mkdtempSync } from 'node:fs';
import { createServer, type Socket } from 'node:net';
import { homedir } from 'node:os';
import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { watchWaylandIdle } from '../../../electron/platform/wayland-idle';

const words = (...values: number[]) => Buffer.from(Uint32Array.from(values).buffer);
const message = (object: number, opcode: number, ...parts: Buffer[]) => {
  const body = Buffer.concat(parts);
  return Buffer.concat([words(object, ((8 + body.length) << 16) | opcode), body]);
};

/** A compositor that offers these interfaces, by their versions. */
async function compositor(globals: Record<string, number>) {
  const folder = mkdtempSync(path.join(homedir(), 'run-'));
  const server = createServer().listen(path.join(folder, 'wayland-0'));
  await once(server, 'listening');
  const idle = watchWaylandIdle({ XDG_RUNTIME_DIR: folder });
  const [client] = (await once(server, 'connection')) as [Socket];
  onTestFinished(() => void server.close(void client.destroy()));
  let heard = Buffer.alloc(0);
  client.on('data', (chunk: Buffer) => (heard = Buffer.concat([heard, chunk])));
  for (const [index, [name, version]] of Object.entries(globals).entries()) {
    const padded = Buffer.from(name.padEnd((name.length + 4) & ~3, '\0'));
    client.write(message(2, 0, words(index + 1, name.length + 1), padded, words(version)));
  }
  client.write(message(3, 0, words(0)));
  return { idle, client, lastRequest: () => heard.subarray(-20) };
}

describe('idle time on Wayland', { tags: ['linux-desktop'] }, () => {
  test.each([
    [1, 1],
    [2, 2],
  ])('version %i of the protocol is asked by request %i, and followed', async (version, opcode) => {
    const { idle, client, lastRequest } = await compositor({ wl_seat: 7, ext_idle_notifier_v1: version });
    await expect.poll(lastRequest).toEqual(message(5, opcode, words(6, 5_000, 4)));
    expect(idle()).toBe(0);
    client.write(message(6, 0));
    await expect.poll(idle).toBeGreaterThanOrEqual(5_000);
    client.write(message(6, 1));
    await expect.poll(idle).toBe(0);
  });

  test.each([
    ['gtk_shell1', 'system'],
    ['wl_output', 'unknown'],
  ])('with only %s it is left to: %s', async (name, expected) => {
    const { idle, client } = await compositor({ wl_seat: 7, [name]: 1 });
    await once(client, 'close');
    await expect.poll(idle).toBe(expected);
  });
});
