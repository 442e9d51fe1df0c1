import { EventEmitter } from 'node:events';
import { mkdtempSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { NtfyLinks } from '../../../electron/service/ntfy/links';
import { RequestDetails } from '../../../shared/request';
import { aMessage, anAgentEvent } from '../../support/events';
import { quietLog } from '../../support/log';
import { hasNtfy, NtfyServer } from '../../support/ntfy';
import { Desk } from './desk';

describe.runIf(hasNtfy)('with a real ntfy', { tags: ['installed'] }, () => {
  const server = new NtfyServer({ 'auth-default-access': 'read-write' });
  beforeAll(() => server.start());
  afterAll(() => server.dispose());

  async function paired(topic: string) {
    const desk = new Desk();
    Object.assign(desk.settings, {
      'ntfy.publish': server.topic(topic),
      'ntfy.answers': server.topic(`${topic}-answers`),
      'ntfy.when': 'always',
    });
    const events = new EventEmitter();
    const links = new NtfyLinks({
      ...{ events, inbox: desk.inbox, service: desk.service, log: quietLog, push() {} },
      paths: { home: mkdtempSync(path.join(homedir(), 'phone-')) },
      settings: { current: desk.settings },
      situation: () => desk.situation(),
      desktop: { secrets: new Map(), on() {} },
    });
    onTestFinished(() => links.stop());
    links.connect();
    await expect.poll(() => links.status().answers.state).toBe('working');
    const changed = () => events.emit('push', { kind: 'changed', topic: 'inbox' });
    desk.service.on('committed', changed);

    const phone = async (count: number) => {
      await expect.poll(async () => (await server.messages(topic)).length).toBe(count);
      return (await server.messages(topic)).at(-1)!;
    };
    const ask = (requestId: string, text: string, { offers = true, ...options } = {}) => {
      const connection = new AbortController();
      const details = RequestDetails.parse({
        kind: 'approval',
        tool: 'Bash',
        parts: [{ type: 'command', text }],
        choices: ['allow', 'deny'].map((effect) => ({ id: effect, label: effect, effect })),
      });
      const event = anAgentEvent('question', { key: requestId, requestId, text: 'Bash: …' });
      const answer = desk.service.requests.hold(event, details, { signal: connection.signal, ...options });
      if (offers) links.offer([desk.inbox.byKey(requestId)!]);
      return { answer, connection };
    };
    return { desk, links, phone, ask, changed };
  }
  const press = ({ url, method, body }) => fetch(url, { method, body });

  test('a button answers once and gets a receipt, and neither its replay nor its neighbour answers again', async () => {
    const { desk, phone, ask } = await paired('once');
    const first = ask('first', 'npm test');
    const shown = await phone(1);
    expect(shown).toMatchObject({
      message: 'Bash: npm test',
      actions: [{ label: 'Allow' }, { label: 'Deny' }],
    });
    await press(shown.actions[0]);
    expect(await first.answer).toEqual({ choice: 'allow' });
    expect(await phone(2)).toMatchObject({
      message: 'Sent to Claude Code: allow',
      sequence_id: shown.sequence_id,
    });

    const second = ask('second', 'npm test');
    const again = await phone(3);
    for (const button of [...shown.actions, { ...shown.actions[0], body: 'a guess' }, again.actions[1]])
      await press(button);
    expect([await second.answer, desk.inbox.byKey('first')?.outcome?.choice]).toEqual([
      { choice: 'deny' },
      'allow',
    ]);
  });

  test('what is settled elsewhere is withdrawn, and a press on it is told that it came too late', async () => {
    const { phone, ask } = await paired('late');
    const held = ask('r', 'ls');
    const shown = await phone(1);
    held.connection.abort();
    expect(await phone(2)).toMatchObject({ event: 'message_delete', sequence_id: shown.sequence_id });
    await press(shown.actions[0]);
    expect((await phone(3)).message).toBe('The agent no longer asks that, so nothing was sent.');
  });

  test('a request loses its buttons while its link is down, and gets new ones after', async () => {
    const { phone, ask } = await paired('relinked');
    const { connection } = ask('r', 'ls', { outlivesHolder: true });
    const shown = await phone(1);
    connection.abort();
    expect(await phone(2)).not.toHaveProperty('actions');
    await press(shown.actions[0]);
    expect((await phone(3)).message).toContain('out of reach, so nothing was sent. It still waits');

    const { answer } = ask('r', 'ls', { offers: false });
    await press((await phone(4)).actions[0]);
    expect(await answer).toEqual({ choice: 'allow' });
  });

  test.each([
    ['agents.answer', false],
    ['ntfy.answers', null],
  ] as const)(
    'buttons leave the phone without a sound once %s is %s, even in a pause',
    async (key, value) => {
      const { desk, links, phone, ask } = await paired(`off-${value}`);
      ask('r', 'ls');
      const { sequence_id } = await phone(1);
      Object.assign(desk.settings, { [key]: value, 'notifications.pausedUntil': Date.now() + 60_000 });
      desk.service.applySettings();
      links.applySettings([key]);
      const corrected = await phone(2);
      expect([corrected, corrected.actions]).toMatchObject([{ sequence_id, priority: 2 }, undefined]);
      expect(desk.inbox.counts().waiting).toBe(1);
    },
  );

  test('an expired button answers nothing, and gives way to one that does', async () => {
    const { desk, phone, ask } = await paired('expired');
    desk.settings['notifications.waitingExpiryMs'] = 0;
    const { answer } = ask('r', 'ls');
    const [allow] = (await phone(1)).actions;
    desk.settings['notifications.waitingExpiryMs'] = 60_000;
    await press(allow);
    await press((await phone(3)).actions[1]);
    expect(await answer).toEqual({ choice: 'deny' });
    expect((await server.messages('expired'))[1].message).toContain('expired');
  });

  test('a request that the phone cannot show whole has no buttons', async () => {
    const { phone, ask } = await paired('long');
    ask('long', 'x'.repeat(400));
    expect(await phone(1)).not.toHaveProperty('actions');
  });

  test('a pause holds a message back, and reading it here takes it off the phone', async () => {
    const { desk, links, phone, changed } = await paired('read');
    desk.settings['notifications.pausedUntil'] = Date.now() + 300;
    const [id] = desk.service.submit([aMessage('Deployed')]);
    links.offer([desk.inbox.get(id!)!]);
    expect(await phone(1)).toMatchObject({ title: 'Deployed' });
    expect(Date.now()).toBeGreaterThanOrEqual(desk.settings['notifications.pausedUntil']);
    await desk.triage.markRead({ filter: {} }, true);
    changed();
    expect(await phone(2)).toMatchObject({ event: 'message_delete' });
  });
});
