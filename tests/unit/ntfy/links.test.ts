import { once } from 'node:events';
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { json } from 'node:stream/consumers';
import { afterAll, beforeAll, describe, test } from 'vitest';
import { NtfyError } from '../../../electron/ntfy/api';
import { retryDelay } from '../../../electron/ntfy/backoff';
import { checkReadable } from '../../../electron/ntfy/subscriber';
import { hasNtfy, NTFY_LOGIN, NTFY_TOKEN, NtfyServer } from '../../support/ntfy';
import { failure, Rig } from './rig';

const shared = new NtfyServer();
const cleanUps: (() => unknown)[] = [() => shared.dispose()];
beforeAll(async () => void (hasNtfy && (await shared.start())));
afterAll(() => Promise.all(cleanUps.map((cleanUp) => cleanUp())));

function rigFor(url: string): Rig {
  const rig = new Rig(url);
  cleanUps.push(() => rig.stop());
  return rig;
}

function ownServer(config?: Record<string, unknown>): Promise<NtfyServer> {
  const server = new NtfyServer(config);
  cleanUps.push(() => server.dispose());
  return server.start();
}

async function impostor(answer: RequestListener): Promise<string> {
  const server = createServer(answer).listen(0, '127.0.0.1');
  cleanUps.push(() => server.close().closeAllConnections());
  await once(server, 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/topic`;
}

describe.runIf(hasNtfy).concurrent('a real server', { tags: ['installed'] }, () => {
  test('both links outlast a killed server and their own restart', async ({ expect }) => {
    const server = await ownServer();
    const rig = rigFor(server.topic('both'));
    rig.listen();
    await server.post('both', '3 tests', { title: 'CI failed', tags: 'x', click: 'https://ci.example/7' });
    await expect.poll(() => rig.titles).toEqual(['CI failed']);
    expect([...rig.received.values()]).toMatchObject([
      { severity: 'error', body: '3 tests', url: 'https://ci.example/7' },
    ]);
    // ntfy hands a message to its subscribers before it stores it.
    await expect.poll(() => server.titles('both')).toEqual(['CI failed']);

    await server.kill();
    rig.offer(failure('while it was down'));
    await expect
      .poll(() => [rig.subscription?.state, rig.forwarder.link.state])
      .toEqual(['failing', 'failing']);
    await server.start();
    await server.post('both', 'after its restart');
    await expect.poll(() => rig.titles).toEqual(['CI failed', 'after its restart']);
    await expect.poll(() => rig.forwarder.queued).toBe(0);

    await server.kill();
    rig.offer(failure('before we quit'));
    await expect.poll(() => readFileSync(rig.file, 'utf8')).toContain('before we quit');
    rig.stop();
    await server.start();
    await server.post('both', 'while we were down');
    rig.start();
    rig.listen();
    await expect.poll(() => rig.forwarder.queued).toBe(0);
    await server.post('both', 'last');

    await expect
      .poll(() => rig.titles.toSorted())
      .toEqual(['CI failed', 'after its restart', 'last', 'while we were down']);
    expect((await server.titles('both')).filter(Boolean)).toEqual([
      'CI failed',
      'while it was down',
      'before we quit',
    ]);
  });

  test('a message that was not yet stored when the stream opened still arrives', async ({ expect }) => {
    const server = await ownServer({ 'cache-batch-size': 100, 'cache-batch-timeout': '1s' });
    await server.post('batched', 'in between');
    const rig = rigFor(server.topic('batched'));
    rig.listen();
    await expect.poll(() => rig.titles).toEqual(['in between']);
  });

  test('any text survives the trip', async ({ expect }) => {
    const texts = [
      'é 日本語 👩‍👩‍👧',
      '- "x" \\n $HOME <b> & %41',
      'a\r\nX-Priority: 1',
      '=?UTF-8?Q?caf=C3=A9?=',
      '{{.a}}',
    ];
    const long = '語'.repeat(1_000);
    const rig = rigFor(shared.topic('text'));
    rig.settings['ntfy.includeBodies'] = true;
    for (const text of texts) rig.offer(failure(text, { body: text }));
    rig.offer(failure(long, { body: '😀'.repeat(30_000) }));
    await expect.poll(() => rig.forwarder.queued).toBe(0);
    expect(await shared.messages('text')).toMatchObject([
      ...texts.map((text) => ({ title: text, message: text, priority: 4 })),
      { title: expect.stringMatching(/^語+…$/), message: expect.stringMatching(/^語{1000}\n(😀)+…$/) },
    ]);
  });

  test('it waits until the user is away, and sends only what still needs them', async ({ expect }) => {
    const rig = rigFor(shared.topic('away'));
    rig.away = false;
    const answered = rig.offer(failure('answered', { severity: 'warn', waiting: true }));
    const read = rig.offer(failure('read'));
    rig.offer(failure('unread'));
    rig.offer(failure('waits', { severity: 'warn', waiting: true }));
    answered.waiting = false;
    read.read = true;
    await expect.poll(() => rig.forwarder.queued).toBe(2);
    expect(await shared.titles('away')).toEqual([]);
    rig.away = true;
    rig.forwarder.look();
    await expect.poll(() => shared.titles('away')).toEqual(['unread', 'waits']);
  });

  test('a 429 is waited out, and nothing is lost or doubled', async ({ expect }) => {
    const server = await ownServer({
      'visitor-request-limit-burst': 3,
      'visitor-request-limit-replenish': '1s',
    });
    const rig = rigFor(server.topic('busy'));
    const titles = ['1', '2', '3', '4', '5', '6'];
    for (const title of titles) rig.offer(failure(title));
    await expect.poll(() => rig.forwarder.queued).toBe(0);
    await expect.poll(() => server.titles('busy'), { interval: 500 }).toEqual(titles);
    expect(rig.logged.filter((line) => !/answered 429 \(limit reached/.test(line))).toEqual([]);
  });

  test('a refused token is explained, never quoted, and loses nothing', async ({ expect }) => {
    const rig = rigFor(shared.topic('locked'));
    rig.token = undefined;
    await expect(checkReadable(rig.access)).rejects.toThrow(/403 \(forbidden\): check the access token/);
    rig.token = 'tk_wröng\n';
    await expect(checkReadable(rig.access)).rejects.toThrow(
      /^the access token has a character that no token has$/,
    );
    rig.token = `tk_${'wrong'.padEnd(29, '0')}`;
    rig.offer(failure('kept'));
    await expect
      .poll(() => rig.forwarder.link.problem)
      .toMatch(/401 \(unauthorized\): check the access token/);
    expect(rig.logged.join()).not.toContain('tk_');
    rig.token = NTFY_TOKEN;
    rig.forwarder.reconfigure();
    await expect.poll(() => shared.titles('locked')).toEqual(['kept']);
  });

  test('a user and password in the URL log in', async ({ expect }) => {
    const rig = rigFor(shared.topic('basic').replace('//', `//${NTFY_LOGIN}@`));
    rig.token = undefined;
    await rig.forwarder.test(rig.access);
    expect(await shared.titles('basic')).toEqual(['AIDE Notify test']);
  });
});

describe.concurrent('something else in its place', () => {
  test('a page that answers 200 to everything is no receipt', async ({ expect }) => {
    const rig = rigFor(await impostor((_, response) => response.end('<html>Log in</html>\n')));
    rig.offer(failure('kept'));
    await expect.poll(() => rig.forwarder.link.problem).toMatch(/did not answer as an ntfy server does/);
    await expect(checkReadable(rig.access)).rejects.toThrow(/did not answer as an ntfy server does/);
    expect(rig.forwarder.queued).toBe(1);
  });

  test('a redirect is not followed', async ({ expect }) => {
    const location = shared.topic('redirected');
    const rig = rigFor(await impostor((_, response) => response.writeHead(307, { location }).end()));
    await expect(rig.forwarder.test(rig.access)).rejects.toThrow(/307.*give the URL that it redirects to/);
  });

  test('an endless line is refused', async ({ expect }) => {
    const rig = rigFor(await impostor((_, response) => response.write('x'.repeat(2_000_000))));
    await expect(checkReadable(rig.access)).rejects.toThrow(/limit of 1 MiB/);
  });

  test('Retry-After outranks the back-off', async ({ expect }) => {
    const rig = rigFor(
      await impostor((_, response) => response.writeHead(429, { 'retry-after': '90' }).end()),
    );
    expect(retryDelay(await rig.forwarder.test(rig.access).catch((error) => error), 1)).toBe(90_000);
    expect([1, 2, 99].map((n) => retryDelay(new NtfyError('', 429), n))).toEqual([5_000, 10_000, 600_000]);
    expect([1, 2, 99].map((n) => retryDelay(new NtfyError(''), n))).toEqual([500, 1_000, 30_000]);
  });
});

describe.runIf(hasNtfy).concurrent('the stored state', { tags: ['installed'] }, () => {
  function reopened(write: (file: string) => void): Rig {
    const rig = rigFor(shared.topic('stored'));
    write(rig.file);
    rig.start();
    return rig;
  }

  test.for([1, 2])('format %i opens', (format, { expect }) => {
    const fixture = path.join(import.meta.dirname, `../../fixtures/formats/v${format}/ntfy.json`);
    const rig = reopened((file) => copyFileSync(fixture, file));
    expect([rig.forwarder.queued, rig.logged]).toEqual([1, []]);
  });

  test.for(['{"version":99}', '{"version":1,"outb'])(
    '%s is kept, and forwarding goes on',
    async (text, { expect }) => {
      const rig = reopened((file) => writeFileSync(file, text));
      rig.offer(failure(text));
      await expect.poll(() => shared.titles('stored')).toContain(text);
      const folder = path.dirname(rig.file);
      expect(readdirSync(folder).map((name) => readFileSync(path.join(folder, name), 'utf8'))).toContain(
        text,
      );
    },
  );
});

test('a request that gets its buttons while it is being sent is sent again with them', async ({ expect }) => {
  const actions = [{ action: 'http', label: 'Allow', url: 'http://127.0.0.1/a', method: 'POST', body: 't' }];
  const sent: unknown[] = [];
  const rig = rigFor(
    await impostor(async (request, response) => {
      sent.push((await json(request)).actions);
      rig.buttonsFor = () => ({ edition: 'first', issue: () => ({ message: 'Bash: make', actions }) });
      response.end(JSON.stringify({ id: 'm', time: 1, event: 'message', topic: 'topic' }));
    }),
  );
  rig.offer(failure('It asks', { waiting: true }));
  await expect.poll(() => sent).toEqual([undefined, actions]);
});
