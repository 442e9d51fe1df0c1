// tmux and X11 are tested for real in e2e. These terminals answer here as their manuals say.
import { createServer } from 'node:net';
import { homedir } from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { findTerminal } from '../../../electron/terminals/find';
import { hostOf } from '../../../electron/terminals/host';
import { windowOfFolder } from '../../../electron/terminals/kinds/vscode';
import { lastingAncestor, listedAncestors } from '../../../electron/platform/process/ancestors';
import { candidates } from '../../../electron/terminals/desktop/linux';
import type { Origin } from '../../../shared/origin';
import { nearOrigin } from '../../../electron/links/far-terminal';
import { remoteWindow } from '../../../electron/terminals/kinds/remote-editor';

async function terminal(platform: NodeJS.Platform, origin: Origin, answers: [RegExp, string][]) {
  const asked: string[][] = [];
  const host = hostOf(platform, async (argv) => {
    asked.push(argv);
    return answers.find(([pattern]) => pattern.test(argv.join(' ')))?.[1];
  });
  return { asked, ...(await findTerminal(origin, host)) };
}

const MAC: [RegExp, string][] = [
  [/ps -A/, '50 40 50 50\n40 1 40 0'],
  [/ps -o tty=/, 'ttys003'],
  [/lsappinfo front/, 'ASN:0x0-0x1'],
  [/lsappinfo info/, '"CFBundleIdentifier"="the.terminal"'],
  [/open -b/, ''],
];
const ON_MAC = { pid: '50', __CFBundleIdentifier: 'the.terminal' };
const ITERM = { ...ON_MAC, TERM_PROGRAM: 'iTerm.app', ITERM_SESSION_ID: 'w0t1p0:AB-12' };
const APPLE = { ...ON_MAC, TERM_PROGRAM: 'Apple_Terminal' };
const SOCKET = path.join(homedir(), 'kitty');
const KITTY = { KITTY_WINDOW_ID: '2', KITTY_LISTEN_ON: `unix:${SOCKET}` };
const WEZTERM = { ...ON_MAC, TERM_PROGRAM: 'WezTerm', WEZTERM_PANE: '4' };
const TMUX = { TMUX: '/socket,9,0', TMUX_PANE: '%1' };

test.each([ITERM, APPLE, KITTY, WEZTERM, TMUX, { WT_SESSION: 'a' }, { TERM_PROGRAM: 'vscode' }, {}])(
  'when every question fails, %o is neither in front nor raised',
  async (origin) => {
    for (const platform of ['darwin', 'win32'] as const) {
      const found = await terminal(platform, origin, []);
      expect([await found.isInFront(), await found.raise()]).toEqual([false, false]);
    }
  },
);

test.each([
  [ITERM, 'AB-12'],
  [APPLE, '/dev/ttys003'],
])(
  '%o is asked for its tab by an argument, and is raised whole if it may not be asked',
  async (origin, tab) => {
    const allowed = await terminal('darwin', origin, [...MAC, [/osascript/, 'true']]);
    expect([await allowed.isInFront(), await allowed.raise()]).toEqual([true, true]);
    expect(allowed.asked.at(-1)).toEqual(['/usr/bin/osascript', '-e', expect.not.stringContaining(tab), tab]);
    const refused = await terminal('darwin', origin, MAC);
    expect([await refused.isInFront(), await refused.raise()]).toEqual([false, true]);
    expect(refused.asked.at(-1)).toEqual(['/usr/bin/open', '-b', 'the.terminal']);
  },
);

test.each([true, false])('kitty and WezTerm are in front only with that very pane: %s', async (isFocused) => {
  const windows = [1, 2].map((id) => ({ id, is_focused: (id === 2) === isFocused }));
  const listing = [{ id: 1, is_focused: true, tabs: [{ id: 1, is_focused: true, windows }] }];
  let heard = '';
  const server = createServer((socket) =>
    socket.on('data', (request) => {
      heard += request;
      socket.end(`\x1bP@kitty-cmd${JSON.stringify({ ok: true, data: JSON.stringify(listing) })}\x1b\\`);
    }),
  ).listen(SOCKET);
  onTestFinished(() => void server.close());
  const kitty = await terminal('darwin', KITTY, []);
  expect([await kitty.isInFront(), await kitty.raise()]).toEqual([isFocused, true]);
  expect(heard).toContain('"match":"id:2"');

  const clients = JSON.stringify([{ focused_pane_id: isFocused ? 4 : 5 }]);
  const wezterm = await terminal('darwin', WEZTERM, [...MAC, [/list-clients/, clients]]);
  expect([await wezterm.isInFront(), await wezterm.raise()]).toEqual([isFocused, true]);
  expect(wezterm.asked.flat()).toContain('--pane-id=4');
});

test('Windows Terminal is raised, but never known to be in front', async () => {
  const found = await terminal('win32', { pid: '8', WT_SESSION: 'a' }, [[/powershell/, 'True']]);
  expect([await found.isInFront(), await found.raise()]).toEqual([false, true]);
});

test('an X11 window is told by its process, then by its id or its folder', () => {
  const windows = [
    { id: 1, pid: 10, className: 'XTerm', title: '' },
    { id: 2, pid: 20, className: 'Code', title: 'a.ts - shop - Visual Studio Code' },
    { id: 3, pid: 20, className: 'Code', title: 'blog - Visual Studio Code' },
  ];
  const ids = (lineage: number[]) =>
    candidates({ origin: { pid: '5', WINDOWID: '1' }, lineage }, windows).map(({ id }) => id);
  expect([ids([5, 10]), ids([5, 20, 10]), ids([5]), ids([])]).toEqual([[1], [2, 3], [1], []]);
  expect(windowOfFolder('/src/shop/lib', windows)?.id).toBe(2);
  expect(windowOfFolder('/src/other', windows)).toBeUndefined();
});

test('on macOS WezTerm is asked through its app when the command is not on PATH', async () => {
  const found = await terminal('darwin', WEZTERM, [
    ...MAC,
    [/^\/Applications\/WezTerm.app.*list-clients/, '[{"focused_pane_id":4}]'],
  ]);
  expect(await found.isInFront()).toBe(true);
});

test.each([
  ['a hook in a session of its own', '70 60 70 0\n60 50 60 60\n50 40 50 60\n40 1 40 0', 50],
  ['a terminal within another', '70 60 70 70\n60 50 60 60\n50 1 50 60', 70],
  ['an app with no terminal', '70 60 70 0\n60 1 60 0', 60],
  ['a process that is not listed', '', undefined],
])('without /proc, the origin of %s is a process that lasts', (_, listing, lasting) => {
  expect(lastingAncestor(listedAncestors(70, `1 0 1 0\n${listing}`))).toBe(lasting);
});

const REMOTE_EDITOR = { pid: '9', TERM_PROGRAM: 'vscode', PWD: '/src/shop/lib' };

test.each([
  [{ kind: 'ssh', host: 'me@build' }, '/src/shop/lib', 2],
  [{ kind: 'ssh', host: 'build' }, '/src/api', 3],
  [{ kind: 'ssh', host: 'build' }, '/tmp', undefined],
  [{ kind: 'ssh', host: 'gpu' }, '/tmp', 4],
  [{ kind: 'ssh', host: 'other' }, '/src/shop', undefined],
  [{ kind: 'docker', container: 'dev' }, '/workspaces/shop', 5],
  [{ kind: 'command' }, '/src/api', 3],
  [{ kind: 'command' }, '/src/shop', undefined],
])("a remote editor's terminal on %o in %s is in window %s", (via, PWD, id) => {
  const windows = [
    ['firefox', 'shop [SSH: build] - a search'],
    ['Code', 'a.ts - shop - Visual Studio Code'],
    ['Code', '● a.ts - shop [SSH: build] - Visual Studio Code'],
    ['Cursor', 'api (Workspace) [SSH: build] - Cursor'],
    ['Code', 'shop [SSH: gpu] - Visual Studio Code'],
    ['Code', 'a.ts - shop [Dev Container: Node - 22] - Visual Studio Code'],
  ].map(([className, title], id) => ({ id, pid: 1, className, title }));
  expect(remoteWindow(nearOrigin({ ...REMOTE_EDITOR, PWD }, '@far', via)!, windows)?.id).toBe(id);
});

test("on macOS a remote editor's terminal raises the fork that it belongs to, if that runs", async () => {
  const running: [RegExp, string][] = [
    [/ps -A/, '  7 /Applications/Cursor.app/Contents/MacOS/Cursor'],
    [/ps -E .* 7$/, 'Cursor __CFBundleIdentifier=the.editor'],
    [/open -b the.editor/, ''],
  ];
  const raise = async (server: string) => {
    const far = { ...REMOTE_EDITOR, VSCODE_GIT_ASKPASS_NODE: `/home/me/${server}/bin/node` };
    return (await terminal('darwin', nearOrigin(far, '@far', undefined)!, running)).raise();
  };
  expect([await raise('.cursor-server'), await raise('.vscode-server')]).toEqual([true, false]);
});
