import fc from 'fast-check';
import { expect, test } from 'vitest';
import { daemonUrl, discoveryUrl, remoteHost } from '../../../electron/links/address';
import { AppError } from '../../../shared/errors';
import { checkedToken } from '../../../electron/links/token';

test.each([
  '5000',
  ' localhost:5000 ',
  'http://127.0.0.1:5000/',
  'ws://127.0.0.1:5000/ws',
  'HTTP://LOCALHOST:5000#top',
])('%j is one and the same daemon', (typed) => expect(daemonUrl(typed)).toBe('http://127.0.0.1:5000'));

test.each([
  '',
  '70000',
  'file:///etc',
  'http://me:hunter2@box',
  'http://box/?token=hunter2',
  `http://box/${'x'.repeat(600)}`,
])('address %# is refused, and not quoted back', (typed) =>
  expect(() => daemonUrl(typed)).toThrow(/^(?!.*hunter2).*URL/),
);

test('any text is refused, or gives an address that reads as itself', () => {
  const typed = fc.oneof(fc.string(), fc.webUrl({ withFragments: true }));
  const check = (text: string) => {
    let url: string;
    try {
      url = daemonUrl(text);
    } catch (error) {
      return expect(error).toBeInstanceOf(AppError);
    }
    expect(daemonUrl(url)).toBe(url);
  };
  fc.assert(
    fc.property(typed, (text) => void check(text)),
    { seed: 1 },
  );
});

test('only an address off the loopback names a machine', () => {
  const urls = ['http://127.0.0.1:1', 'http://[::1]:1', 'https://localhost', 'http://build.example:1'];
  expect(urls.map(remoteHost)).toEqual([undefined, undefined, undefined, 'build.example']);
});

test("discovery follows AIDE's own port variable, and can be turned off", () => {
  expect(discoveryUrl({})).toBe('http://127.0.0.1:4778');
  expect(discoveryUrl({ AIDE_ARCH_PORT: '5000' })).toBe('http://127.0.0.1:5000');
  expect(discoveryUrl({ AIDE_ARCH_PORT: '5000', AIDE_NOTIFY_DISCOVER: '0' })).toBeUndefined();
});

test('a pasted token loses its newline, and cannot add a header', () => {
  expect(checkedToken('abc\r\n')).toBe('abc');
  expect(() => checkedToken('abc\r\nhost: x')).toThrow('printable ASCII');
});
