import { chmodSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { editorCommand, editorProgram } from '../../../electron/service/editor/editors';
import { folderWith } from '../jobs/record';

const target = { file: '/my app/$& {line}.ts', line: 3, column: 7 };
const place = `${target.file}:3:7`;

async function commandWith(programs: string[], env = {}, origin = {}) {
  const bin = folderWith(Object.fromEntries(programs.map((name) => [name, ''])));
  for (const name of programs) chmodSync(path.join(bin, name), 0o755);
  const command = await editorCommand(null, target, {
    env: { PATH: bin, DISPLAY: ':0', ...env },
    platform: 'linux',
    origin,
  });
  return command.map((part) => part.replace(`${bin}/`, ''));
}

describe('detection', { tags: ['sh'] }, () => {
  test.each([
    [['zed', 'code'], {}, ['code', '--goto', place]],
    [['zed', 'code'], { VISUAL: 'zed --wait' }, ['zed', place]],
    [['code'], { VISUAL: 'gone' }, ['code', '--goto', place]],
    [['vim', 'xterm', 'idea'], { EDITOR: 'vim' }, ['idea', '--line', '3', '--column', '7', target.file]],
    [['vim', 'xterm', 'gedit'], { EDITOR: 'vim' }, ['xterm', '-e', 'vim', '+call cursor(3,7)', target.file]],
    [['vim', 'foot', 'xterm'], { EDITOR: 'vim' }, ['xterm', '-e', 'vim', '+call cursor(3,7)', target.file]],
    [
      ['vim', 'foot', 'xterm'],
      { EDITOR: 'vim', WAYLAND_DISPLAY: 'wayland-0' },
      ['foot', 'vim', '+call cursor(3,7)', target.file],
    ],
    [['vim', 'gedit'], { EDITOR: 'vim' }, ['gedit', '+3:7', target.file]],
    [['mine'], { EDITOR: 'mine' }, ['mine', target.file]],
  ])('with %j installed and %j', async (programs, env, command) => {
    expect(await commandWith(programs, env)).toEqual(command);
  });

  test("a job from an editor's terminal goes back to that editor", async () => {
    const origin = { TERM_PROGRAM: 'vscode', VSCODE_GIT_ASKPASS_NODE: '/usr/share/cursor/cursor' };
    expect(await commandWith(['code', 'cursor'], {}, origin)).toEqual(['cursor', '--goto', place]);
  });

  test("Debian's link to a terminal that cannot open on this display is not used", async () => {
    const bin = folderWith({ vim: '', foot: '' });
    for (const name of ['vim', 'foot']) chmodSync(path.join(bin, name), 0o755);
    symlinkSync('foot', path.join(bin, 'x-terminal-emulator'));
    const env = { PATH: bin, EDITOR: 'vim', DISPLAY: ':0' };
    await expect(editorProgram(null, { env, platform: 'linux' })).rejects.toThrow('vim needs a terminal');
  });

  test('an editor that opens in a terminal is named, and not that terminal', async () => {
    const bin = folderWith({ vim: '', xterm: '' });
    for (const name of ['vim', 'xterm']) chmodSync(path.join(bin, name), 0o755);
    const env = { PATH: bin, EDITOR: 'vim', DISPLAY: ':0' };
    expect(await editorProgram(null, { env, platform: 'linux' })).toBe(path.join(bin, 'vim'));
  });

  test('with none, the error names the setting', async () => {
    await expect(commandWith([])).rejects.toThrow('No editor was found');
  });
});

test.each([
  [
    ['edit', '{file}', '-l{line}', '-c{column}'],
    ['edit', target.file, '-l3', '-c1'],
  ],
  [
    ['C:\\VS Code\\Code.cmd', '-r'],
    ['C:\\VS Code\\Code.cmd', '-r', '--goto', `${target.file}:3:1`],
  ],
  [['edit'], ['edit', target.file]],
])('the setting %j gives %j', async (setting, command) => {
  expect(await editorCommand(setting, { ...target, column: null }, { env: {}, platform: 'win32' })).toEqual(
    command,
  );
});
