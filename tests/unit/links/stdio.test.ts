import { chmodSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import which from 'which';
import { z } from 'zod';
import { openBundle, runOver } from '../../../electron/links/stdio';
import { Via } from '../../../shared/machine';
import { ROOT, Sandbox } from '../../support/sandbox';
import { hasSshd, SshHost } from '../../support/sshd';

/** `stop` is the far side's quickest step: with no service there, it answers null. */
async function reach(via: z.input<typeof Via>, answerMs = 30_000) {
  const machine = { name: 'far', via: Via.parse(via), variables: { PATH: process.env.PATH } };
  const bundle = await openBundle(path.join(ROOT, 'dist'));
  return runOver({ machine, bundle, patience: { answerMs, uploadMs: 30_000 } }, ['stop'], z.null());
}

/** A machine whose PATH has a shell and little else. `before` is what its login runs first. */
function bareMachine(before = ':') {
  const box = new Sandbox();
  onTestFinished(() => box.dispose());
  const bin = box.workspace('bin');
  for (const program of ['sh', 'grep', 'tail', 'sleep'])
    symlinkSync(which.sync(program), path.join(bin, program));
  const command = [
    'env',
    '-i',
    `HOME=${box.home}`,
    `PATH=${bin}`,
    'SHELL=/bin/false',
    'sh',
    '-c',
    `${before}; eval "$0"`,
  ];
  const addNode = (version: string, text = `exec '${process.execPath}' "$@"`) => {
    const folder = path.join(box.home, '.nvm/versions/node', version, 'bin');
    mkdirSync(folder, { recursive: true });
    writeFileSync(path.join(folder, 'node'), `#!/bin/sh\n${text}\n`);
    chmodSync(path.join(folder, 'node'), 0o755);
  };
  return { home: box.home, via: { kind: 'command' as const, command }, addNode };
}

describe('the far side', { tags: ['sh'] }, () => {
  test('says how to get Node, passes over an old one, and finds that of nvm behind a banner', async () => {
    const { home, via, addNode } = bareMachine('printf "Welcome\\nno newline"');
    await expect(reach(via)).rejects.toThrow(/has no Node, and Node 20 or later is needed.*nvm/);
    addNode('v18.19.0', 'echo v18.19.0');
    await expect(reach(via)).rejects.toThrow('has only Node v18.19.0');
    addNode('v22.1.0');
    await Promise.all([reach(via), reach(via)]);
    await reach(via);
    expect(readdirSync(path.join(home, '.local/share/aide-notify/bundles'))).toHaveLength(1);
  });

  test('is given up on, with its question, if its login waits for an answer', async () => {
    const { via } = bareMachine('printf "Verification code: "; sleep 60');
    await expect(reach(via, 1_500)).rejects.toThrow(/did not answer within 1.5 s.*Verification code:/);
  });

  test('leaves no half of a bundle when it cannot be written', async () => {
    const { home, via, addNode } = bareMachine('trap "" XFSZ; ulimit -f 8');
    addNode('v22.1.0');
    await expect(reach(via)).rejects.toThrow(/file too large/);
    expect(readdirSync(path.join(home, '.local/share/aide-notify/bundles'))).toEqual([]);
  });

  test('is named when its command is missing, or ends at once', async () => {
    await expect(reach({ kind: 'command', command: ['no-such-program'] })).rejects.toThrow(
      'command not found: no-such-program',
    );
    await expect(reach(bareMachine('echo "No such container: dev" >&2; exit 1').via)).rejects.toThrow(
      /^No such container: dev$/,
    );
  });
});

test.runIf(hasSshd)(
  'ssh never asks: an unknown host key and a password each give their own advice',
  { tags: ['installed'] },
  async () => {
    const host = await new SshHost().start();
    onTestFinished(() => host.dispose());
    const withOption = (option: string) =>
      reach({ kind: 'ssh', host: 'box', options: [...host.options, '-o', option] });
    await expect(withOption('UserKnownHostsFile=/dev/null')).rejects.toThrow(
      /host key is not known yet. Run "ssh .* box" once/,
    );
    await expect(withOption('PubkeyAuthentication=no')).rejects.toThrow(
      /login was refused.*cannot type a password/,
    );
  },
);

test('a host that would be read as an option is refused', () =>
  expect(Via.safeParse({ kind: 'ssh', host: '-oProxyCommand=x' }).success).toBe(false));
