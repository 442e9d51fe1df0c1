// What `run` does for the `script` of macOS, tried with this system's tools.
import { execFileSync, spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { describe, expect, onTestFinished, test } from 'vitest';
import { resizeTerminalOf, scriptArguments } from '../../../electron/platform/process/terminal';

describe("the command's own terminal", { tags: ['linux-tools'] }, () => {
  test.each([
    [{ SCRIPT: 'mine' }, 'mine'],
    [{}, 'unset'],
  ])('leaves SCRIPT as in %o', (given, seen) => {
    const args = scriptArguments(['sh', '-c', 'printf %s "${SCRIPT-unset}"'], given, 'darwin');
    const env = { ...process.env, SCRIPT: '/dev/null' };
    expect(execFileSync('env', args.slice(args.indexOf('env') + 1), { env, encoding: 'utf8' })).toBe(seen);
  });

  test('takes a new size, and the command hears of it', async () => {
    const command = "trap 'stty size; exit' WINCH; echo $$; while sleep 0.05; do :; done";
    const script = spawn('script', ['-q', '-c', command, '/dev/null'], {
      env: { ...process.env, SHELL: '/bin/sh' },
    });
    onTestFinished(() => void script.kill());
    const lines = createInterface(script.stdout)[Symbol.asyncIterator]();
    resizeTerminalOf(Number((await lines.next()).value), { rows: 41, columns: 123 });
    expect((await lines.next()).value).toMatch(/^41 /);
  });
});
