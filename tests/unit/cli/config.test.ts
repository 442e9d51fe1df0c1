import { afterAll, expect, onTestFinished, test } from 'vitest';
import { Sandbox } from '../../support/sandbox';
import { Tmux } from '../../support/tmux';

const box = new Sandbox();
afterAll(() => box.dispose());

test('Ctrl+C is refused as the global shortcut, and one that is stored already stays', async () => {
  box.settings({ 'window.shortcut': 'Control+J' });
  expect(await box.cli(['config', 'set', 'window.shortcut', 'Ctrl+C'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('other programs need those keys'),
  });
  expect(await box.ok(['config', 'get', 'window.shortcut'])).toBe('Control+J');
});

test(
  'a limit that deletes history asks the user who typed it, and never a script on their terminal',
  { tags: ['linux-tools'] },
  async () => {
    const tmux = new Tmux(box);
    onTestFinished(() => tmux.stop());
    const set = `${box.command.join(' ')} config set retention.logMaxAgeDays`;
    const days = () => box.ok(['config', 'get', 'retention.logMaxAgeDays']);
    box.workspace('.', { script: `#!/bin/sh\n${set} 5 && ${set} 4\necho "script $?"` });
    const pane = await tmux.open(['bash', '--norc', '-i']);

    for (const [limit, answer, code, kept] of [
      [7, '', 1, '30'],
      [8, 'y', 0, '8'],
    ] as const) {
      await pane.type(`${set} ${limit}; echo "${limit} gave $?"`);
      await pane.shows(new RegExp(`more than ${limit} days old.*y/N`));
      await pane.type(answer);
      await pane.shows(new RegExp(`${limit} gave ${code}`));
      expect(await days()).toBe(kept);
    }
    await pane.type(`${set} 6 --yes && ./script`);
    await pane.shows(/script 0/);
    expect(await days()).toBe('4');
  },
);
