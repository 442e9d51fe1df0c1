import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { anAgentEvent } from '../../support/events';
import { Desk } from './desk';

const MINUTE = 60_000;

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

/** Only the finish says that the session has a schedule. A round that wakes by itself begins with `answered`. */
function turn(desk: Desk, start: 'back' | 'answered', ms: number, text: string, startFields = {}) {
  desk.service.submit([anAgentEvent(start, startFields)]);
  vi.advanceTimersByTime(ms);
  desk.service.submit([anAgentEvent('finished', { text, scripted: true })]);
}
const told = (desk: Desk) => desk.drawn.map(({ body }) => body);

test("in a session with a schedule, the user's own turns are told and its brief rounds are not", () => {
  const desk = new Desk();
  turn(desk, 'back', MINUTE, 'Scheduled');
  for (const round of [1, 2]) {
    vi.advanceTimersByTime(15 * MINUTE);
    turn(desk, 'answered', 3_000, `Round ${round}`);
  }
  turn(desk, 'answered', MINUTE, 'A long round');
  turn(desk, 'back', 5 * MINUTE, 'Refactored');
  expect(told(desk)).toEqual(['Scheduled', 'A long round', 'Refactored']);
});

test("a script's prompts are not the user's", () => {
  const desk = new Desk();
  for (const text of ['a', 'b']) turn(desk, 'back', MINUTE, text, { scripted: true });
  expect(told(desk)).toEqual(['a']);
});

test('scripted runs whose start was never reported share one toast', () => {
  const desk = new Desk();
  for (const session of ['a', 'b', 'c'])
    desk.service.submit([anAgentEvent('finished', { session, text: session, scripted: true })]);
  expect(told(desk)).toEqual(['a']);
});

test('a session is idle since its last finish, also when no prompt came between two', () => {
  const desk = new Desk();
  desk.service.submit([anAgentEvent('finished', { text: 'One' })]);
  vi.advanceTimersByTime(35 * MINUTE);
  desk.service.submit([anAgentEvent('finished', { text: 'Two' })]);
  expect(desk.inbox.liveSessions()).toMatchObject([{ state: 'idle', since: Date.now() }]);
});

test.each([
  ['back', ['sub']],
  ['answered', ['sub']],
  ['failed', ['sub']],
  ['finished', []],
  ['ended', []],
] as const)("after the main agent's %s, these still wait: %j", (signal, open) => {
  const desk = new Desk();
  desk.service.submit([
    anAgentEvent('approval', { key: 'main', prompt: 'make' }),
    anAgentEvent('approval', { key: 'sub', prompt: 'subagent:make' }),
    anAgentEvent(signal),
  ]);
  expect(desk.inbox.openRequests().map(({ id }) => id)).toEqual(open);
});

test("a subagent's request that a prompt has overtaken still waits", () => {
  const desk = new Desk();
  const asked = anAgentEvent('approval', { prompt: 'subagent:make', at: Date.now() - 50 });
  desk.service.submit([anAgentEvent('back'), asked]);
  expect(desk.inbox.openRequests()).toHaveLength(1);
});

const guess = (pid: number) => ({ process: { pid, guessed: true } });

test('a guessed agent that was seen alive, and died while the app was down, no longer waits', () => {
  const desk = new Desk();
  desk.service.submit([anAgentEvent('approval', guess(7))]);
  vi.advanceTimersByTime(500);
  desk.quit();
  desk.dead.add(7);
  desk.start();
  expect([desk.inbox.liveSessions(), desk.inbox.openRequests()]).toEqual([[], []]);
});

test.each([
  ['the same guess in two hooks is the agent', 7, 5_000, 0],
  ['two guesses are wrappers', 8, 5_000, 1],
  ['one hook proves nothing', 7, 0, 1],
])('with the app down throughout, %s', (_, second, apartMs, waiting) => {
  const desk = new Desk();
  desk.quit();
  desk.dead.add(7).add(8);
  desk.start([
    anAgentEvent('back', { ...guess(7), at: Date.now() - apartMs }),
    anAgentEvent('approval', guess(second)),
  ]);
  expect(desk.inbox.openRequests()).toHaveLength(waiting);
});
