import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { ROOT } from '../support/sandbox';
import { expect, test } from './fixtures';
import { partsOf, scriptTasks } from './window/parts';

const JEST = readFileSync(path.join(ROOT, 'tests/fixtures/output/jest-eight.txt'), 'utf8');
const REPLAY =
  "const log = require('fs').readFileSync('log.txt', 'utf8'); console.log(log); process.exitCode = +log.includes('FAIL')";

test('explain reads a file or stdin with no app, and finds nothing in junk', async ({ box }) => {
  const folder = box.workspace('logs', { 'ci.log': JEST });
  writeFileSync(
    path.join(folder, 'junk'),
    createHash('shake256', { outputLength: 200_000 }).update('junk').digest(),
  );
  const fromFile = await box.cli(['explain', path.join(folder, 'ci.log'), '--json']);
  expect(JSON.parse(fromFile.stdout)).toEqual({
    summary: expect.stringMatching(/^a\.test\.js:3 rounds 1: /),
    file: 'a.test.js',
    line: 3,
    lines: [37, 50],
    tool: 'jest',
  });
  expect(
    (
      await box.cli(['explain', '-', '--json'], {
        input: Buffer.from(`\uFEFF${JEST.replaceAll('\n', '\r\n')}`, 'utf16le'),
      })
    ).stdout,
  ).toBe(fromFile.stdout);
  expect(await box.cli(['explain', path.join(folder, 'junk')])).toMatchObject({
    code: 1,
    stdout: 'no cause found\n',
  });
});

test('a cause that is a whole file has no line, in a log or in a job', async ({ box }) => {
  const log = readFileSync(path.join(ROOT, 'tests/fixtures/output/deno-fmt-crlf.txt'), 'utf8');
  const cwd = box.workspace('shop', { 'log.txt': `${log.replace('/home/dev/shop/', '')}FAIL\n` });
  await box.cli(['run', '--', process.execPath, '-e', REPLAY], { cwd });
  const jobs = readdirSync(path.join(box.env.AIDE_NOTIFY_HOME!, 'jobs'));
  for (const source of ['log.txt', jobs.find((name) => !name.startsWith('.'))!]) {
    expect(JSON.parse((await box.cli(['explain', source, '--json'], { cwd })).stdout)).toEqual({
      summary: 'ok.ts is not formatted',
      file: 'ok.ts',
      lines: expect.any(Array),
      tool: 'deno fmt',
    });
  }
});

test('a failure lists its tests, marks its cause and shows what is new since the last pass', async ({
  box,
  launch,
}) => {
  const app = await launch();
  const workspace = scriptTasks(box, { test: REPLAY });
  const run = (log: string, title: string) => {
    writeFileSync(path.join(workspace, 'log.txt'), log);
    return box
      .call('runTask', { workspace, label: 'test', startedFrom: 'window' })
      .then(() => box.notification(title));
  };
  const routine = (time: string) => `${time} seeding the database\n`.repeat(300);
  await run(routine('10:00:00'), 'test passed');
  const failed = await run(routine('10:05:00') + JEST + routine('10:05:09'), 'test failed');
  expect(failed.problems).toHaveLength(8);
  expect(failed.body).toMatch(/^a\.test\.js:3 rounds 1: .*\n8 problems$/);
  expect((await box.cli(['explain', failed.id])).stdout).toMatch(
    /^a\.test\.js:3 rounds 1: .*\n {2}lines 337 to 350 of the log, from jest\n$/,
  );

  const page = await app.open(failed.id);
  const { log, line, button, press } = partsOf(page);
  await expect(log.locator('[data-cause]')).toHaveCount(14);
  await button('Only what is new since the last pass').click();
  await expect(line(337)).toBeInViewport();
  await log.press('Home');
  await expect(log.locator('[data-line]').first()).toHaveAttribute('data-line', '301');
  await press('d');
  await log.press('Home');
  await expect(line(1)).toHaveText('10:05:00 seeding the database');

  await log.press('ControlOrMeta+a');
  await log.press('ControlOrMeta+c');
  await expect(page.getByText('Output copied')).toBeVisible();
});

test('tsc --watch as a script with no matcher says that it broke and that it is fixed', async ({
  box,
  launch,
}) => {
  await launch();
  const tsc = path.join(ROOT, 'node_modules/typescript/bin/tsc');
  const workspace = box.workspace('shop', {
    'package.json': { scripts: { watch: `node ${JSON.stringify(tsc)} --watch` } },
    'tsconfig.json': { compilerOptions: { noEmit: true, lib: ['es5'], types: [], skipLibCheck: true } },
    'a.ts': 'const n: number = "x";\n',
  });
  await box.call('runTask', { workspace, label: 'npm: watch', startedFrom: 'window' });
  expect((await box.notification('watch failed')).body).toMatch(/^a\.ts:1 Type 'string'/);
  // It is saved again and again, since tsc says that it watches a moment before it does.
  const saving = setInterval(() => writeFileSync(path.join(workspace, 'a.ts'), 'const n = 1;\n'), 600);
  await box.notification('watch is fixed').finally(() => clearInterval(saving));
});
