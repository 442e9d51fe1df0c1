import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { RequestDetails, SETTLE_MS } from '../../../shared/request';
import { anAgentEvent } from '../../support/events';
import { Desk } from './desk';

const CHOICES = [
  { id: 'yes', label: 'Allow', effect: 'allow' },
  { id: 'no', label: 'Deny', effect: 'deny' },
];
const ALLOW = { choice: 'yes' };
const command = (text, more = {}) => ({
  kind: 'approval',
  tool: 'Bash',
  parts: [{ type: 'command', text }],
  choices: CHOICES,
  ...more,
});
const question = (labels, more = {}) => ({
  kind: 'question',
  questions: [{ id: 'q', question: 'Which port?', options: labels.map((label) => ({ label })), ...more }],
});

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

function hold(desk: Desk, requestId: string, details: object = command('ls'), options = {}) {
  const connection = new AbortController();
  const fields = {
    key: requestId,
    requestId,
    prompt: requestId,
    text: 'excerpt',
    workspace: '/shop',
    process: { pid: 1 },
  };
  const event = anAgentEvent(details.kind === 'question' ? 'question' : 'approval', fields);
  const answer = desk.service.requests.hold(event, RequestDetails.parse(details), {
    signal: connection.signal,
    ...options,
  });
  return { answer, connection, notification: () => desk.inbox.byKey(requestId)! };
}

async function toastOf(desk: Desk) {
  await vi.advanceTimersByTimeAsync(2_000);
  const { toast, buttons, reply } = desk.up.get('waiting')!;
  const actionOf = (label) => buttons.find((button) => button.label === label)!.action;
  return { body: toast.body, labels: buttons.map(({ label }) => label), reply, actionOf };
}

test.each([
  [command('npm test'), 'Bash: npm test', ['Allow', 'Deny']],
  [command('ls', { folder: '/shop/web' }), 'Bash: ls\nin ./web', ['Allow', 'Deny']],
  [command('ls', { folder: '/shopping' }), 'Bash: ls\nin /shopping', ['Allow', 'Deny']],
  [command('echo \u202Egnp.exe\u200B\r'), 'Bash: echo \\u{202e}gnp.exe\\u{200b}\\u{d}', ['Allow', 'Deny']],
  [command(`ls${' '.repeat(200)}; rm -rf ~`), 'excerpt', ['Review']],
  [command('echo hi\nrm -rf ~'), 'excerpt', ['Review']],
  [command('ls\n\n\nrm -rf ~'), 'excerpt', ['Review']],
  [command('', { parts: [{ type: 'edit', file: 'a', before: 'x', after: 'y' }] }), 'excerpt', ['Review']],
  [question(['80', '443', '8080']), 'Which port?', ['80', '443', '8080']],
  [question(['1', '2', '3', '4']), 'excerpt', ['Review']],
  [question(['1', '2'], { multiSelect: true }), 'excerpt', ['Review']],
])('a toast offers answers only to what it shows whole (%#)', async (details, body, labels) => {
  const desk = new Desk();
  hold(desk, 'r', details);
  expect(await toastOf(desk)).toMatchObject({ body, labels });
});

test('a request that is only announced has its invisible characters spelled out too, and is still one request', async () => {
  const desk = new Desk();
  for (const key of ['first', 'again'])
    desk.service.submit([anAgentEvent('approval', { key, text: 'Bash: cat \u202Egnp.exe' })]);
  expect((await toastOf(desk)).body).toBe('Bash: cat \\u{202e}gnp.exe');
});

test('the first of two answers wins, and the details go with it', async () => {
  const desk = new Desk();
  const { requests } = desk.service;
  const held = hold(desk, 'r');
  expect([requests.answer('r', ALLOW, 'phone'), requests.answer('r', { choice: 'no' }, 'window')]).toEqual([
    true,
    false,
  ]);
  expect([await held.answer, requests.detailsOf('r')]).toEqual([ALLOW, undefined]);
  expect(held.notification()).toMatchObject({
    waiting: false,
    outcome: { answeredBy: 'phone', choice: 'Allow' },
  });
});

test.each([[{ choice: 'other' }], [{ answers: [['yes']] }]])(
  '%j is refused, and the request stays open',
  (answer) => {
    const desk = new Desk();
    hold(desk, 'r');
    expect(() => desk.service.requests.answer('r', answer, 'window')).toThrow(/the request has/);
    expect(desk.service.requests.answer('r', ALLOW, 'window')).toBe(true);
  },
);

test.each([
  ['its connection closed', (desk, held) => held.connection.abort()],
  ['a Yes in the terminal that no poll has seen', (desk) => desk.answeredInTerminal.add('r')],
  ["its agent's death", (desk) => desk.dead.add(1)],
])('a press after %s decides nothing, and says so', async (_, end) => {
  const desk = new Desk();
  const held = hold(desk, 'r');
  const { actionOf } = await toastOf(desk);
  end(desk, held);
  desk.press(actionOf('Allow'));
  expect([await held.answer, [...desk.up.values()].map(({ toast }) => toast.title)]).toEqual([
    null,
    ['Your answer came too late'],
  ]);
});

test('a press after its link has dropped says that the agent still waits', async () => {
  const desk = new Desk();
  const held = hold(desk, 'r', command('ls'), { outlivesHolder: true });
  const { actionOf } = await toastOf(desk);
  held.connection.abort();
  await vi.advanceTimersByTimeAsync(SETTLE_MS);
  desk.press(actionOf('Allow'));
  expect([await held.answer, desk.up.get('receipt')?.toast]).toMatchObject([
    null,
    { title: 'Your answer was not sent', body: expect.stringContaining('It still waits') },
  ]);
});

test('a button answers only the request that it was drawn for, and a toast that has just changed ignores a press', async () => {
  const desk = new Desk();
  const first = hold(desk, 'first');
  const oldAllow = (await toastOf(desk)).actionOf('Allow');
  const second = hold(desk, 'second', command('rm -rf build'));
  expect((await toastOf(desk)).labels).toEqual([]);
  first.connection.abort();

  const newAllow = desk.up.get('waiting')!.buttons[0].action;
  desk.press(newAllow);
  expect([second.notification().waiting, desk.up.has('waiting')]).toEqual([true, true]);
  await vi.advanceTimersByTimeAsync(SETTLE_MS);
  desk.press(oldAllow);
  expect(second.notification().waiting).toBe(true);
  desk.press(newAllow);
  expect(await second.answer).toEqual(ALLOW);
});

test("a toast's field answers a question in the user's words", async () => {
  const desk = new Desk();
  const held = hold(desk, 'r', question(['80'], { freeText: true }));
  desk.press((await toastOf(desk)).reply!.action, 'any free one');
  expect(await held.answer).toEqual({ answers: [['any free one']] });
});

test('a reply typed into a toast is not sent once answering is off', async () => {
  const desk = new Desk();
  desk.service.submit([anAgentEvent('back')]);
  const [{ thread }] = desk.inbox.liveSessions();
  const reply = desk.service.replies.await(thread, new AbortController().signal);
  const [finishId] = desk.service.submit([anAgentEvent('finished')]);
  const { action } = desk.up.get(finishId!)!.reply!;
  desk.settings['agents.answer'] = false;
  desk.press(action, 'too late');
  expect(desk.up.get('receipt')!.toast.body).toContain('turned off');
  desk.settings['agents.answer'] = true;
  desk.press(action, 'go on');
  expect(await reply).toBe('go on');
});

test('of 100 held requests, each gets its own answer', async () => {
  const desk = new Desk();
  const ids = Array.from({ length: 100 }, (_, index) => `r${index}`);
  const held = ids.map((id) => hold(desk, id, question([], { freeText: true })));
  expect(desk.inbox.counts().waiting).toBe(100);
  for (const id of ids.toReversed()) desk.service.requests.answer(id, { answers: [[id]] }, 'window');
  expect(await Promise.all(held.map(({ answer }) => answer))).toEqual(ids.map((id) => ({ answers: [[id]] })));
  expect(desk.inbox.counts().waiting).toBe(0);
});

test('a request outlasts a restart, unanswerable until it is held again, and never expires while held', async () => {
  const desk = new Desk();
  const before = hold(desk, 'r');
  await toastOf(desk);
  desk.quit();
  before.connection.abort();
  desk.start();
  expect([await before.answer, (await toastOf(desk)).labels]).toEqual([null, []]);

  desk.settings['notifications.waitingExpiryMs'] = 5_000;
  const after = hold(desk, 'r');
  await vi.advanceTimersByTimeAsync(10_000);
  desk.press((await toastOf(desk)).actionOf('Deny'));
  expect(await after.answer).toEqual({ choice: 'no' });
});

test.each([
  ['the user comes back', (desk) => (desk.leftAt = undefined)],
  [
    'answering is turned off',
    (desk) => ((desk.settings['agents.answer'] = false), desk.service.applySettings()),
  ],
])('when %s, the holder is let go with no decision, and the request still waits', async (_, change) => {
  const desk = new Desk();
  desk.leftAt = 0;
  const held = hold(desk, 'r', command('ls'), { onlyWhileAway: true });
  expect((await toastOf(desk)).labels).toEqual(['Allow', 'Deny']);
  change(desk);
  expect([(await toastOf(desk)).labels, await held.answer, held.notification().waiting]).toEqual([
    [],
    null,
    true,
  ]);
});

test('what no one holds expires and stays unread, and then nothing polls', async () => {
  const desk = new Desk();
  desk.settings['notifications.waitingExpiryMs'] = 5_000;
  desk.service.submit([anAgentEvent('question', { process: { pid: 1 } })]);
  await vi.advanceTimersByTimeAsync(4_999);
  expect(desk.inbox.counts().waiting).toBe(1);
  await vi.advanceTimersByTimeAsync(1);
  expect([desk.inbox.counts(), vi.getTimerCount()]).toEqual([{ unread: 1, waiting: 0, failed: 0 }, 0]);
});
