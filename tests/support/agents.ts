import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { ensurePrivateDirectory } from '../../electron/platform/files/private';
import { startAgentClients } from '../../electron/service/agent-clients';
import { agentHandlers } from '../../electron/service/agent-handlers';
import { answerWith, askAsUser } from '../../electron/service/calls';
import { Service } from '../../electron/service/service';
import { History } from '../../electron/store/journal/history';
import { Journal } from '../../electron/store/journal/journal';
import { listenForCalls } from '../../electron/transport/socket/server';
import { watchSpool } from '../../electron/transport/spool/watch';
import { decodeRecord } from '../../electron/transport/spool/format';
import { AgentEvent, type Event } from '../../shared/event';
import { DEFAULT_SETTINGS } from '../../shared/settings';
import { quietLog } from './log';
import { Sandbox } from './sandbox';
import { until } from './until';

export function sandbox(env: Record<string, string> = {}) {
  const box = new Sandbox(env);
  onTestFinished(() => box.dispose());
  return box;
}

/** What waits for an app that is down, oldest first. */
export function spooled(box: Sandbox) {
  const spool = path.join(box.state, 'spool');
  const names = existsSync(spool) ? readdirSync(spool).sort() : [];
  const events = names
    .filter((name) => !name.startsWith('.'))
    .flatMap((name) => decodeRecord(readFileSync(path.join(spool, name), 'utf8'))!.fields)
    .map((field) => AgentEvent.parse(JSON.parse(field)));
  return events.filter(({ key }, index) => events.findIndex((other) => other.key === key) === index);
}

export function told(events: AgentEvent[]) {
  return events.map(({ signal, text }) => (text ? `${signal}: ${text}` : signal));
}

/** The service on the sandbox's control socket and spool, as the app runs it, but with no Electron. */
export async function hostService(box: Sandbox, { isPresent = true } = {}) {
  const journal = path.join(ensurePrivateDirectory(box.state), 'journal.jsonl');
  const store = new History(new Journal(journal, { entries: 1e4, bytes: 1e8 }, quietLog));
  const settings = () => DEFAULT_SETTINGS;
  const service = new Service({ store, settings, log: quietLog, isPresent: () => isPresent });
  const events: Event[] = [];
  service.on('committed', (receipts) => events.push(...receipts.map(({ event }) => event)));
  const handlers = agentHandlers(service);
  const directory = path.join(box.state, 'spool');
  const stops = [
    await listenForCalls(box.state, answerWith(handlers, quietLog)),
    watchSpool({ directory, log: quietLog, readers: {}, commit: (batch) => service.submit(batch) }),
    startAgentClients(service, box.state, quietLog),
  ];
  const stop = () => {
    service.stop();
    for (const each of stops.splice(0)) each();
    store.journal.close();
  };
  onTestFinished(stop);
  const heldIds = () =>
    store
      .openRequests()
      .map(({ id }) => id)
      .filter((id) => service.requests.detailsOf(id));
  /** Waits until so many requests can be answered. */
  const held = (count = 1) => until(`${count} held requests`, () => heldIds().length === count && heldIds());
  return { service, store, events, held, stop, asUser: askAsUser(answerWith(handlers, quietLog)) };
}
