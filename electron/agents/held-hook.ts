// The two forms of the hook that stay until the user has something to say. Loads no zod.
import type { AgentEvent } from '../../shared/event';
import { leaveInSpool } from '../transport/deliver';
import { callApp } from '../transport/socket/client';
import { awaitReplies } from './hold';
import { isRunning } from './process';
import type { Hold, Report } from './report';

const AGENT_CHECK_MS = 2_000;

/** With the app down or gone it ends at once, and the request is left to the agent's own prompt. */
export async function printAnswer(
  asked: AgentEvent,
  { details, onlyWhileAway, output }: Hold,
): Promise<void> {
  // The agent says so when the user cancels its prompt. The closed connection withdraws the request.
  for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.on(signal, () => process.exit(0));
  const event = { ...asked, requestId: asked.key };
  const { answer } = await callApp(
    'holdRequest',
    { event, details, onlyWhileAway },
    { scope: 'agent', timeoutMs: 0 },
  ).catch(() => {
    leaveInSpool([event]);
    return { answer: null };
  });
  const printed = answer && output(answer);
  if (printed) await printLine(printed);
}

/** Prints each message that the user writes to the session, for as long as the session and its agent last. */
export async function printReplies({ agent, session, process: owner }: Report): Promise<void> {
  if (session === undefined) return;
  // An agent that is killed leaves its children running, and a reply to one of those would be lost.
  // Windows does not say which process the agent is, but ends the cmd.exe above us together with it.
  const watched = owner ?? { pid: process.ppid };
  setInterval(() => isRunning(watched) === false && process.exit(0), AGENT_CHECK_MS);
  const { signal } = new AbortController();
  await awaitReplies({ agent: agent.title, session }, (reply) => void printLine(reply), { signal });
}

function printLine(value: unknown): Promise<unknown> {
  return new Promise((written) => process.stdout.write(`${JSON.stringify(value)}\n`, written));
}
