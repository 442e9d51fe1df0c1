import { once } from 'node:events';
import { createServer } from 'node:http';
import { callApp } from '../../../electron/transport/socket/client';
import { anAgentEvent } from '../../support/events';
import type { Sandbox } from '../../support/sandbox';
import { expect, test } from '../fixtures';
import { expectAccessible } from '../support/axe';
import { partsOf, scriptTasks } from './parts';

const CHOICES = [
  { id: 'allow', label: 'Allow', effect: 'allow' },
  {
    id: 'always',
    label: 'Always allow',
    effect: 'always',
    grants: 'Runs npm test in this project without asking.',
  },
  { id: 'deny', label: 'Deny', effect: 'deny', takesReason: true },
];
const QUESTIONS = [
  {
    id: 'a',
    question: 'Which port?',
    options: [{ label: '80' }, { label: '8080', description: 'Needs no root' }],
    freeText: true,
  },
  { id: 'b', question: 'Which checks?', options: [{ label: 'lint' }, { label: 'types' }], multiSelect: true },
];

/** Holds a request as an agent's hook does, and resolves with the answer. */
async function hold(box: Sandbox, requestId: string, details) {
  const signal = details.kind === 'question' ? 'question' : 'approval';
  const event = anAgentEvent(signal, { requestId, session: requestId, text: requestId, branch: 'main' });
  const before = (await box.status()).waiting;
  const held = callApp('holdRequest', { event, details }, { home: box.state, scope: 'agent', timeoutMs: 0 });
  await expect.poll(async () => (await box.status()).waiting).toBe(before + 1);
  return { answer: held.then(({ answer }) => answer) };
}

test('keys answer one card after another, each of which shows its whole request', async ({ box, launch }) => {
  const app = await launch();
  const plan = await hold(box, 'plan', {
    kind: 'plan',
    parts: [{ type: 'markdown', text: '# Plan\n\n1. **Split** it' }],
    choices: CHOICES,
  });
  const questions = await hold(box, 'questions', { kind: 'question', questions: QUESTIONS });
  const parts = [{ type: 'edit', file: 'src/a.ts', before: 'one\ntwo\n', after: 'one\n2\n' }];
  const edit = await hold(box, 'edit', { kind: 'approval', tool: 'Edit', parts, choices: CHOICES });
  const command = await hold(box, 'command', {
    kind: 'approval',
    tool: 'Bash',
    parts: [{ type: 'command', text: 'npm test \u202E' }],
    choices: CHOICES,
  });

  const page = await app.open((await box.list())[0].id);
  const { press, detail } = partsOf(page);
  const card = page.getByRole('group', { name: 'Request', exact: true });
  const shows = async (text: string | RegExp) => {
    await expect(card).toContainText(text);
    await expect(card.locator('button, input').first()).toBeEnabled();
    await expectAccessible(page);
  };

  await shows(/npm test \\u\{202e\}.*without asking/s);
  await press('Shift+Y');
  expect(await command.answer).toEqual({ choice: 'always' });

  await shows(/src\/a\.ts.*one- two\+ 2/s);
  await card.getByRole('textbox').fill('keep the word');
  await press('Enter');
  expect(await edit.answer).toEqual({ choice: 'deny', reason: 'keep the word' });

  await shows('Which port?');
  await press('2', '1', '2', 'ControlOrMeta+Enter');
  expect(await questions.answer).toEqual({ answers: [['8080'], ['lint', 'types']] });

  await shows('Split it');
  await press('y');
  expect(await plan.answer).toEqual({ choice: 'allow' });
  await expect(detail).toContainText('You answered here: Allow');
  await expect(detail.getByRole('heading', { level: 2 })).toHaveText('Claude Code asked for approval');

  await box.call('submit', {
    events: [anAgentEvent('approval', { agent: 'Gemini CLI', text: 'Shell: ls' })],
  });
  await page
    .getByRole('button', { name: 'Sessions' })
    .or(page.getByRole('tab', { name: 'Sessions' }))
    .click();
  await expect(page.getByRole('listitem').first()).toContainText(/Gemini CLI.*Waiting for.*Shell: ls/);
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Answer' }).click();
  await expect(detail).toContainText('cannot be answered from here. Answer it in Gemini CLI.');
});

test('a finished turn takes a reply, and a failure goes to an agent in its project', async ({
  box,
  launch,
}) => {
  const workspace = scriptTasks(box, {
    build: `console.log('src/a.c:3:5: error: no such thing'); process.exit(2)`,
  });
  const app = await launch();
  const finished = anAgentEvent('finished', { workspace, message: 'Shall I go on?' });
  const { ids } = await box.call('submit', { events: [finished] });
  const nextMessage = () =>
    callApp(
      'awaitReply',
      { agent: finished.agent, session: finished.session },
      { home: box.state, scope: 'agent', timeoutMs: 0 },
    );

  const reply = nextMessage();
  const page = await app.open(ids[0]!);
  const { press, button } = partsOf(page);
  await page.getByRole('textbox', { name: 'Reply' }).fill('Yes, go on');
  await press('Enter');
  expect(await reply).toEqual({ text: 'Yes, go on' });

  await box.cli(['task', 'run', 'build', '--workspace', workspace]);
  await app.open((await box.notification('build failed')).id);
  await expect(button('Copy for agent')).toBeVisible();
  const report = nextMessage();
  await button('Send to agent…').click();
  await button('Send to Claude Code').click();
  expect((await report).text).toMatch(
    /^"build" failed.*build\.cjs.*Exit code: 2\nCause: .*no such thing.*```\nsrc\/a\.c:3:5: error/s,
  );
});

test('pairing a phone makes two topics that cannot be guessed, and shows the first as a code', async ({
  box,
  launch,
}) => {
  const page = await (await launch()).open();
  const { button, press } = partsOf(page);
  await press('ControlOrMeta+5');
  await page.getByRole('navigation').getByText('Phone').click();
  await button('Pair a phone…').click();
  // A server of our own that refuses, so that the app reaches no other.
  const server = createServer((_, response) => response.writeHead(404).end())
    .listen(0, '127.0.0.1')
    .unref();
  await once(server, 'listening');
  await page.getByLabel('ntfy server').fill(`http://127.0.0.1:${server.address().port}/`);
  await page.getByLabel('Answer agents from the phone').check();
  await expect(page.getByRole('dialog')).toContainText('Whoever can read the topic can press Allow');
  await button('Make the topics').click();
  await expect(page.getByRole('img', { name: 'QR code of the topic' })).toBeVisible();
  await expectAccessible(page);

  const settings = await box.call('getSettings', {});
  const topics = [settings['ntfy.publish'], settings['ntfy.answers']].map((url) => new URL(url!).pathname);
  expect(new Set(topics.filter((topic) => /^\/aide-[\da-f]{32}$/.test(topic))).size).toBe(2);
  server.close();
});
