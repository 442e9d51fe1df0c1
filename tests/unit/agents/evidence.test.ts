import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { endOfWait, hasExited } from '../../../electron/agents/evidence';
import { identify } from '../../../electron/agents/process';
import { promptOf } from '../../../electron/agents/tool-call';
import type { Request } from '../../../shared/request';
import type { Session } from '../../../shared/session';
import { sandbox, spooled } from '../../support/agents';
import { ROOT } from '../../support/sandbox';

describe("the agent's process", { tags: ['proc'] }, () => {
  const payload = JSON.stringify({
    session_id: 's',
    hook_event_name: 'PermissionRequest',
    tool_name: 'Bash',
  });

  /** Runs a program that fires the hook through a wrapper script, or a shell line, and then stays. */
  async function agent(name: string, line: 'wrapper' | 'line', platform = 'linux') {
    const box = sandbox();
    box.workspace('.', { 'as.cjs': `Object.defineProperty(process, 'platform', { value: '${platform}' })` });
    const hook = `'${process.execPath}' -r '${box.home}/as.cjs' '${ROOT}/dist/cli.cjs' agent claude '${payload}' || true`;
    const folder = box.workspace('bin', {
      [name]: `require('child_process').execSync(process.argv[2]); console.log('done'); process.stdin.resume();`,
      'hooks/claude': `#!/bin/sh\n${hook}\n`,
      'hooks/notify': `#!/bin/sh\n${hook}\n`,
    });
    const wrapper = path.join(folder, 'hooks', name === 'claude' ? 'claude' : 'notify');
    chmodSync(wrapper, 0o700);
    const child = spawn(process.execPath, [path.join(folder, name), line === 'line' ? hook : wrapper], {
      env: box.env,
    });
    onTestFinished(() => void child.kill());
    await once(child.stdout, 'data');
    const kill = () => (child.kill('SIGKILL'), once(child, 'exit'));
    return { pid: child.pid, found: spooled(box)[0].process!, kill };
  }

  test.each([
    ['claude', 'wrapper', 'linux'],
    ['claude', 'wrapper', 'darwin'],
    ['unknown', 'line', 'linux'],
  ] as const)('%s, behind a %s on %s, is found and seen to die', async (name, line, platform) => {
    const { pid, found, kill } = await agent(name, line, platform);
    expect(found.pid).toBe(pid);
    expect(hasExited(found)).toBe(false);
    await kill();
    expect(hasExited({ ...found, guessed: false })).toBe(true);
    expect(found.guessed).toBe(name === 'unknown' || undefined);
  });

  test('a wrapper that ends with the hook is no dead agent, unless its terminal has gone too', async () => {
    const { pid, found, kill } = await agent('unknown', 'wrapper');
    const terminal = { pid: String(pid) };
    expect([hasExited(found), hasExited(found, terminal)]).toEqual([false, false]);
    await kill();
    expect(hasExited(found, terminal)).toBe(true);
  });

  test('a reused id is not the agent, and an id from another namespace says nothing', () => {
    const own = identify(process.pid);
    expect(hasExited(own)).toBe(false);
    expect(hasExited({ ...own, stamp: `${own.stamp}0` })).toBe(true);
    expect(hasExited({ pid: 2 ** 22, stamp: 'pid:[1] 5' })).toBe(false);
  });
});

describe("Claude Code's status", () => {
  function claude() {
    const box = sandbox();
    const statusFile = path.join(box.home, 'sessions/7.json');
    const session = { id: 's', process: { pid: 7, statusFile } } as Session;
    return (
      request: Partial<Request>,
      status: string,
      statusUpdatedAt: number,
      sessionId = 's',
      isHeld = false,
    ) => {
      box.workspace('sessions', { '7.json': JSON.stringify({ sessionId, status, statusUpdatedAt }) });
      return endOfWait(session, { id: 'r', askedAt: 100, ...request } as Request, isHeld);
    };
  }

  test.each([
    ['waiting', 200, 's', undefined],
    ['busy', 200, 's', {}],
    ['idle', 200, 's', { idle: true }],
    ['busy', 50, 's', undefined],
    ['idle', 200, 'another', undefined],
    ['unheard of', 200, 's', undefined],
  ])('%s since %i in session %s', (status, since, id, expected) => {
    expect(claude()({}, status, since, id)).toEqual(expected);
  });

  test("a held subagent's request outlasts a dialog of the main agent", () => {
    const after = claude();
    const request = { id: 'held', prompt: promptOf({ agent_id: 'a1' }) };
    after(request, 'waiting', 200, 's', true);
    expect(after(request, 'busy', 300, 's', true)).toBeUndefined();
  });

  test("a subagent's request outlasts the main turn, and ends once its dialog has come and gone", () => {
    const after = claude();
    const request = { id: 'sub', prompt: promptOf({ agent_id: 'a1' }) };
    expect(after(request, 'idle', 200)).toBeUndefined();
    expect(after(request, 'waiting', 300)).toBeUndefined();
    expect(after(request, 'busy', 400)).toEqual({});
  });
});
