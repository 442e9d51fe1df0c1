// The built `serve` as a process: its start, its end, its memory and what it keeps.
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, test as base } from 'vitest';
import { hasNtfy, NTFY_TOKEN, NtfyServer } from '../../support/ntfy';
import { isAlive } from '../../support/processes';
import { Sandbox } from '../../support/sandbox';
import { nodeTask, Served } from '../../support/serve';
import { until } from '../../support/until';

const FLOOD_LINES = 200_000;
const flood = (lines: number, width: number) =>
  `let n = 0; (function write() { let s = ''; for (let k = 0; k < 1000; k++) s += String(n++).padEnd(${width}) + '\\n';
   process.stdout.write(s, n < ${lines} ? write : undefined) })()`;
const tasks = [
  nodeTask('fail', 'console.log("one"); console.log("a.c:3:1: error: no"); process.exitCode = 1', {
    problemMatcher: '$gcc',
  }),
  nodeTask('hang', 'fs.writeFileSync("pid", String(process.pid)); setInterval(() => {}, 1000)'),
  nodeTask('flood', flood(FLOOD_LINES, 8)),
  nodeTask('wide', flood(60_000, 3_000)),
  nodeTask('big', flood(7_000, 99)),
];

const test = base.extend<{ box: Sandbox; served: Served }>({
  // eslint-disable-next-line no-empty-pattern -- how a fixture says that it needs none
  async box({}, use) {
    const box = new Sandbox();
    await use(box);
    await box.dispose();
  },
  served: ({ box }, use) =>
    use(new Served(box, box.workspace('billing', { '.aide/tasks.json': { version: '2.0.0', tasks } }))),
});

const pidOfTask = ({ workspace }: Served) =>
  until('its pid', () => Number(readFileSync(path.join(workspace, 'pid'), 'utf8')));
const ownFolder = ({ state }: Sandbox) =>
  path.join(state, 'serve', readdirSync(path.join(state, 'serve'))[0]);
const isPosix = process.platform !== 'win32';

describe('serve', { concurrent: true, timeout: 180_000 }, () => {
  test('makes a token, keeps it private, and asks for it after a restart too', async ({
    box,
    served,
    expect,
  }) => {
    await served.start([], { AIDE_NOTIFY_TOKEN: undefined });
    expect(served.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
    const file = path.join(box.state, 'serve', 'token');
    const token = readFileSync(file, 'utf8').trim();
    if (isPosix) expect(statSync(file).mode & 0o777).toBe(0o600);
    await served.kill();
    await served.start([], { AIDE_NOTIFY_TOKEN: undefined });
    expect((await served.ask('GET /api/health')).status).toBe(401);
    expect(
      (await served.ask('GET /api/health', undefined, { authorization: `Bearer ${token}` })).status,
    ).toBe(200);
    expect(served.stderr).toContain(file);
    expect(served.stderr).not.toContain(token);
  });

  test.for(['deleted', 'moved'])(
    'goes on, and keeps all, when its state directory is %s',
    { tags: ['unix-files'] },
    async (how, { box, served, expect }) => {
      await served.start([], { AIDE_NOTIFY_TOKEN: undefined });
      const readToken = () => readFileSync(path.join(box.state, 'serve', 'token'), 'utf8').trim();
      const token = readToken();
      const titles = async () => {
        const { data } = await served.ask('GET /api/notifications', undefined, {
          authorization: `Bearer ${token}`,
        });
        return data.notifications.map(({ title }) => title).sort();
      };
      await box.ok(['send', 'before']);
      await until('the first', async () => (await titles()).length === 1);

      if (how === 'deleted') rmSync(box.state, { recursive: true, maxRetries: 5 });
      else renameSync(box.state, `${box.state}.old`);
      await box.ok(['send', 'during']);
      expect(await until('the token', readToken)).toBe(token);
      await box.ok(['send', 'later']);
      await until('the others', async () => (await titles()).length === 3);
      await served.kill();
      rmSync(path.join(box.state, 'spool'), { recursive: true });
      await served.start([], { AIDE_NOTIFY_TOKEN: undefined });
      expect(await titles()).toEqual(['before', 'during', 'later']);
    },
  );

  test('with --no-token still refuses a foreign Origin or Host', async ({ served, expect }) => {
    await served.start(['--no-token']);
    const statusWith = async (headers: object) =>
      (await served.ask('GET /api/health', undefined, { authorization: '', ...headers })).status;
    expect(await statusWith({})).toBe(200);
    expect(await statusWith({ origin: 'https://site.example' })).toBe(403);
    expect(await statusWith({ host: 'site.example' })).toBe(403);
  });

  test('says why it cannot start', async ({ box, served, expect }) => {
    const failure = async (...args: string[]) => {
      const { code, stderr } = await box.cli(['serve', '--no-token', '--port', '0', ...args]);
      return `${code} ${stderr}`;
    };
    await served.start();
    const journal = path.join(ownFolder(box), 'journal.jsonl');
    expect(await failure('--workspace', served.workspace)).toMatch(/^1 .*already running/);
    expect(await failure('--port', new URL(served.url).port)).toMatch(/^1 .*is in use/);
    expect(await failure('--port', '70000')).toMatch(/^2 .*from 0 to 65535/);
    expect(await failure('--workspace', 'nowhere')).toMatch(/^1 .*is not a folder/);
    await served.kill();
    writeFileSync(journal, '{"version":99}\n');
    expect(await failure('--workspace', served.workspace)).toMatch(/^1 .*newer AIDE Notify/);
  });

  test(
    'outlives a hang-up under nohup; SIGTERM stops its jobs, and its clients hear of it',
    { tags: ['signals'] },
    async ({ served, expect }) => {
      await served.start();
      served.process.kill('SIGHUP');
      const { socket, frames } = await served.subscribe(['notifications']);
      await served.run('hang');
      const pid = await pidOfTask(served);
      const [[closeCode]] = await Promise.all([once(socket, 'close'), served.kill('SIGTERM')]);
      expect([served.process.exitCode, closeCode, isAlive(pid)]).toEqual([0, 1001, false]);
      expect(frames).toMatchObject([{ data: { title: 'Task "hang" stopped' } }]);
    },
  );

  test('keeps jobs, read marks, problems and logs when it is killed, and leaves no orphan', async ({
    served,
    expect,
  }) => {
    await served.start();
    const failed = await served.finish('fail');
    await served.data(`POST /api/notifications/${failed.id}/read`);
    const hanging = await served.run('hang');
    const pid = await pidOfTask(served);
    const { extension } = await served.data('GET /api/health');
    await served.kill();
    await until('its task to end', () => !isAlive(pid));

    await served.start();
    expect((await served.data('GET /api/health')).extension.journalId).toBe(extension.journalId);
    expect((await served.data('GET /api/notifications')).notifications).toEqual([
      { ...failed, read: true },
      expect.objectContaining({
        job_id: hanging,
        severity: 'error',
        body: expect.stringContaining('interrupted'),
      }),
    ]);
    expect(await served.data(`GET /api/ext/events?after=${extension.cursor}`)).toMatchObject({
      entries: [{ event: { kind: 'job.ended', job: { id: hanging, status: 'interrupted' } } }],
      more: false,
    });
    expect((await served.data('GET /api/ext/events')).entries[1].event.job.problems).toMatchObject([
      { file: 'a.c', line: 3 },
    ]);
    expect((await served.data(`GET /api/ext/jobs/${failed.job_id}/output`)).lines).toEqual([
      'one',
      'a.c:3:1: error: no',
    ]);
    expect(await served.data('GET /api/ext/jobs')).toEqual({ jobs: [] });
  });

  test('pages and searches a log, and removes old logs past the limit', async ({ box, served, expect }) => {
    box.settings({ 'retention.logsTotalMb': 1 });
    await served.start();
    const logOf = ({ job_id }: { job_id: string }) => `GET /api/ext/jobs/${job_id}`;
    const old = await served.finish('big');
    const newer = await served.finish('big');
    const page = await served.data(`${logOf(newer)}/output?from=6998&count=5`);
    expect([page.totalLines, ...page.lines.map(Number)]).toEqual([7_000, 6_998, 6_999]);
    expect(await served.data(`${logOf(newer)}/search?text=6543`)).toEqual({ lines: [6_543], more: false });
    expect((await served.ask(`${logOf(newer)}/output?count=2001`)).status).toBe(400);
    await expect.poll(async () => (await served.ask(`${logOf(old)}/output`)).status).toBe(404);
    expect(existsSync(path.join(ownFolder(box), 'jobs', newer.job_id))).toBe(true);
  });

  test('takes over what send, run and agent hand it, also from before it started', async ({
    box,
    served,
    expect,
  }) => {
    const cwd = served.workspace;
    await box.ok(['send', 'Before'], { cwd });
    await served.start();
    const { frames } = await served.subscribe(['events']);
    await box.ok(['send', '--severity', 'warn', 'During', 'its body'], { cwd });
    await box.cli(
      ['run', '--label', 'build', '--', process.execPath, '-e', 'console.log("built"); process.exit(4)'],
      { cwd },
    );
    const input = JSON.stringify({ session_id: 's', hook_event_name: 'Stop', cwd });
    await box.ok(['agent', 'claude'], { cwd, input });

    await served.notification({ title: 'Before' });
    await served.notification({ title: 'During', severity: 'warn', body: 'its body' });
    await served.notification({ title: 'billing: Claude Code finished' });
    const { job_id } = await served.notification({ title: 'Task "build" failed', body: 'exit code 4' });
    expect((await served.data(`GET /api/ext/jobs/${job_id}/output`)).lines).toEqual(['built']);
    await expect.poll(() => frames.find(({ data }) => data.event?.title === 'During')).toBeDefined();
    expect(frames.find(({ data }) => data.event?.title === 'During')?.data.event.late).toBeUndefined();
    await expect.poll(() => readdirSync(path.join(box.state, 'spool'))).toEqual([]);
  });

  test('ends a run whose process was killed', { tags: ['signals'] }, async ({ box, served, expect }) => {
    await served.start();
    const run = box.spawn(['run', '--label', 'lost', '--', 'cat']);
    await expect.poll(() => served.data('GET /api/ext/jobs')).toMatchObject({ jobs: [{ label: 'lost' }] });
    run.kill('SIGKILL');
    run.stdin.end();
    expect((await served.notification({ title: 'Task "lost" failed' })).body).toContain('interrupted');
  });

  test.runIf(hasNtfy)(
    'forwards to ntfy once no app is attached',
    { tags: ['installed'] },
    async ({ box, served, expect, onTestFinished }) => {
      const ntfy = await new NtfyServer().start();
      onTestFinished(() => ntfy.dispose());
      box.settings({ 'ntfy.publish': ntfy.topic('phone'), 'ntfy.includeBodies': true });
      await served.start([], { AIDE_NOTIFY_NTFY_TOKEN: NTFY_TOKEN });
      const app = await served.subscribe(['events']);
      await served.finish('fail');
      await served.data('POST /api/notifications/read-all');
      await served.finish('fail');
      expect(await ntfy.messages('phone')).toEqual([]);
      app.socket.close();
      await expect
        .poll(() => ntfy.messages('phone'))
        .toMatchObject([{ title: expect.stringMatching(/^billing: fail failed \(/), message: 'Failed' }]);
    },
  );

  test(
    'drops a client that does not read, with no growth',
    { tags: ['proc'] },
    async ({ box, served, expect }) => {
      const peakMiB = () =>
        Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${served.process.pid}/status`, 'utf8'))![1]) / 1024;
      box.settings({ 'retention.logMaxMb': 4 });
      await served.start();
      const before = peakMiB();
      (await served.subscribe(['tasks'])).socket.pause();
      expect((await served.finish('wide')).severity).toBe('success');
      expect(served.stderr).toContain('did not keep up');
      // The task wrote 172 MiB.
      expect(peakMiB() - before).toBeLessThan(110);
    },
  );
});

test('a flood reaches a client whole and in order', async ({ served, expect }) => {
  await served.start();
  let inOrder = 0;
  await served.subscribe(['tasks'], ({ data }) => void (Number(data.line) === inOrder && inOrder++));
  await served.finish('flood');
  await expect.poll(() => inOrder).toBe(FLOOD_LINES);
});
