import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import path from 'node:path';
import { without } from '../support/needs.mjs';
import { ROOT } from '../support/sandbox';
import { nodeTask } from '../support/serve';
import { until } from '../support/until';
import { expect, test } from './fixtures';

// A name lookup shows here too, as a packet to the name server.
const SYSCALLS = 'connect,bind,sendto,sendmmsg';

test.skip(...without('linux-tools'));

test('by default no process of the app uses the network, or opens a port', async ({ box, desktop }) => {
  const trace = path.join(box.home, 'trace');
  const networkCalls = () => readFileSync(trace, 'latin1').match(/^.*sa_family=AF_INET.*$/gm) ?? [];
  const workspace = box.workspace('billing', {
    '.aide/tasks.json': { version: '2.0.0', tasks: [nodeTask('test', 'console.log("no"); process.exit(1)')] },
  });
  box.workspace('state', {
    'hooks.json': { hooks: [{ event: 'task.failed', command: ['true'], show: true }] },
  });

  // Chromium's sandbox cannot start under a tracer.
  const app = [process.env.TEST_ELECTRON!, '--no-sandbox', ROOT, '--hidden'];
  const options = ['-f', '--seccomp-bpf', '-qq', '-e', 'signal=none', '-e', `trace=${SYSCALLS}`, '-s', '0'];
  const tracer = spawn('strace', [...options, '-o', trace, ...app], { env: box.env, stdio: 'ignore' });
  await once(tracer, 'spawn');
  await until('the app to answer', () => box.status());

  await box.ok(['send', '--severity', 'error', 'See https://ci.example/7']);
  await box.ok(['task', 'run', 'test', '--workspace', workspace, '--detach']);
  await desktop.toast('billing: test failed');
  await box.notification('Hook ran');
  await box.call('open', { id: (await box.notification('billing: test failed')).id });
  await expect.poll(async () => JSON.stringify(await desktop.windows())).toContain('test');
  expect(networkCalls()).toEqual([]);

  // The trace does see a connection when there is one.
  const server = createServer((socket) => socket.destroy()).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  const isOurs = (call: string) => call.includes(`htons(${port})`) && call.includes('"127.0.0.1"');
  await box.call('setSetting', { key: 'ntfy.subscribe', value: `http://127.0.0.1:${port}/topic` });
  await expect.poll(() => networkCalls().some(isOurs)).toBe(true);

  await Promise.all([once(tracer, 'exit'), box.quit()]).finally(() => server.close());
  expect(networkCalls().filter((call) => !isOurs(call))).toEqual([]);
});
