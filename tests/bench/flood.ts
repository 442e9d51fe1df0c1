import path from 'node:path';
import { ROOT } from '../support/sandbox';
import { Served } from '../support/serve';
import { cli, NODE, processesOfApp, workspaceWith, type Rig } from './rig';
import { interleaved, median } from './sample';
import type { Row } from './table';
import { peakMemory } from './usage';

const [FEW, MANY] = [200_000, 2_000_000];
const ROUNDS = 7;
/** What AIDE's own daemon relays. */
const AIDE_LINES_PER_SECOND = 100_000;

const argsFor = (lines: number) => [path.join(ROOT, 'tests', 'bench', 'build-log.mjs'), String(lines)];
const taskFor = (lines: number) => ({
  label: 'build',
  type: 'process',
  command: NODE,
  args: argsFor(lines),
  problemMatcher: '$gcc',
});

/** Each probe runs the task in new processes, and returns how long it took and their peak memory. */
async function compare(rig: Rig, probe: (lines: number) => Promise<{ ms: number; peak: number }>) {
  const box = rig.box();
  const times: number[] = [];
  const { piped, few, many } = await interleaved(ROUNDS, {
    piped: () => rig.time(box, [NODE, ...argsFor(MANY)]),
    few: async () => (await probe(FEW)).peak,
    many: async () => {
      const { ms, peak } = await probe(MANY);
      times.push(ms);
      return peak;
    },
  });
  const memory: Row = {
    what: 'Peak memory for that',
    unit: 'MB',
    ours: many,
    baseline: ['200,000 lines', few],
    limit: { plus: 40 },
  };
  const baseline: Row['baseline'] = ['piped to a file', piped / 1000];
  return { time: { unit: 's' as const, ours: median(times) / 1000, baseline }, memory };
}

export async function flood(rig: Rig): Promise<Row[]> {
  const { time, memory } = await compare(rig, async (lines) => {
    const box = rig.box();
    const workspace = workspaceWith(box, [taskFor(lines)]);
    await box.start('--workspace', workspace);
    await rig.clearToasts(box);
    const { startedAt } = await rig.run(
      box,
      cli('task', 'run', 'build', '--workspace', workspace, '--detach'),
    );
    const ms = (await rig.toastTime('build passed')) - startedAt;
    const peak = peakMemory(await processesOfApp(box));
    if (!(await box.list())[0].problems?.length) throw new Error('the matcher found nothing');
    await box.dispose();
    return { ms, peak };
  });
  return [
    { what: 'A task of 2,000,000 lines with `$gcc`, start to toast', ...time, limit: { times: 2 } },
    memory,
  ];
}

export async function relay(rig: Rig): Promise<Row[]> {
  const { time, memory } = await compare(rig, async (lines) => {
    const box = rig.box();
    const served = await new Served(box, workspaceWith(box, [taskFor(lines)])).start();
    let received = 0;
    let onEnd = () => {};
    const ended = new Promise<void>((resolve) => (onEnd = resolve));
    const { socket } = await served.subscribe(['tasks', 'notifications'], ({ channel, data }) => {
      if (channel === 'notifications') onEnd();
      else if (data.event === 'output') received++;
    });
    socket.on('close', onEnd);
    const startedAt = performance.now();
    await served.run('build');
    await ended;
    const result = { ms: performance.now() - startedAt, peak: peakMemory([served.process.pid!]) };
    await box.dispose();
    if (received !== lines) throw new Error(`${received} of ${lines} lines arrived`);
    return result;
  });
  const limit = { most: MANY / AIDE_LINES_PER_SECOND };
  return [{ what: '`serve` relays 2,000,000 lines to a WebSocket client', ...time, limit }, memory];
}
