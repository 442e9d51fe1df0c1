import { setTimeout as delay } from 'node:timers/promises';
import type { Sandbox } from '../support/sandbox';
import { until } from '../support/until';
import { cli, processesOfApp, workspaceWith, type Rig } from './rig';
import { interleaved } from './sample';
import type { Row } from './table';
import { cpuMs, pss } from './usage';

const STEPS = 150;
const [WORKSPACES, TASKS, SENDS] = [50, 40, 30];
/** Longer than the tray takes to redraw, so that each `send` pays for its own. */
const REDRAW_MS = 300;
const SETTLE_MS = 2_500;

const sleepers = (count: number) =>
  Array.from({ length: count }, (_, index) => ({ label: `step ${index}`, command: 'sleep', args: ['300'] }));

export async function taskStop(rig: Rig): Promise<Row[]> {
  const box = rig.box();
  const steps = sleepers(STEPS);
  const labels = steps.map(({ label }) => label);
  const gathering = [
    { label: 'one', dependsOn: labels[0] },
    { label: 'many', dependsOn: labels },
  ];
  const folder = workspaceWith(box, [...steps, ...gathering]);
  await box.start();
  const stop = async (label: string, count: number) => {
    await box.ok(['task', 'run', label, '--workspace', folder, '--detach']);
    const started = async () => (await box.call('activeJobs', {})).filter(({ pid }) => pid).length === count;
    await until('the steps to start', started, 60_000);
    await delay(REDRAW_MS);
    return rig.time(box, cli('task', 'stop', label, '--workspace', folder));
  };
  const { one, many } = await interleaved(3, { one: () => stop('one', 1), many: () => stop('many', STEPS) });
  const what = `\`task stop\` of ${STEPS} parallel steps`;
  return [{ what, unit: 'ms', ours: many, baseline: ['of one step', one], limit: { times: 5 } }];
}

export async function manyWorkspaces(rig: Rig): Promise<Row[]> {
  // One at a time, since PSS divides what two Electrons share between them.
  const measure = async (count: number) => {
    const box = rig.box();
    const folders = Array.from({ length: count }, (_, index) =>
      box.workspace(`project ${index}`, { '.vscode/tasks.json': { tasks: sleepers(TASKS) } }),
    );
    await box.start(...folders.flatMap((folder) => ['--workspace', folder]));
    return costOfSends(box).finally(() => box.dispose());
  };
  const [none, many] = [await measure(0), await measure(WORKSPACES)];
  const among = `with ${WORKSPACES} projects of ${TASKS} tasks`;
  return [
    {
      what: `The app's CPU for a \`send\`, ${among}`,
      unit: 'ms',
      ours: many.cpu,
      baseline: ['with none', none.cpu],
      limit: { times: 1.5 },
    },
    {
      what: `Memory (PSS) ${among}`,
      unit: 'MB',
      ours: many.memory,
      baseline: ['with none', none.memory],
      limit: { plus: 20 },
    },
  ];
}

export async function costOfSends(box: Sandbox) {
  await box.ok(['send', 'The first one loads code']);
  await delay(SETTLE_MS);
  const pids = await processesOfApp(box);
  const before = cpuMs(pids);
  for (let round = 0; round < SENDS; round++) {
    await box.ok(['send', `Deploy ${round} is done`]);
    await delay(REDRAW_MS);
  }
  return { cpu: (cpuMs(pids) - before) / SENDS, memory: pss(pids) };
}
