import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { homedir } from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { checkReadable } from '../../../electron/ntfy/subscriber';
import { parseTopic, tokenForOneServer } from '../../../electron/ntfy/topic';
import { hasNtfy, NtfyServer } from '../../support/ntfy';
import { Rig } from './rig';

test.runIf(hasNtfy)(
  'several topics arrive as their own projects, and each can take a message back',
  { tags: ['installed'] },
  async () => {
    const server = await new NtfyServer().start();
    onTestFinished(() => server.dispose());
    const rig = new Rig(server.topic('ci,backups'));
    onTestFinished(() => rig.stop());
    rig.listen();
    await server.post('ci', 'build failed', { 'x-sequence-id': 'main' });
    await server.post('backups', 'disk low');
    await expect.poll(() => rig.received.size).toBe(2);
    const [build, disk] = ['ci', 'backups'].map((name) =>
      [...rig.received.values()].find(({ project }) => project === name)!,
    );
    expect([build.title, disk.title]).toEqual(['build failed', 'disk low']);

    await server.withdraw('ci', 'main', 'clear');
    await server.withdraw('backups', disk.key.split(':').at(-1)!, 'delete');
    await expect
      .poll(() => rig.withdrawn)
      .toContainEqual(expect.objectContaining({ project: 'ci', tag: build.tag }));
    await expect.poll(() => rig.withdrawn).toContainEqual(expect.objectContaining({ key: disk.key }));
  },
);

test(
  'a certificate of SSL_CERT_FILE is trusted, and any other is named as the cause',
  { tags: ['sh'] },
  async () => {
    const folder = mkdtempSync(path.join(homedir(), 'tls-'));
    async function serveAs(name: string) {
      const [key, cert] = ['key', 'pem'].map((ending) => path.join(folder, `${name}.${ending}`));
      const kind =
        'req -x509 -nodes -days 1 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -addext subjectAltName=IP:127.0.0.1';
      execFileSync('openssl', [...kind.split(' '), '-subj', `/CN=${name}`, '-keyout', key, '-out', cert], {
        stdio: 'ignore',
      });
      const server = createServer({ key: readFileSync(key), cert: readFileSync(cert) }, (_, response) =>
        response.end('{"id":"a","time":1,"event":"open"}\n'),
      );
      onTestFinished(() => void server.close());
      await once(server.listen(0, '127.0.0.1'), 'listening');
      return { topic: parseTopic(`https://127.0.0.1:${(server.address() as AddressInfo).port}/ci`) };
    }
    const [trusted, unknown] = [await serveAs('trusted'), await serveAs('unknown')];
    process.env.SSL_CERT_FILE = path.join(folder, 'trusted.pem');
    await checkReadable(trusted);
    await expect(checkReadable(unknown)).rejects.toThrow(
      /certificate of 127.0.0.1:\d+ is not trusted \(self.signed/,
    );
  },
);

test("the environment's token goes to one server, and does not follow a changed URL", () => {
  const urls = ['https://own.example/phone', 'https://public.example/ci'];
  const tokenFor = tokenForOneServer('secret', () => urls);
  const tokens = () => [...urls, 'https://own.example/ci'].map((url) => tokenFor(parseTopic(url)));
  expect(tokens()).toEqual(['secret', undefined, 'secret']);
  urls[0] = 'https://other.example/phone';
  expect(tokens()).toEqual([undefined, undefined, 'secret']);
});
