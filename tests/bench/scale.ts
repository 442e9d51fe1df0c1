import { execFile } from 'node:child_process';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { promisify } from 'node:util';
import { ROOT, type Sandbox } from '../support/sandbox';
import { cli, type Rig } from './rig';
import type { Row } from './table';
import { costOfSends } from './tasks';

const CAP = 150_000;
const MILLION = 1_000_000;

/** A running app whose history is at its limit, and all unread. */
async function filled(rig: Rig, count: number) {
  const box = rig.box();
  box.settings({ 'retention.maxNotifications': count });
  await box.start();
  await box.ok(['send', '--project', 'shop', 'Build of module finished', 'It compiled with no warnings']);
  await box.quit();
  const args = [
    path.join(ROOT, 'tests/bench/fill-history.cjs'),
    path.join(box.state, 'inbox.db'),
    String(count),
  ];
  await promisify(execFile)(process.env.TEST_ELECTRON!, args, { env: { ELECTRON_RUN_AS_NODE: '1' } });
  await box.start();
  return box;
}

export async function historyAtCap(rig: Rig): Promise<Row[]> {
  const vacant = rig.box();
  await vacant.start();
  const empty = await costOfSends(vacant).finally(() => vacant.dispose());
  const full = await costOfSends(await filled(rig, CAP));
  const what = "The app's CPU for a `send`, with the history at its cap of 150,000";
  return [{ what, unit: 'ms', ours: full.cpu, baseline: ['with none', empty.cpu], limit: { times: 1.5 } }];
}

async function slowestAnswer(box: Sandbox, work: Promise<unknown>) {
  let isWorking = true;
  let slowest = 0;
  const done = work.finally(() => (isWorking = false));
  while (isWorking) {
    const askedAt = performance.now();
    await box.status();
    slowest = Math.max(slowest, performance.now() - askedAt);
    await delay(20);
  }
  await done;
  return slowest;
}

export async function aMillion(rig: Rig): Promise<Row[]> {
  const box = await filled(rig, MILLION);
  const reading = await slowestAnswer(box, rig.run(box, cli('read', '--all')));
  if ((await box.status()).unread > 0) throw new Error('not all were marked read');

  const trim = async () => {
    await box.ok(['config', 'set', 'retention.maxNotifications', '100']);
    while ((await box.list({ offset: 100, limit: 1 })).length > 0) await delay(500);
    // The search index is made anew after that.
    await delay(2_000);
  };
  const trimming = await slowestAnswer(box, trim());
  const row = (during: string, ours: number): Row => ({
    what: `The app's slowest answer during ${during} 1,000,000`,
    unit: 'ms',
    ours,
    limit: { most: 200 },
  });
  return [row('`read --all` of', reading), row('a trim of', trimming)];
}
