import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as delay } from 'node:timers/promises';
import { chromium } from 'playwright';
import { end } from '../support/processes';
import { ROOT, type Sandbox } from '../support/sandbox';
import { until } from '../support/until';
import { workspaceWith, type Rig } from './rig';
import { interleaved, median, wallClock } from './sample';
import type { Row } from './table';

/** The page is asked afterwards, so that no debugger is attached while it loads. */
const PAINTED_BY_MS = 2_000;
const PAINT_TIMES = `new Promise((resolve) => new PerformanceObserver((list) => resolve(Object.fromEntries(
  list.getEntries().map(({ identifier, renderTime }) => [identifier, performance.timeOrigin + renderTime]),
))).observe({ type: 'element', buffered: true }))`;

function electron(box: Sandbox, ...args: string[]) {
  const flags = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  return spawn(process.env.TEST_ELECTRON!, [...flags, ...args], {
    env: box.env,
    cwd: box.home,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
}

export async function clickToCause(rig: Rig): Promise<Row[]> {
  const [box, other] = [rig.box(), rig.box()];
  const command = 'seq 500; echo "src/a.c:3:5: error: no such thing"; exit 2';
  const workspace = workspaceWith(box, [{ label: 'build', type: 'shell', command }]);
  const page = path.join(other.workspace('bare', { 'page.html': '<p>Hello' }), 'page.html');
  const app = electron(box, '--remote-debugging-port=0', ROOT, '--hidden');
  const bareApp = electron(other, path.join(ROOT, 'tests/bench/bare-window.cjs'), page);
  const printed = createInterface(bareApp.stdout)[Symbol.asyncIterator]();
  try {
    await Promise.all([until('the app to answer', () => box.status()), printed.next()]);
    const [port] = readFileSync(path.join(box.state, 'chromium', 'DevToolsActivePort'), 'utf8').split('\n');
    const wholeViews: number[] = [];
    const { bare, ours } = await interleaved(11, {
      bare: async () => {
        await delay(PAINTED_BY_MS);
        const askedAt = wallClock();
        bareApp.kill('SIGUSR2');
        return Number((await printed.next()).value) - askedAt;
      },
      ours: async () => {
        await rig.clearToasts(box);
        await box.call('runTask', { workspace, label: 'build', startedFrom: 'detach' });
        await rig.toastTime('build failed');
        await delay(PAINTED_BY_MS);
        const [{ id }] = await box.list({ limit: 1 });
        const clickedAt = wallClock();
        await box.call('goToCause', { id });
        await delay(PAINTED_BY_MS);
        const browser = await chromium.connectOverCDP(`http://127.0.0.1:${port}`);
        const [window] = browser.contexts()[0].pages();
        const { cause, preview = cause } = await window.evaluate<Record<string, number>>(PAINT_TIMES);
        wholeViews.push(cause - clickedAt);
        await window.close();
        await browser.close();
        return preview - clickedAt;
      },
    });
    const what = "A toast's click until the cause is painted, window closed";
    const baseline: Row['baseline'] = ["a bare window's first paint", bare];
    return [
      { what, unit: 'ms', ours, baseline, limit: { times: 1.25 } },
      { what: 'The same until the whole view is painted', unit: 'ms', ours: median(wholeViews), baseline },
    ];
  } finally {
    await box.quit();
    await Promise.all([end(app), end(bareApp)]);
  }
}
