import { execFileSync } from 'node:child_process';
import { AideDouble } from '../support/aide-double';
import { without } from '../support/needs.mjs';
import { isAlive } from '../support/processes';
import { until } from '../support/until';
import { expect, test } from './fixtures';

test.skip(...without('signals'));

function searcherOf(app: number) {
  const rows = execFileSync('ps', ['-A', '-ww', '-o', 'pid=,ppid=,args='], { encoding: 'utf8' }).split('\n');
  const fields = rows
    .filter((row) => row.endsWith('cause.cjs'))
    .map((row) => row.trim().split(/ +/).map(Number));
  return fields.find(([, parent]) => parent === app)?.[0];
}

test("the causes of an AIDE's failures and watch cycles are found outside the main process", async ({
  box,
}) => {
  const aide = await new AideDouble(box.workspace('shop')).listen();
  let searcher: number | undefined;
  try {
    await box.start('--aide', aide.url);
    await expect.poll(async () => (await box.status()).daemons).toMatchObject([{ connected: true }]);
    const { pid } = await box.status();
    const [build, watch] = [aide.start('build'), aide.start('watch')];
    aide.print(build, 'src/a.c:3:1: error: no such name');
    searcher = await until('the process to start', () => searcherOf(pid));

    // While it is paused, the app goes on and only what needs a cause waits.
    process.kill(searcher, 'SIGSTOP');
    aide.end(build, { exitCode: 2 });
    aide.print(watch, 'src/b.ts(7,1): error TS2304: no such type');
    aide.print(watch, '9:00:00 AM - Found 1 error. Watching for file changes.');
    aide.end(aide.start('lint'));
    await box.notification('lint passed');
    expect(await box.list()).toHaveLength(1);

    process.kill(searcher, 'SIGCONT');
    await expect
      .poll(async () => (await box.list()).map(({ body }) => body))
      .toEqual(expect.arrayContaining(['src/a.c:3 no such name', 'src/b.ts:7 no such type']));
    await box.ok(['quit']);
    await until('the process to end with the app', () => !isAlive(searcher!));
  } finally {
    if (searcher && isAlive(searcher)) process.kill(searcher, 'SIGKILL');
    await aide.cut();
  }
});
