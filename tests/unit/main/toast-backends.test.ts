import { EventEmitter } from 'node:events';
import fc from 'fast-check';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import type { NativeToast } from '../../../electron/main/toasts/backend';
import { DbusBackend } from '../../../electron/main/toasts/dbus';
import { DebouncedBackend, MAX_DELAY_MS, QUIET_MS } from '../../../electron/main/toasts/debounced';
import { REFUSAL_MS } from '../../../electron/main/toasts/electron';
import { ToastSink } from '../../../electron/main/toasts/sink';
import { readActivation, toastXml } from '../../../electron/main/toasts/windows-xml';
import { onPlatform } from './other-platform';

// The fake clock replaces only the global timers.
vi.mock('node:timers/promises', () => ({
  setTimeout: (ms) => new Promise((resolve) => setTimeout(resolve, ms)),
}));
beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());
const pass = (ms = 0) => vi.advanceTimersByTimeAsync(ms);

const aToast = (fields: Partial<NativeToast> = {}): NativeToast => ({
  ...{ key: 'k', title: 'title', body: '', urgent: false, silent: false, correction: false, buttons: [] },
  ...fields,
});
const asking = (request: string) =>
  aToast({
    buttons: [{ action: `allow ${request}`, label: 'Allow' }],
    reply: { action: `reply ${request}`, placeholder: 'Answer' },
  });
const argumentsIn = (xml: unknown) =>
  [...String(xml).matchAll(/ arguments="(.*?)"/g)].map(([, text]) => text.replaceAll('&amp;', '&'));

describe('Windows', () => {
  test('the XML keeps text as text, and overrides no logo', () => {
    const toast = { ...asking('1'), title: '<b> & "x"', body: '</text><image/>', silent: true };
    expect(toastXml(toast, 's')).toBe(
      '<toast launch="type=click&amp;tag=k&amp;do=open&amp;scope=s" activationType="foreground">' +
        '<visual><binding template="ToastGeneric">' +
        '<text>&lt;b&gt; &amp; &quot;x&quot;</text><text>&lt;/text&gt;&lt;image/&gt;</text></binding></visual>' +
        '<actions><input id="reply" type="text" placeHolderContent="Answer"/>' +
        '<action content="Send" activationType="foreground" ' +
        'arguments="type=reply&amp;tag=k&amp;do=reply+1&amp;scope=s" hint-inputId="reply"/>' +
        '<action content="Allow" activationType="foreground" ' +
        'arguments="type=action&amp;tag=k&amp;do=allow+1&amp;scope=s"/></actions><audio silent="true"/></toast>',
    );
  });

  test('any key and action come back unchanged', () => {
    const text = fc.string({ unit: 'binary', minLength: 1 });
    fc.assert(
      fc.property(text, text, (key, action) => {
        const [pressed] = argumentsIn(toastXml(aToast({ key, buttons: [{ action, label: 'x' }] }), 's'));
        expect(readActivation(pressed)).toMatchObject({ key, action });
      }),
    );
  });

  test('a press names what its button was drawn for, after a replacement too', async () => {
    const { backend, made, system, actions } = onPlatform('win32', { answers: true });
    for (const request of ['1', '2']) void backend.show(asking(request));
    await pass();
    const [[, allowFirst], [replySecond, allowSecond]] = made.map(({ options }) =>
      argumentsIn(options.toastXml),
    );
    made[1].emit('action', { actionIndex: 0 });
    system.activate({ arguments: allowFirst, userInputs: { reply: 'half typed' } });
    system.activate({ arguments: allowSecond });
    system.activate({ arguments: replySecond, userInputs: { reply: 'a & b' } });
    expect(actions).toEqual([
      ['k', 'allow 1', undefined],
      ['k', 'allow 2', undefined],
      ['k', 'reply 2', 'a & b'],
    ]);
  });

  test("a click counts once; that of an earlier run counts, and another state directory's does not", async () => {
    const { backend, made, system, actions } = onPlatform('win32', { answers: true });
    void backend.show(aToast());
    await pass();
    made[0].emit('close', { reason: 'timedOut' });
    made[0].emit('click');
    system.activate({ arguments: 'type=click&tag=k&do=open&scope=s' });
    system.activate({ arguments: 'type=action&action=0&tag=older&do=output' });
    system.activate({ arguments: 'type=click&tag=theirs&do=open&scope=other' });
    expect(actions.map(([key, action]) => `${key} ${action}`)).toEqual(['k open', 'older output']);
  });

  test('the click that started the app is reported, but not while the app is still being wired', async () => {
    const { actions } = onPlatform('win32', { startedBy: 'type=click&tag=k&scope=s' });
    expect(actions).toEqual([]);
    await pass();
    expect(actions).toEqual([['k', 'open', undefined]]);
  });

  test.each([
    [REFUSAL_MS / 2, ['blocked']],
    [REFUSAL_MS * 2, ['working', 'blocked']],
  ])('a refusal %i ms after "show" is reported as %j', async (ms, expected) => {
    const { backend, made } = onPlatform('win32', { answers: true });
    const sink = new ToastSink(backend, () => {});
    const reports: string[] = [];
    sink.show(aToast(), ({ state }) => reports.push(state));
    await pass(ms);
    made[0].emit('failed', {}, 'HRESULT -2143420140');
    await pass(REFUSAL_MS);
    expect(reports).toEqual(expected);
    expect(sink.health.advice).toContain('Settings, System, Notifications');
  });

  test('a correction raises no banner for a toast that has moved to the Notification Center', async () => {
    const { backend, made } = onPlatform('win32', { answers: true });
    void backend.show(aToast());
    await pass();
    made[0].emit('close', { reason: 'timedOut' });
    await backend.show(aToast({ correction: true }));
    expect(made).toMatchObject([{ closed: false }]);
  });

  test('a summary is drawn at the start and the end of a burst, and now and then during a long one', async () => {
    const { backend, made } = onPlatform('win32', { answers: true });
    const debounced = new DebouncedBackend(backend);
    for (let second = 0; second <= MAX_DELAY_MS / 1_000 + 10; second += 2) {
      void debounced.show(aToast({ title: `${second} s`, update: second > 0 }));
      await pass(2_000);
    }
    await pass(QUIET_MS);
    expect(made.map(({ options }) => options.title)).toEqual(['0 s', '32 s', '40 s']);
  });
});

describe('macOS', () => {
  test('a toast replaces the one with its key, and a correction never brings back one that has gone', async () => {
    const { backend, made, actions } = onPlatform('darwin', { answers: true });
    for (const request of ['1', '2']) await backend.show(asking(request));
    expect(made).toMatchObject([{ closed: true }, { closed: false, options: { hasReply: true } }]);
    expect(made[0].options.id).not.toBe(made[1].options.id);
    made[1].emit('action', { actionIndex: 0 });
    made[1].emit('reply', { reply: 'yes' });
    await backend.show(aToast({ correction: true }));
    expect(made).toHaveLength(2);
    expect(actions).toEqual([
      ['k', 'allow 2', undefined],
      ['k', 'reply 2', 'yes'],
    ]);
  });

  test('a toast that is withdrawn before it is up is closed once it is', async () => {
    const { backend, made } = onPlatform('darwin');
    const both = Promise.all([backend.show(aToast()), backend.withdraw('k')]);
    await pass();
    expect(made[0].closed).toBe(false);
    made[0].emit('show');
    await both;
    expect(made[0].closed).toBe(true);
  });
});

describe('KDE', () => {
  function onKde(capabilities = ['actions', 'inline-reply']) {
    const up = new Map<number, string[]>();
    const actions: unknown[][] = [];
    let lastId = 0;
    const service = Object.assign(new EventEmitter(), {
      capabilities: async () => capabilities,
      async call(member: string, _: string, body: unknown[]) {
        if (member === 'CloseNotification') return up.delete(body[0] as number);
        if (body[3] === 'again')
          throw { dbusName: 'org.freedesktop.Notifications.Error.ExcessNotificationGeneration' };
        const id = (body[1] as number) || ++lastId;
        up.set(id, body[5] as string[]);
        return id;
      },
    });
    const events = { onAction: (...action: unknown[]) => actions.push(action), onChange() {} };
    return { up, actions, service, backend: new DbusBackend(service as never, '', events, 's') };
  }

  test('text that was typed for one question never answers the next', async () => {
    const { backend, service, actions, up } = onKde();
    for (const request of ['1', '2']) await backend.show(asking(request));
    expect([...up.keys()]).toEqual([2]);
    service.emit('reply', 1, 'for the first');
    service.emit('reply', 2, 'for the second');
    expect(actions).toEqual([['k', 'reply 2', 'for the second']]);
  });

  test.each(['default', 'inline-reply', '{"id":"a,b]"}'])(
    'the action %s comes back unchanged',
    async (action) => {
      const { backend, service, actions, up } = onKde(['actions']);
      await backend.show({ ...asking('1'), buttons: [{ action, label: 'Old' }] });
      const [, , name, ...rest] = up.get(1)!;
      await backend.show(asking('2'));
      service.emit('action', 1, name);
      expect([rest, actions]).toEqual([['Old'], [['k', action, undefined]]]);
    },
  );

  test('a toast that it refuses as a repeat counts as shown', async () => {
    await expect(onKde().backend.show(aToast({ title: 'again' }))).resolves.toBeUndefined();
  });
});
