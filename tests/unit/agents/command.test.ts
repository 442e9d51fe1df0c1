import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer, type Socket } from 'node:net';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { takeOverSocket } from '../../../electron/platform/files/claim';
import { sandbox, spooled, told } from '../../support/agents';

const SILENT = { code: 0, stdout: '', stderr: '' };
const stop = JSON.stringify({ session_id: 's', hook_event_name: 'Stop', last_assistant_message: 'Done.' });

test.each([
  [[], ''],
  [['--help'], ''],
  [['nobody'], stop],
  [['claude', '--bad', '-x'], '{"model":'],
  [['claude'], Buffer.from([0xff, 0xfe, 0, 0x7b])],
  [['gemini'], `{"a":${'['.repeat(200_000)}${']'.repeat(200_000)}}`],
])('it is silent and exits 0 on bad input %#', async (args, input) => {
  const box = sandbox();
  expect(await box.cli(['agent', ...args], { input })).toEqual(SILENT);
  expect(spooled(box)).toEqual([]);
});

test('it is silent when nothing can be stored', async () => {
  const box = sandbox();
  const file = path.join(box.workspace('plain', { file: '' }), 'file');
  expect(await box.cli(['agent', 'claude', stop], { env: { AIDE_NOTIFY_HOME: file } })).toEqual(SILENT);
});

test.each([
  ['a whole payload', `\uFEFF\uFEFF${stop}`, ['finished: Done.']],
  ['half a payload', stop.slice(0, 20), []],
])('it does not wait for a pipe that stays open after %s', async (_, input, expected) => {
  const box = sandbox();
  const child = box.spawn(['agent', 'claude']);
  child.stdin.write(input);
  expect(await once(child, 'exit')).toEqual([0, null]);
  expect(told(spooled(box))).toEqual(expected);
});

test('it does not wait for an app that does not answer', async () => {
  const box = sandbox();
  const sockets: Socket[] = [];
  const frozen = createServer((socket) => sockets.push(socket.on('error', () => {})));
  const close = await takeOverSocket(frozen, box.state, 'app');
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
    close();
  });
  expect(await box.cli(['agent', 'codex', stop])).toEqual(SILENT);
  expect(told(spooled(box))).toEqual(['finished: Done.']);
});

test('nothing of a payload is stored but its wording', async () => {
  const box = sandbox();
  const details = { type: 'edit', newContent: 'private '.repeat(4_000), fileName: 'a.ts' };
  const common = { user_email: 'private@example.com', prompt: 'private', transcript_path: '/private' };
  const edit = { hook_event_name: 'Notification', notification_type: 'ToolPermission', details, ...common };
  await box.ok(['agent', 'gemini'], { input: JSON.stringify(edit) });
  await box.ok(['agent', 'cursor'], {
    input: JSON.stringify({ hook_event_name: 'afterAgentResponse', text: 'Hi', ...common }),
  });

  expect(told(spooled(box))).toEqual(['approval: Edit: a.ts']);
  const files = readdirSync(box.state, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  expect(files).toHaveLength(5);
  for (const file of files)
    expect(readFileSync(path.join(file.parentPath, file.name), 'utf8')).not.toMatch(/private(?!\/(var|tmp))/);
});

test('it loads neither zod nor commander', async () => {
  const box = sandbox();
  // A file whose compiled code is cached is read, but is not in `require.cache`.
  const spy = `
    const fs = require('fs');
    const [read, files] = [fs.readFileSync, []];
    fs.readFileSync = (file, ...rest) => (String(file).endsWith('.cjs') && files.push(file), read(file, ...rest));
    process.on('exit', () => fs.writeFileSync('loaded.json', JSON.stringify([...files, ...Object.keys(require.cache)])));`;
  box.workspace('.', { 'spy.cjs': spy });
  await box.ok(['agent', 'claude', stop], { env: { NODE_OPTIONS: '--require ./spy.cjs' } });
  const loaded: string[] = JSON.parse(readFileSync(path.join(box.home, 'loaded.json'), 'utf8'));
  const code = loaded.map((file) => readFileSync(file, 'utf8')).join();
  expect(code).toContain('PermissionRequest');
  expect(code).not.toMatch(/ZodError|CommanderError/);
});
