// An agent reads a hook's output and exit code as orders. So this always exits 0, and prints nothing
// but the user's own answer, when it was asked to wait for one.
import { reportOf } from '../agents/agents';
import { readPayload } from '../agents/read-payload';
import { eventsOf } from '../agents/report';
import { updateWaitMarks } from '../agents/wait-marks';
import { noteReport } from '../setup/last-report';
import { leaveInSpool } from '../transport/deliver';

/** The user approves by the whole of a request, and an answer may have to repeat it. A hook that waits is in no hurry. */
const HELD_READING = { maxStringBytes: 2 * 1024 * 1024, untilMs: 3_000 };

export async function runAgentHook(args: string[]): Promise<void> {
  const leave = (): never => process.exit(0);
  process.removeAllListeners('warning').on('uncaughtException', leave);
  try {
    await handle(args);
  } finally {
    leave();
  }
}

async function handle(args: string[]): Promise<void> {
  // Hooks that run in the background end in any order, but they start in the order of their events.
  const startedAt = Math.round(Date.now() - process.uptime() * 1000);
  const waits = args.includes('--wait');
  const [name = '', ...rest] = args.filter((argument) => !argument.startsWith('--'));
  const reader = await readPayload(rest.at(-1), waits ? HELD_READING : undefined);
  const payload = reader.payload();
  const report = payload && reportOf(name, payload);
  if (!report) return;
  if (args.includes('--replies')) return (await import('../agents/held-hook')).printReplies(report);

  const events = eventsOf(report, startedAt);
  const hold = waits && reader.isIntact ? await report.hold?.() : undefined;
  const asked = hold && events.at(-1);
  noteReport(report.agent.name);
  updateWaitMarks(report.agent.name, events);
  const told = events.filter((event) => event !== asked);
  // Not by the socket, so that the agent never waits for the app, however busy that is.
  if (told.length > 0) leaveInSpool(told);
  if (asked) await (await import('../agents/held-hook')).printAnswer(asked, hold);
}
