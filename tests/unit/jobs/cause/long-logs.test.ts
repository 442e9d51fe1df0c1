import { expect, test } from 'vitest';
import { fingerprint } from '../../../../electron/jobs/cause/known-lines';
import { captured, findingsOf } from '../record';

const SHOP = { workspace: '/home/dev/shop' };
const repeat = (times: number, text: (word: string) => string) =>
  Array.from({ length: times }, (_, at) =>
    text(at.toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[Number(digit)])),
  ).join('');
const logged = repeat(3_000, (id) => `12:00:00 ERROR request ${id} failed: cannot reach the mirror\n`);

test.each([
  ['jest-eight', /rounds/g, 8],
  ['pytest-eight', /rounds/g, 8],
  ['go-plain', /Total/g, 1],
  ['cargo-build', /main/g, 1],
])('the failures of %s are counted far past those that are read', async (name, word, each) => {
  const output = repeat(800 / each, (id) => captured(name).replace(word, `$&${id}`));
  const once = await findingsOf(captured(name), SHOP);
  const { errorCount, problems, causeLine } = await findingsOf(output, SHOP);
  expect([errorCount, causeLine]).toEqual([((once.errorCount ?? 1) * 800) / each, once.causeLine]);
  expect(problems).toHaveLength(100);
});

test('a summary that repeats hundreds of failures does not double their count', async () => {
  const failures = repeat(100, (id) => captured('jest-eight').replaceAll('rounds', `rounds${id}`));
  expect((await findingsOf(failures + failures, SHOP)).errorCount).toBe(800);
});

test.each(['jest', 'cargo-build', 'go-panic'])(
  'what %s reports amid thousands of logged errors is the cause',
  async (name) => {
    const { cause } = await findingsOf(captured(name), SHOP);
    expect((await findingsOf(logged + captured(name) + logged, SHOP)).cause).toBe(cause);
  },
);

test('a failed test is found among thousands that passed with an error in their name', async () => {
  const passed = Array.from({ length: 2_000 }, (_, at) => `test shows_error_${at} ... ok\n`).join('');
  const { cause } = await findingsOf(`${passed}test shows_error_2000 ... FAILED\n${passed}`);
  expect(cause).toBe('test shows_error_2000 ... FAILED');
});

test('a crash is read after hundreds of long lines that each speak of a failure', async () => {
  const body = 'x'.repeat(5_000);
  const requests = repeat(600, (id) => `{"msg":"load_${id} failed ${id}","body":"${body}"}\n`);
  const { cause } = await findingsOf(requests + captured('python-chain') + 'step done\n'.repeat(400), SHOP);
  expect(cause).toMatch(/has no port/);
});

test.each([
  ['a list under its heading', '  2 failing\n\n  1) adds:\n     no tax\n\n  2) rounds:\n     no cents\n'],
  [
    'reports that start like a brief one',
    `FAIL: test_a\n${[1, 2].map((at) => `FAIL: test_a${at} (shop.Cart)\nAssertionError: no tax\n`).join('')}`,
  ],
])('%s counts long after the reports of another runner', async (_, later) => {
  const steps = 'step done\n'.repeat(400);
  const { errorCount } = await findingsOf(captured('jest-eight') + steps + later + steps, SHOP);
  expect(errorCount).toBe(10);
});

test.each(['', 'web_1  | '])(
  "pytest's shortest rule is found among lines of underscores, behind %j",
  async (prefix) => {
    const noise = `${'_ a'.repeat(200)}\n`.repeat(400);
    const report = captured('pytest')
      .replace(/_+ test_tax _+/, '_ test_tax _')
      .replace(/^(?=[^])/gm, prefix);
    const { cause } = await findingsOf(noise + report + noise, SHOP);
    expect(cause).toBe('tests/test_cart.py:7 test_tax: assert (10 + 1) == 12');
  },
);

test("a runner's prefix does not make a line look passed", async () => {
  const output = `web-1  |  ignored.c:3:7: error: bad\n${'step done\n'.repeat(400)}`;
  expect((await findingsOf(output, SHOP)).cause).toBe('ignored.c:3 bad');
});

test('the last of thousands of tracebacks is the cause', async () => {
  const earlier = repeat(
    1_000,
    (id) => `Traceback (most recent call last):\n  File "a.py", line 1, in f\nKeyError: ${id}\n`,
  );
  expect((await findingsOf(earlier + captured('python-chain'), SHOP)).cause).toMatch(/has no port/);
});

test.each([
  ['jest', 'at once'],
  ['jest', 'by the line'],
  ['cargo-build', 'by the line'],
  ['pytest', 'at once'],
])('what %s printed %s is found where the cap removed it', async (name, pace) => {
  const noise = Buffer.from('compiling another file\n'.repeat(20_000));
  const pieces = pace === 'at once' ? [captured(name)] : captured(name).split(/(?<=\n)/);
  const output = [noise, ...pieces.map((piece) => Buffer.from(piece)), noise];
  const { cause, causeLine } = await findingsOf(output, SHOP);
  expect(cause).not.toMatch(/compiling/);
  expect(await findingsOf(output, { ...SHOP, maxBytes: 200_000 })).toMatchObject({ cause, causeLine });
});

test.each([
  ['10:05:17 done in 1.5s', '9:00:01 done in 12s', true],
  ['✓ adds (5 ms)', '  ✓ adds (120 ms)', true],
  ['job 3f2a9c1 at 0x7ffd12', 'job b71e0d4 at 0x55aa01', true],
  ['id 123e4567-e89b-12d3-a456-426614174000', 'id 9b1deb4d-abcd-4bad-9bdd-2b0d7b3dcb6d', true],
  ['wrote /tmp/tmp.DVWFpIj/a', 'wrote /tmp/tmp.QNct9/a', true],
  ['a.c:12:5: unused', 'a.c:140:1: unused', true],
  ['the server answered 404', 'the server answered 500', false],
  ['assert a == b', 'assert a != b', false],
  ['step1 is slow', 'step2 is slow', false],
])('%j and %j are the same line of two runs: %s', (one, other, isSame) => {
  expect(fingerprint(one) === fingerprint(other)).toBe(isSame);
});
