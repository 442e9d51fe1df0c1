import { readdirSync } from 'node:fs';
import { connect } from 'node:net';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { AppNotRunning, callApp } from '../../../electron/transport/socket/client';
import { deliver } from '../../../electron/transport/deliver';
import { listenForCalls } from '../../../electron/transport/socket/server';
import { stateDirectory, statePaths } from '../../../electron/platform/files/paths';
import { socketPath } from '../../../electron/platform/files/socket-path';
import { answerWith } from '../../../electron/service/calls';
import { quietLog } from '../../support/log';
import { LIMITS } from '../../../shared/limits';
import { aMessage } from '../../support/events';

async function echoAt(home: string) {
  onTestFinished(
    await listenForCalls(home, async (call, input) => ({ ok: true, data: [home, call, input] })),
  );
  return socketPath(home, 'app');
}

test('two very long homes that differ only at the end are two apps', async () => {
  const [one, two, three] = ['1', '2', '3'].map((last) => path.join(stateDirectory(), 'x'.repeat(200), last));
  await Promise.all([echoAt(one), echoAt(two)]);
  expect(await callApp('open', { id: '構築\n' }, { home: two })).toEqual([two, 'open', { id: '構築\n' }]);
  await expect(callApp('open', {}, { home: three })).rejects.toThrow(AppNotRunning);
});

test.each([
  ['nonsense', 'GET / HTTP/1.1\r\n\r\n', /expected a line of JSON/],
  ['too much', 'x'.repeat(LIMITS.messageBytes + 1), /limited to 16777216 bytes/],
])('%s is refused, and the next call is answered', async (_, request, message) => {
  const socket = connect(await echoAt(stateDirectory()));
  socket.write(request);
  expect(JSON.parse(await text(socket))).toMatchObject({
    ok: false,
    error: { code: 'BAD_REQUEST', message },
  });
  expect(await callApp('status', {})).toContain('status');
});

const waitsForItsCaller = (callers) => (_, caller) =>
  new Promise((resolve) => callers.push({ ...caller, resolve }));

async function appWith(handlers, limits?) {
  const home = path.join(stateDirectory(), 'app');
  onTestFinished(await listenForCalls(home, answerWith(handlers, quietLog, limits)));
  return home;
}

test('past the limit of calls at once a caller is told so, and a sender spools', async () => {
  const callers = [];
  const home = await appWith(
    { projects: waitsForItsCaller(callers), submit: () => ({ ids: [] }) },
    { brief: 1, lasting: 1 },
  );
  const first = callApp('projects', {}, { home });
  await expect.poll(() => callers.length).toBe(1);

  await expect(callApp('projects', {}, { home })).rejects.toThrow('limit of 1 calls at once');
  expect(await deliver([aMessage('kept')], { home })).toEqual({ spooled: true });
  expect(readdirSync(statePaths(home).spool)).toHaveLength(1);
  callers[0].resolve(['done']);
  expect(await first).toEqual(['done']);
});

test('a lasting call takes no place from the others, and is cancelled when its caller goes', async () => {
  const callers = [];
  const home = await appWith(
    { awaitJob: waitsForItsCaller(callers), projects: () => [] },
    { brief: 1, lasting: 1 },
  );
  const leaving = new AbortController();
  const waiting = callApp('awaitJob', { jobId: 'j' }, { home, signal: leaving.signal });
  await expect.poll(() => callers.length).toBe(1);
  expect([await callApp('projects', {}, { home }), callers[0].signal.aborted]).toEqual([[], false]);

  leaving.abort();
  await expect(waiting).rejects.toThrow('aborted');
  await expect.poll(() => callers[0].signal.aborted).toBe(true);
});

test.each([
  ['approveHooks', 'cli', 'FORBIDDEN'],
  ['setSetting', 'agent', 'FORBIDDEN'],
  ['approveHooks', 'window', 'BAD_REQUEST'],
])('%s is refused to a caller on the socket that says it is the %s', async (call, scope, code) => {
  const home = await appWith({ approveHooks: () => {}, setSetting: () => {} });
  const socket = connect(socketPath(home, 'app'));
  socket.write(`${JSON.stringify({ call, scope, input: { workspace: null, ids: [] } })}\n`);
  expect(JSON.parse(await text(socket))).toMatchObject({ ok: false, error: { code } });
});

test('a reply that breaks its schema is an error', async () => {
  const home = await appWith({ projects: () => [7] });
  await expect(callApp('projects', {}, { home })).rejects.toThrow('broke its own schema: [0]');
});
