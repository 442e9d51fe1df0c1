import { existsSync, readdirSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { describe, expect } from 'vitest';
import { readJob } from '../../../electron/jobs/job-store';
import { listTasks } from '../../../electron/tasks/catalog';
import { isAlive } from '../../support/processes';
import { until } from '../../support/until';
import { isWindows, print, say, script, shell, showCommand, STAY, test, touch, writePid } from './support';

describe('starting', () => {
  test('a space in the workspace path does not split the command', async ({ bench }) => {
    bench.files(showCommand('show'));
    const args = ['${workspaceFolder}/x y', { value: '$HOME', quoting: 'strong' }];
    bench.tasks([shell('a', '${workspaceFolder}/show', { args })]);
    expect(await bench.outputOf('a')).toEqual([`[${bench.folder}/x y]`, '[$HOME]']);
  });

  test('a run returns its job at once, and the label is a conflict until it ends', async ({ bench }) => {
    bench.tasks([shell('a', 'exit 3')]);
    const job = bench.begin('a');
    expect(bench.told('job.started')).toMatchObject([{ id: job.id, project: 'my app', status: 'running' }]);
    const conflict = expect.objectContaining({ code: 'CONFLICT' });
    expect(() => bench.begin('a')).toThrow(conflict);
    const workspace = bench.workspace('other', { '.aide/tasks.json': { tasks: [shell('a', 'exit 0')] } });
    const other = bench.service.run({ workspace, label: 'a', startedFrom: 'api' });

    const ended = await bench.ended(job);
    expect(ended).toMatchObject({ status: 'failed', exitCode: 3, signal: null });
    expect(readJob(bench.jobs, job.id)).toEqual(ended);
    expect(await bench.ended(other)).toMatchObject({ status: 'passed', exitCode: 0 });
    expect((await bench.run('a')).id).not.toBe(job.id);
    expect(() => bench.begin('b')).toThrow(expect.objectContaining({ code: 'NOT_FOUND' }));
  });

  test('a link to the workspace is the same workspace', ({ bench }) => {
    bench.tasks([script('a', '0')]);
    bench.begin('a');
    const workspace = path.join(bench.home, 'link');
    symlinkSync(bench.folder, workspace, 'junction');
    expect(() => bench.service.run({ workspace, label: 'a', startedFrom: 'api' })).toThrow(
      expect.objectContaining({ code: 'CONFLICT' }),
    );
  });

  test('a task gets its folder, its environment and an empty stdin', async ({ bench }) => {
    bench.files({ 'sub/x': '', '.vscode/settings.json': { a: { b: 'set' } } });
    const options = { cwd: 'sub', env: { ONE: '${config:a.b}', AIDE_NOTIFY_DISCOVER: null } };
    const code = `const seen = [process.cwd(), process.env.ONE, process.env.AIDE_NOTIFY_DISCOVER ?? 'gone'];
      process.stdin.on('end', () => seen.forEach((line) => console.log(line))).pipe(process.stdout)`;
    bench.tasks([script('a', code, { options })]);
    expect(await bench.outputOf('a')).toEqual([path.join(bench.folder, 'sub'), 'set', 'gone']);
  });

  test('a task gets the login PATH, or on Windows that of the app', async ({ bench }) => {
    bench.workspace('.', { '.profile': 'echo hello; PATH=$HOME/bin:$PATH', ...showCommand('bin/mine') });
    const name = Object.keys(bench.env).find((key) => key.toUpperCase() === 'PATH')!;
    if (isWindows) bench.env[name] += `;${path.join(bench.home, 'bin')}`;
    bench.service = bench.newService();
    bench.tasks([shell('a', 'mine x'), { label: 'b', command: 'mine', args: ['$ONE; x'] }]);
    expect(await bench.outputOf('a')).toEqual(['[x]']);
    expect(await bench.outputOf('b')).toEqual(['[$ONE; x]']);
  });

  test('a task can open its streams by name', { tags: ['unix-files'] }, async ({ bench }) => {
    bench.tasks([shell('a', 'cat /dev/stdin && echo a > /dev/stdout && echo b > /dev/stderr')]);
    expect((await bench.outputOf('a')).sort()).toEqual(['a', 'b']);
  });

  test('a task that a hook started passes the mark on, so that what it causes fires no hook', async ({
    bench,
  }) => {
    bench.tasks([script('a', "console.log(process.env.AIDE_NOTIFY_IN_HOOK ? '[marked]' : '[]')")]);
    const job = bench.service.run({
      workspace: bench.folder,
      label: 'a',
      startedFrom: 'detach',
      fromHook: true,
    });
    expect(await bench.output(await bench.ended(job))).toEqual(['[marked]']);
    expect(await bench.outputOf('a')).toEqual(['[]']);
  });

  test('detected tasks run', async ({ bench }) => {
    bench.files({ Makefile: 'hi:\n\t@echo made', 'package.json': { scripts: { hi: 'echo scripted' } } });
    if (!isWindows) expect(await bench.outputOf('make: hi')).toEqual(['made']);
    expect(await bench.outputOf('npm: hi')).toContain('scripted');
  });

  test('inputs are checked first, stay text, and are not stored', async ({ bench }) => {
    const inputs = [
      { id: 'key', type: 'promptString', password: true },
      { id: 'mode', type: 'pickString', options: ['dev', { label: 'Live', value: 'prod' }], default: 'dev' },
    ];
    bench.files({ 'show.js': 'for (const arg of process.argv.slice(2)) console.log(`[${arg}]`)' });
    bench.tasks([shell('a', process.execPath, { args: ['show.js', '${input:key}', '${input:mode}'] })], {
      inputs,
    });
    expect(listTasks(bench.folder).tasks[0].inputs).toMatchObject([
      { id: 'key', password: true },
      { id: 'mode' },
    ]);
    expect(() => bench.begin('a')).toThrow('give --input key=VALUE');
    expect(() => bench.begin('a', { key: '', mode: 'x' })).toThrow('one of: dev, prod');
    expect(() => bench.begin('a', { key: '', mdoe: 'prod' })).toThrow('${input:mdoe} is not defined');
    expect(bench.events).toEqual([]);
    expect(await bench.outputOf('a', { key: 'hush; $(id)' })).toEqual(['[hush; $(id)]', '[dev]']);
    expect(await bench.outputOf('a', { key: 'k', mode: 'Live' })).toEqual(['[k]', '[prod]']);
    expect(JSON.stringify(bench.events)).not.toContain('hush');
  });

  test.for([
    [{ command: 'no-such' }, /^command not found: no-such$/],
    [{ command: 'echo hi' }, /needs "type": "shell"/],
    [{ command: 'ls', options: { cwd: 'gone' } }, /gone does not exist$/],
    [{ command: 'curl -u ${env:HOME}' }, /^command not found: curl -u \$\{env:HOME\} \(a whole/],
    [{ command: 'ls', options: { cwd: '${env:HOME}/gone' } }, /folder \$\{env:HOME\}\/gone does not exist$/],
    [{ command: 'ls', args: ['\0'] }, /null bytes/],
  ] as const)('%j cannot start, and says why', async ([task, cause], { bench }) => {
    bench.tasks([{ label: 'a', ...task }]);
    const job = await bench.run('a');
    expect(job).toMatchObject({
      status: 'failed',
      exitCode: null,
      signal: null,
      cause: expect.stringMatching(cause),
    });
    expect(await bench.output(job)).toEqual([`spawn failed: ${job.cause}`]);
  });

  test('a file that may not be run says so', { tags: ['unix-files'] }, async ({ bench }) => {
    bench.tasks([{ label: 'a', command: './.vscode/tasks.json' }]);
    expect(await bench.run('a')).toMatchObject({
      exitCode: null,
      cause: expect.stringMatching(/^permission denied/),
    });
  });

  test('an unknown matcher is a warning, and one that the file declares is known', async ({ bench }) => {
    const declares = [
      { name: 'mine', pattern: { regexp: '^(.+)@(\\d+) (.+)$', file: 1, line: 2, message: 3 } },
    ];
    bench.tasks([print('a', ['a.c@3 bad'], { problemMatcher: ['$nope', '$mine'] })], { declares });
    expect(listTasks(bench.folder).warnings).toEqual([expect.stringContaining('$nope')]);
    expect(await bench.run('a')).toMatchObject({ status: 'passed', problems: [{ file: 'a.c', line: 3 }] });
  });
});

describe('output', () => {
  test('split characters, progress bars, long lines and a last line come out right', async ({ bench }) => {
    const code = `process.stdout.write(Buffer.from([0xe2, 0x9c]));
      setTimeout(() => { process.stdout.write(Buffer.from([0x93])); process.stdout.write('\\n1%\\r99%\\n' + 'x'.repeat(9000) + '\\nend') }, 20)`;
    bench.tasks([script('a', code)]);
    const lines: string[] = [];
    bench.service.wantsLines = true;
    bench.service.on('lines', (_job, _stream, more) => lines.push(...more));
    await bench.run('a');
    expect(lines).toEqual(['✓', '99%', expect.stringMatching(/^x{7900,8000}[^x]/), 'end']);
    expect(lines[2].length).toBeLessThanOrEqual(8_000);
  });

  test(
    "a program or a batch file that writes its console's code page writes UTF-8",
    { tags: ['windows'] },
    async ({ bench }) => {
      bench.files({ 'größe.txt': '', 'list.cmd': '@dir /b *.txt\r\n' });
      bench.tasks([
        { label: 'program', command: 'cmd', args: ['/c', 'dir', '/b', '*.txt'] },
        { label: 'batch', command: 'list' },
      ]);
      for (const label of ['program', 'batch']) expect(await bench.outputOf(label)).toEqual(['größe.txt']);
    },
  );

  test('a pause holds a flood and loses none of it', async ({ bench }) => {
    bench.tasks([
      script('flood', "process.stdout.write('123456\\n'.repeat(300000))"),
      script('short', say('hi')),
    ]);
    let count = 0;
    bench.service.wantsLines = true;
    bench.service.on('lines', (job, _stream, lines) => (count += job.label === 'flood' ? lines.length : 0));
    bench.service.setPaused(true);
    const flood = bench.begin('flood');
    expect(await bench.outputOf('short')).toEqual(['hi']);
    expect(count).toBe(0);
    bench.service.setPaused(false);
    await bench.ended(flood);
    expect(count).toBe(300_000);
  });
});

describe('ending', () => {
  test(
    'a crash is a failure, with the status that Windows gives it',
    { tags: ['windows'] },
    async ({ bench }) => {
      bench.tasks([script('a', 'process.exit(0xc0000005 | 0)')]);
      expect(await bench.run('a')).toMatchObject({ status: 'failed', exitCode: 0xc0000005, signal: null });
    },
  );

  test('a crash by signal is a failure', { tags: ['signals'] }, async ({ bench }) => {
    bench.tasks([shell('a', 'kill -KILL $$')]);
    expect(await bench.run('a')).toMatchObject({
      status: 'failed',
      signal: 'SIGKILL',
      cause: 'Ended by SIGKILL',
    });
  });

  test('a grandchild that holds the pipes does not delay the end', async ({ bench }) => {
    const options = "{ stdio: 'inherit', detached: true }";
    const leave = `const child = child_process.spawn(process.execPath, ['-e', '${STAY}'], ${options}); child.unref();`;
    bench.tasks([script('a', `${leave} console.log(String(child.pid))`)]);
    const pid = Number((await bench.outputOf('a'))[0]);
    expect(isAlive(pid)).toBe(true);
    process.kill(pid);
    await until('it to end', () => !isAlive(pid));
  });

  test('what a task leaves behind is hung up on', { tags: ['signals'] }, async ({ bench }) => {
    bench.tasks([
      shell('a', 'sleep 300 & echo $! > child.pid; trap "" HUP; sleep 300 & echo $! > kept.pid; printf last'),
    ]);
    expect(await bench.outputOf('a')).toEqual(['last']);
    const [child, kept] = [await bench.pid('child.pid'), await bench.pid('kept.pid')];
    await until('the hang-up', () => !isAlive(child));
    expect(isAlive(kept)).toBe(true);
    process.kill(kept);
  });

  test(
    'stop asks first, and the job is stopped whatever it exits with',
    { tags: ['signals'] },
    async ({ bench }) => {
      bench.tasks([shell('dev', 'trap "echo bye; exit 1" TERM; sleep 300 & echo $! > child.pid; wait')]);
      const job = bench.begin('dev');
      const child = await bench.pid('child.pid');
      await bench.service.stop(job.id);
      expect(isAlive(child)).toBe(false);
      expect(bench.told('job.ended')).toMatchObject([
        { status: 'stopped', exitCode: null, signal: 'SIGTERM' },
      ]);
      expect(await bench.output(job)).toContain('bye');
      await expect(bench.service.stop(job.id)).rejects.toThrow('is not running');
    },
  );

  test("stop ends a program's children on every system", async ({ bench }) => {
    bench.files({ 'child.cjs': `const fs = require('fs'); ${writePid('child.pid')} ${STAY}` });
    bench.tasks([script('dev', `child_process.spawn(process.execPath, ['child.cjs']); ${STAY}`)]);
    const job = bench.begin('dev');
    const child = await bench.pid('child.pid');
    await bench.service.stop(job.id);
    await until('the child to end', () => !isAlive(child));
    expect(bench.told('job.ended')).toMatchObject([{ status: 'stopped' }]);
  });

  test(
    'stop ends what `start /b` left behind, whose parent has gone',
    { tags: ['windows'] },
    async ({ bench }) => {
      bench.files({
        'stray.cjs': `const fs = require('fs'); ${writePid('stray')} ${STAY}`,
        'leave.cmd': `@start "" /b "${process.execPath}" stray.cjs\r\n`,
      });
      const leave = "child_process.spawnSync('cmd', ['/c', 'leave.cmd'], { stdio: 'inherit' });";
      bench.tasks([script('a', leave + writePid('leader') + STAY)]);
      const job = bench.begin('a');
      const [stray] = await Promise.all([bench.pid('stray'), bench.pid('leader')]);
      await bench.service.stop(job.id);
      await until('the stray to end', () => !isAlive(stray));
    },
  );

  test('stop ends a stray that still prints to the job', { tags: ['proc'] }, async ({ bench }) => {
    bench.tasks([
      shell('a', `(setsid sh -c 'echo $$ > stray; exec sleep 300' &); echo $$ > leader; sleep 300`),
    ]);
    const job = bench.begin('a');
    const [stray] = await Promise.all([bench.pid('stray'), bench.pid('leader')]);
    await bench.service.stop(job.id);
    expect(isAlive(stray)).toBe(false);
  });

  test('a stop before the process exists keeps it from starting', async ({ bench }) => {
    bench.tasks([script('a', touch('ran'))]);
    await bench.service.stop(bench.begin('a').id);
    expect(bench.told('job.changed')).toEqual([]);
    expect(bench.latest('a')?.status).toBe('stopped');
    expect(existsSync(`${bench.folder}/ran`)).toBe(false);
  });

  test('what another process left open is interrupted, once, and its processes are ended', async ({
    bench,
  }) => {
    bench.tasks([script('done', '0'), script('open', writePid('pid') + STAY)]);
    await bench.run('done');
    const { id } = bench.begin('open');
    const pid = await bench.pid('pid');
    bench.events.length = 0;
    bench.newService().recover();
    bench.newService().recover();
    expect(bench.told('job.ended')).toMatchObject([{ id, status: 'interrupted' }]);
    expect(readdirSync(`${bench.jobs}/.open`)).toEqual([]);
    await until('the orphan to end', () => !isAlive(pid));
  });
});
