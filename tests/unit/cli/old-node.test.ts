import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { CLI, Sandbox } from '../../support/sandbox';

/** Runs the command under a Node that calls itself 18. TEST_OLD_NODE names a real one. */
function onOldNode(searched: string) {
  const box = new Sandbox();
  onTestFinished(() => box.dispose());
  const old = box.workspace('old', {
    'version.cjs': "Object.defineProperty(process.versions, 'node', { value: '18.20.0' })",
  });
  const real = process.env.TEST_OLD_NODE;
  box.command = real ? [real, CLI] : [process.execPath, '--require', path.join(old, 'version.cjs'), CLI];
  Object.assign(box.env, { PATH: searched, ELECTRON_OVERRIDE_DIST_PATH: old });
  return box;
}

describe('under a Node that is too old', { tags: ['sh'] }, () => {
  const run = ['run', '--label', 'build', '--', '/bin/sh', '-c', 'echo "$PATH"; exit 3'];

  test('a newer one further down PATH takes over, and the command keeps its PATH', async () => {
    const searched = `/nowhere:${path.dirname(process.execPath)}`;
    expect(await onOldNode(searched).cli(run)).toEqual({ code: 3, stdout: `${searched}\n`, stderr: '' });
  });

  test('with no other, run still runs its command, agent stays silent, and the rest ask for Node 20', async () => {
    const box = onOldNode('/nowhere');
    const stderr = expect.stringContaining('needs Node 20 or later');
    expect(await box.cli(run)).toEqual({ code: 3, stdout: '/nowhere\n', stderr });
    expect(await box.cli(['agent', 'claude'], { input: '{}' })).toEqual({ code: 0, stdout: '', stderr: '' });
    expect(await box.cli(['send', 'x'])).toEqual({ code: 1, stdout: '', stderr });
  });
});
