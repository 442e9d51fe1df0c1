import { cpSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readJob } from '../../../../electron/jobs/job-store';
import { outputFile } from '../../../../electron/jobs/log/log-format';
import { readPage, searchLog, streamLog } from '../../../../electron/jobs/log/log-reader';
import { logText, pagedText } from '../../../../electron/jobs/log/log-text';
import { ROOT } from '../../../support/sandbox';
import { failedEnd, byteByByte, cutAt, folderWith, openRecorder } from '../record';

const numbered = (count: number) => Array.from({ length: count }, (_, at) => `line ${at} é`);

function logOf(output: string | Buffer[], maxBytes = 2 ** 30) {
  const { recorder, print, directory } = openRecorder({ maxBytes });
  for (const chunk of [output].flat()) print(chunk);
  recorder.close();
  return directory;
}

async function joined(pieces: AsyncIterable<string | Buffer>) {
  const all: Buffer[] = [];
  for await (const piece of pieces) all.push(Buffer.from(piece));
  return Buffer.concat(all).toString();
}

describe('lines', () => {
  test.each([
    ['é漢😀\nlast', ['é漢😀', 'last']],
    ['a\r\n\r\nb\r\r\n', ['a', '', 'b']],
    ['10%\r50%\r100%\ndone\r', ['100%', 'done']],
    ['long text\r\x1b[Kshort\n⠋\x1b[1G\x1b[0Knext\n', ['short', 'next']],
    ['ab\b\bcd\x07\0\n', ['cd']],
    ['\x1b[1;31mred\x1b[0m <b>\n', ['\x1b[1;31mred\x1b[0m <b>']],
    ['\x1bc\x1b[2J\x1b[?25l\x1b(Ba\x1b]0;title\x07b\x1b]8;;http://x\x1b\\c\x1bPq#0\x1b\\\n', ['abc']],
    ['\x1bPtmux;\x1b\x1b]9;hi\x07\x1b\\a\n\x1b]0;never ended\nb\n', ['a', '', 'b']],
  ])('%j read a byte at a time is %j, on the wire and in the log', async (output, lines) => {
    const sent: string[] = [];
    const { recorder, print, directory } = openRecorder({ onLines: (_, each) => sent.push(...each) });
    byteByByte(output).forEach(print);
    recorder.close();
    expect(sent).toEqual(lines);
    expect(await readPage(directory, 0, 10)).toEqual({ from: 0, lines, totalLines: lines.length });
    expect(readFileSync(outputFile(directory), 'utf8')).toBe(output);
  });

  test('a long line is cut with a mark for its readers, and whole in the log and for search', async () => {
    const long = `${'x'.repeat(500_000)}needle${'y'.repeat(500_000)}`;
    const sent: string[] = [];
    const { recorder, print, directory } = openRecorder({ onLines: (_, each) => sent.push(...each) });
    print(`${long}\nnext\n`);
    recorder.close();
    expect(sent).toEqual([`${'x'.repeat(7_999)}…`, 'next']);
    expect((await readPage(directory, 0, 2))?.lines).toEqual(sent);
    expect((await readPage(directory, 1, 2))?.lines).toEqual(['next']);
    expect(await joined(logText(directory))).toBe(`${long}\nnext\n`);
    expect((await searchLog(directory, 'needle')).lines).toEqual([0]);
  });

  test('a progress bar that never ends its line shows its last state', async () => {
    const bar = Array.from({ length: 100_000 }, (_, at) => `\r${at} done`).join('');
    expect((await readPage(logOf(bar), 0, 5))?.lines).toEqual(['99999 done']);
  });

  test("the two streams do not mix their lines, and a problem knows the log's line", async () => {
    const { recorder, print, directory } = openRecorder({ matcher: '$gcc' });
    print('one\na.c:1:1: er');
    recorder.write('stderr', Buffer.from('two\n'));
    print('ror: x\n');
    expect((await failedEnd(recorder)).causeLine).toBe(2);
    expect((await readPage(directory, 0, 5))?.lines).toEqual(['one', 'two', 'a.c:1:1: error: x']);
  });

  test('a prompt without a newline shows while the job runs', async () => {
    const { recorder, print, directory } = openRecorder();
    print('Continue? ');
    await expect.poll(async () => (await readPage(directory, 0, 5))?.lines).toEqual(['Continue? ']);
    recorder.close();
  });
});

describe('a long log', () => {
  const lines = numbered(100_000);
  const text = `${lines.join('\n')}\n`;

  test('gives any page, with its index or without', async () => {
    const directory = logOf(text);
    const check = async (from: number) =>
      void expect(await readPage(directory, from, 3)).toEqual({
        from,
        lines: lines.slice(from, from + 3),
        totalLines: 100_000,
      });
    await fc.assert(fc.asyncProperty(fc.nat(100_005), check), { numRuns: 30, examples: [[0], [99_999]] });
    writeFileSync(path.join(directory, 'output.idx'), Buffer.alloc(100, 0xff));
    await check(77_777);
    rmSync(path.join(directory, 'output.idx'));
    await check(77_777);
  });

  test('is searched whatever the case or colour, up to a limit', async () => {
    const directory = logOf(`${text}Hi\x1b[31mT\x1b[0m\nhit\rgone\n`);
    expect(await searchLog(directory, 'hit')).toEqual({ lines: [100_000], more: false });
    expect(await searchLog(directory, 'LINE 99999 É')).toEqual({ lines: [99_999], more: false });
    expect(await searchLog(directory, '.*')).toEqual({ lines: [], more: false });
    const all = await searchLog(directory, 'line');
    expect([all.lines.length, all.more]).toEqual([10_000, true]);
  });

  test('past its cap keeps its start and its end, and says what is missing', async () => {
    const directory = logOf(text, 200_000);
    const logs = readdirSync(directory).filter((name) => name.endsWith('.log'));
    expect(
      logs.reduce((sum, name) => sum + statSync(path.join(directory, name)).size, 0),
    ).toBeLessThanOrEqual(200_000);

    const { omitted, totalLines } = (await readPage(directory, 0, 0))!;
    const { from, count } = omitted!;
    expect(totalLines).toBe(100_000);
    expect((await readPage(directory, from - 1, 2))?.lines).toEqual([lines[from - 1], '']);
    expect((await readPage(directory, from + count - 1, 2))?.lines).toEqual(['', lines[from + count]]);
    expect((await searchLog(directory, 'line 99999')).lines).toEqual([99_999]);

    const notice = expect.stringContaining(`${count.toLocaleString('en-US')} lines left out`);
    const whole = await joined(logText(directory));
    expect(whole.split('\n')).toEqual([...lines.toSpliced(from, count, notice), '']);
    expect(await joined(pagedText((start, size) => readPage(directory, start, size)))).toBe(whole);
  });

  test('under any cap and in any reads, each line kept has its own number', async () => {
    const few = numbered(300);
    const bytes = Buffer.from(few.join('\n'));
    await fc.assert(
      fc.asyncProperty(fc.integer({ min: 400, max: 5_000 }), fc.array(fc.nat()), async (cap, places) => {
        const page = (await readPage(logOf(cutAt(bytes, places), cap), 0, 1_000))!;
        const { from = 0, count = 0 } = page.omitted ?? {};
        expect(page.lines).toEqual(few.map((line, at) => (at >= from && at < from + count ? '' : line)));
        expect([page.lines[0], page.lines[299]]).toEqual([few[0], few[299]]);
      }),
      { numRuns: 25 },
    );
  });

  test('is followed until its job ends', async () => {
    const { recorder, print, directory } = openRecorder();
    const ended = new AbortController();
    const following = streamLog(directory, { follow: ended.signal });
    print('first\n');
    expect(String((await following.next()).value)).toBe('first\n');
    const rest = joined(following);
    print(text);
    recorder.close();
    ended.abort();
    expect(await rest).toBe(text);
  });
});

test('a log that cannot be written is reported once, and its problems are still found', async () => {
  const directory = path.join(folderWith({ file: '' }), 'file', 'job');
  const { recorder, print, signals } = openRecorder({ directory });
  print('one\na.c:1:1: error: x\n');
  expect(await failedEnd(recorder)).toMatchObject({ cause: 'a.c:1 x', causeLine: 1 });
  await expect.poll(() => signals).toEqual([{ kind: 'log.failed', reason: expect.any(String) }]);
});

test('a job without a log has no page and no matches', async () => {
  const directory = path.join(folderWith(), 'gone');
  expect(await readPage(directory, 0, 1)).toBeNull();
  expect(await searchLog(directory, 'x')).toEqual({ lines: [], more: false });
});

test("a job's folder in format 1 opens, and a newer one is refused", async () => {
  const jobs = folderWith();
  cpSync(path.join(ROOT, 'tests/fixtures/formats/v1/jobs'), jobs, { recursive: true });
  expect(readJob(jobs, 'capped')).toMatchObject({ label: 'build', status: 'failed', cause: 'a.c:3 x' });
  expect(await readPage(path.join(jobs, 'capped'), 9_999, 5)).toEqual({
    from: 9_999,
    lines: ['line 9999', 'a.c:3:1: error: x'],
    totalLines: 10_001,
    omitted: { from: expect.any(Number), count: expect.any(Number) },
  });
  writeFileSync(path.join(jobs, 'capped', 'job.json'), '{"version":2,"job":{}}');
  expect(() => readJob(jobs, 'capped')).toThrow('newer AIDE Notify');
  expect(() => readJob(jobs, '../capped')).toThrow("is not a job's id");
});
