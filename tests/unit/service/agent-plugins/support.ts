// Each plugin is the built one, as `setup` installs it. It talks to the real service, over the real socket.
import { createServer, connect, type Socket } from 'node:net';
import path from 'node:path';
import { expect, onTestFinished, vi } from 'vitest';
import { takeOverSocket } from '../../../../electron/platform/files/claim';
import { socketPath } from '../../../../electron/platform/files/socket-path';
import { agentHandlers } from '../../../../electron/service/agent-handlers';
import { answerWith, askAsUser } from '../../../../electron/service/calls';
import { integrationNamed } from '../../../../electron/service/integrations/list';
import { Service } from '../../../../electron/service/service';
import { listenForCalls } from '../../../../electron/transport/socket/server';
import type { AgentEvent } from '../../../../shared/event';
import { DEFAULT_SETTINGS } from '../../../../shared/settings';
import { sandbox, told } from '../../../support/agents';
import { quietLog } from '../../../support/log';
import { ROOT } from '../../../support/sandbox';
import { until } from '../../../support/until';
import { openInbox } from '../../store/sqlite/open';

export const reply = (text: string) => ({ role: 'assistant', content: [{ type: 'text', text }] });

export function install(agent: string, box = sandbox()) {
  const dist = path.join(ROOT, 'dist');
  const env = {
    userHome: box.home,
    stateHome: box.state,
    dist,
    variables: box.env,
    platform: process.platform,
  };
  integrationNamed(agent).connect(env);
  // A plugin that is loaded into this process finds the state directory by the home folder.
  for (const name of ['HOME', 'USERPROFILE']) vi.stubEnv(name, box.home);
  onTestFinished(() => void vi.unstubAllEnvs());
  return { box, env };
}

/** The app's part, and what its user can do in the window. */
export async function runningApp(home: string) {
  const { inbox, list } = openInbox();
  const events: AgentEvent[] = [];
  const settings = () => DEFAULT_SETTINGS;
  const start = async () => {
    const service = new Service({ store: inbox, settings, log: quietLog, isPresent: () => true });
    // The ends of requests that the service itself records are not the plugin's.
    service.on('committed', (receipts) =>
      events.push(...receipts.map(({ event }) => event as AgentEvent).filter(({ outcome }) => !outcome)),
    );
    const submit = ({ events }) => ({ ids: service.submit(events) });
    const answer = answerWith({ ...agentHandlers(service), submit }, quietLog);
    const close = await listenBreakably(home, answer);
    return { ask: askAsUser(answer), stop: () => (service.stop(), close()) };
  };
  let running = await start();
  onTestFinished(() => running.stop());

  const held = () =>
    until('a held request', async () => {
      for (const { id: requestId } of inbox.openRequests()) {
        const details = await running.ask('getRequest', { requestId });
        if (details) return { requestId, details };
      }
    });
  return {
    events,
    list,
    held,
    sessions: () => running.ask('listSessions', {}),
    /** Answers the one held request, and returns what the user was shown. */
    async answer(answer) {
      const { requestId, details } = await held();
      expect(await running.ask('answerRequest', { requestId, answer })).toEqual({ sent: true });
      return details;
    },
    async reply(text: string) {
      const { thread } = await until('a session that takes replies', async () =>
        (await running.ask('listSessions', {})).find(({ takesReply }) => takesReply),
      );
      await running.ask('replyToSession', { thread, text });
    },
    expectTold: (expected: string[]) =>
      expect.poll(() => told(events.filter(({ signal }) => signal !== 'started'))).toEqual(expected),
    expectWaiting: (count: number) => expect.poll(() => list({ waiting: true })).toHaveLength(count),
    async restart() {
      running.stop();
      running = await start();
    },
  };
}

/** Closing it breaks the open connections too, as the end of the app's process would. */
async function listenBreakably(home: string, answer) {
  const closeInner = await listenForCalls(home, answer, 'inner');
  const inner = socketPath(home, 'inner');
  const sockets = new Set<Socket>();
  const server = createServer((socket) => {
    const onward = connect(inner);
    for (const [from, to] of [
      [socket, onward],
      [onward, socket],
    ]) {
      sockets.add(from);
      from.on('error', () => to.destroy()).pipe(to);
    }
  });
  const close = await takeOverSocket(server, home, 'app');
  return () => {
    close();
    closeInner();
    for (const socket of sockets) socket.destroy();
  };
}
