import { appendFileSync, cpSync, existsSync, readdirSync, rmSync } from 'node:fs';
import { connect } from 'node:net';
import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { agentThread } from '../../../electron/core/draft';
import { DaemonHttp } from '../../../electron/links/http';
import { socketPath } from '../../../electron/platform/files/socket-path';
import { linkHost } from '../../../electron/service/workspaces/link-host';
import { Machines } from '../../../electron/service/workspaces/machines';
import { WorkspaceStore } from '../../../electron/service/workspaces/store';
import { callApp } from '../../../electron/transport/socket/client';
import { listenForCalls } from '../../../electron/transport/socket/server';
import type { Job } from '../../../shared/job';
import { jobEvent } from '../../../shared/job-event';
import { hostService, sandbox } from '../../support/agents';
import { quietLog } from '../../support/log';
import { ROOT, type Sandbox } from '../../support/sandbox';
import { nodeTask } from '../../support/serve';
import { until } from '../../support/until';
import { Ledger } from './rig';

/** The app's service with one machine, which is another home behind `sh`. */
async function joined(
  far: Sandbox,
  { dist = path.join(ROOT, 'dist'), isPresent = true, shell = ['sh', '-c'] } = {},
) {
  const near = sandbox();
  const app = await hostService(near, { isPresent });
  const ledger = new Ledger();
  const context = {
    service: app.service,
    submit: app.service.submit.bind(app.service),
    inbox: ledger.inbox,
    markReadQuietly: ledger.markRead,
  };
  const host = linkHost({ ...context, log: quietLog, paths: { jobs: near.home } } as never);
  const machines = new Machines({
    host,
    store: new WorkspaceStore(near.state, quietLog),
    dist,
    onChange: () => {},
  });
  onTestFinished(() => machines.close());
  const command = ['env', `HOME=${far.home}`, `AIDE_NOTIFY_HOME=${far.state}`, ...shell];
  const machine = {
    name: 'far',
    via: { kind: 'command' as const, command },
    variables: { PATH: process.env.PATH },
  };
  await machines.handlers.connectMachine(machine, { scope: 'cli', signal: new AbortController().signal });
  return { ...app, machines, ledger };
}

const SESSION = { agent: 'Codex', session: 's' };
const agentEvent = (signal: 'approval' | 'finished', requestId?: string) =>
  ({
    kind: 'agent',
    key: `${signal}:${requestId}`,
    at: Date.now(),
    ...SESSION,
    signal,
    requestId,
    process: { pid: process.pid },
  }) as const;
const DETAILS = {
  kind: 'approval' as const,
  choices: [{ id: 'allow', label: 'Allow', effect: 'allow' as const }],
};
const message = (key: string, title: string) =>
  ({ kind: 'message', key, at: Date.now(), severity: 'info', source: 'user', title }) as const;
const JOB: Job = {
  id: 'ours',
  kind: 'run',
  label: 'build',
  workspace: '/shop',
  project: 'shop',
  command: 'make',
  args: [],
  status: 'running',
  startedFrom: 'terminal',
  startedAt: Date.now(),
  endedAt: null,
  exitCode: null,
  signal: null,
  problems: [],
};
const asAgent = (far: Sandbox) => ({ home: far.state, scope: 'agent' as const, timeoutMs: 0 });

describe('a connected machine', { tags: ['sh'] }, () => {
  test('takes a message to its session, and lets nothing there answer a request', async () => {
    const far = sandbox();
    const { service, store, held, asUser } = await joined(far);
    await far.call('submit', { events: [agentEvent('finished')] });
    const reply = callApp('awaitReply', SESSION, asAgent(far));
    const thread = agentThread({ ...SESSION, machine: 'far' });
    await until('the session to take a message', () => service.replies.accepts(thread));
    await asUser('replyToSession', { thread, text: 'Go on' });
    expect(await reply).toEqual({ text: 'Go on' });

    const hold = callApp(
      'holdRequest',
      { event: agentEvent('approval', 'r1'), details: DETAILS },
      asAgent(far),
    );
    const [requestId] = await held();
    expect([requestId, store.session(thread)?.process]).toEqual(['@far:r1', undefined]);
    const answer = { choice: 'allow' };
    await expect(far.call('answerRequest', { requestId: 'r1', answer })).rejects.toThrow('only that app');
    const [digest] = readdirSync(far.state, { recursive: true })
      .map(String)
      .filter((name) => /clients.\w+$/.test(name));
    const address = {
      url: 'http://localhost',
      token: path.basename(digest),
      open: () => connect(socketPath(far.state, 'machine')),
    };
    const body = { id: 'r1', given: { answer, answeredBy: 'toast' } };
    await expect(
      new DaemonHttp(address, 10_000, new AbortController().signal).call('/api/ext/answer', z.unknown(), {
        body,
      }),
    ).rejects.toThrow('token');

    await asUser('answerRequest', { requestId, answer });
    expect(await hold).toEqual({ answer });
    await expect.poll(() => store.openRequests()).toEqual([]);
  });

  test('shares no key, job or read mark with this machine', async () => {
    const far = sandbox();
    const { service, store, ledger } = await joined(far);
    const ours = [message('same', 'Here'), jobEvent('started', JOB)];
    service.submit(ours);
    ledger.submit(ours);
    const events = [
      message('same', 'There'),
      jobEvent('ended', { ...JOB, status: 'passed', endedAt: Date.now(), exitCode: 0 }),
      { ...message('output', 'With our output'), jobId: JOB.id },
      message('send:waiting', 'Last'),
    ];
    await far.call('submit', { events });
    const listed = () => store.list().map(({ notification }) => notification);
    await expect.poll(() => listed().map(({ title }) => title)).toEqual(['Here', 'There', 'Last']);
    expect(store.job(JOB.id)?.status).toBe('running');

    const [, theirs, last] = store.list().map(({ entry }) => entry.event);
    expect(last.key).not.toMatch(/^send:/);
    ledger.submit([theirs]);
    await far.ok(['read', '--all']);
    await expect.poll(() => [...ledger.read]).toEqual([theirs.key]);
  });

  test("holds what hides an agent's own prompt only while the user is away and attached", async () => {
    const far = sandbox();
    const hold = (id: string) =>
      callApp(
        'holdRequest',
        { event: agentEvent('approval', id), details: DETAILS, onlyWhileAway: true },
        asAgent(far),
      );
    const present = await joined(far);
    expect(await hold('r1')).toEqual({ answer: null });
    present.machines.close();

    const away = await joined(far, { isPresent: false });
    const holding = hold('r2');
    await away.held();
    away.machines.close();
    expect(await holding).toEqual({ answer: null });
  });

  test('gets a new version at once, and a new service when no task would be cut off', async () => {
    const far = sandbox();
    const dist = path.join(far.home, 'newer');
    cpSync(path.join(ROOT, 'dist'), dist, { recursive: true, filter: (file) => !file.endsWith('renderer') });
    appendFileSync(
      path.join(dist, 'cli.cjs'),
      '\nif (process.argv[2] === "--newer") { console.log("yes"); process.exit(); }',
    );
    const workspace = far.workspace('shop', {
      '.aide/tasks.json': { tasks: [nodeTask('watch', 'setInterval(() => {}, 1000)')] },
    });
    (await joined(far)).machines.close();
    const { pid } = await far.status();
    const job = await far.call('runTask', { workspace, label: 'watch', startedFrom: 'detach' });

    (await joined(far, { dist })).machines.close();
    far.command = [path.join(far.home, '.local/bin/aide-notify')];
    expect([await far.ok(['--newer']), (await far.status()).pid]).toEqual(['yes', pid]);
    await far.call('stopJob', job);
    await joined(far, { dist });
    expect((await far.status()).pid).not.toBe(pid);
  });

  test('connects when the end of its greeting and its first frame come in one read', async () => {
    const far = sandbox();
    const batching = `let held = []; process.stdin.on('data', (chunk) => held.push(chunk));
      setInterval(() => held.length && process.stdout.write(Buffer.concat(held.splice(0))), 250);
      process.stdin.on('end', () => process.exit());`;
    const { machines } = await joined(far, {
      shell: ['sh', '-c', 'eval "$2" | "$0" -e "$1"', process.execPath, batching],
    });
    expect(machines.states()).toMatchObject([{ connected: true }]);
  });

  test('goes on, and keeps its history, when its state directory is deleted', async () => {
    const far = sandbox();
    const { held, asUser, machines } = await joined(far);
    await far.ok(['send', '--project', 'shop', 'Before']);
    rmSync(far.state, { recursive: true, maxRetries: 5 });
    await until('a new grant', () =>
      readdirSync(far.state, { recursive: true }).some((name) => /clients.\w+$/.test(String(name))),
    );
    await until('the link', () => machines.states()[0].connected);
    const hold = callApp(
      'holdRequest',
      { event: agentEvent('approval', 'r1'), details: DETAILS },
      asAgent(far),
    );
    const [requestId] = await held();
    await asUser('answerRequest', { requestId, answer: { choice: 'allow' } });
    expect(await hold).toEqual({ answer: { choice: 'allow' } });

    machines.close();
    await far.ok(['quit']);
    await joined(far);
    expect(await far.ok(['list', '--search', 'SHOP before'])).toContain('Before');
  });

  test('says that its agent still waits to an answer that comes just after its link has dropped', async () => {
    const far = sandbox();
    const { held, asUser, machines, service } = await joined(far);
    void callApp(
      'holdRequest',
      { event: agentEvent('approval', 'r1'), details: DETAILS },
      asAgent(far),
    ).catch(() => {});
    const [requestId] = await held();
    await until('the request', () => service.store.openRequests().length === 1);
    machines.close();
    await expect(async () =>
      asUser('answerRequest', { requestId, answer: { choice: 'allow' } }),
    ).rejects.toThrow('The agent on far is out of reach, so nothing was sent. It still waits');
  });

  test('gives way to an app of its own, and stands in again when that has gone', async () => {
    const far = sandbox();
    const { store } = await joined(far);
    const address = socketPath(far.state, 'app');
    const quitApp = await listenForCalls(far.state, async () => ({ ok: true, data: { ids: ['theirs'] } }));
    expect(await far.ok(['send', 'For that desktop'])).toBe('theirs');
    quitApp();
    await until('its socket to go', () => !existsSync(address));
    await far.ok(['send', 'For the laptop']);
    await expect
      .poll(() => store.list().map(({ notification }) => notification.title))
      .toEqual(['For the laptop']);
    expect(await far.status()).toMatchObject({ headless: true });
  });
});
