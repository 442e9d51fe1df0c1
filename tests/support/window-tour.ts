// The tour visits every view and dialog of the window, with an invented day's work in them.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Page } from 'playwright';
import type { Sandbox } from './sandbox';
import { until } from './until';
import { addManyProjects, holdMoreRequests, holdTheRequests, liveTheDay } from './working-day';

interface Stage {
  box: Sandbox;
  /** This home stands for another machine. */
  remote: Sandbox;
  page: Page;
}

/** The tour calls this at each view, with a text that shows once the view is ready. */
type Stop = (name: string, text: string | RegExp) => Promise<void>;

function controlsOf(page: Page) {
  const click = (name: string | RegExp) => page.getByRole('button', { name }).first().click();
  return {
    click,
    open: (text: string) => page.getByRole('row').filter({ hasText: text }).first().click(),
    show: (view: string) =>
      page.getByRole('navigation', { name: 'Views' }).getByRole('button', { name: view }).click(),
    async choose(menu: string | RegExp, name: string) {
      await click(menu);
      await page.getByRole('menuitem', { name }).click();
    },
    async press(...keys: string[]) {
      for (const key of keys) await page.keyboard.press(key);
    },
  };
}

export async function tourTheWindow(stage: Stage, stop: Stop) {
  const { show } = controlsOf(stage.page);
  await stop('first-run', 'Connect a coding agent');
  await show('Sessions');
  await stop('sessions-empty', 'No agent is running');
  await show('Tasks');
  await stop('tasks-empty', 'No projects yet');
  await show('Inbox');
  const day = await liveTheDay(stage.box);
  for (const part of [inbox, triage, tasks, hooks, settings, requests, machines])
    await part(stage, stop, day);
}

type Day = Awaited<ReturnType<typeof liveTheDay>>;

async function inbox({ box, page }: Stage, stop: Stop, { build, billing, storefront }: Day) {
  const { click, open, show, press } = controlsOf(page);
  await box.call('runTask', { workspace: storefront, label: 'dev', startedFrom: 'window' });
  await box.call('pinTask', { workspace: billing, label: 'test', pinned: true });
  await page.getByRole('list', { name: 'Running now' }).waitFor();
  await stop('checklist', '1 of');
  await box.call('setSetting', { key: 'window.checklist', value: false });
  await holdTheRequests(box, { billing, storefront });
  await box.call('open', { id: build.id });
  await stop('inbox', 'Found 2 errors');
  await page.getByText('2 errors', { exact: true }).click();
  await page.getByLabel('Search the output').fill('error');
  await stop('log-search', '1 of 3');
  await open('Codex finished');
  await stop('agent', 'This session');
  await open('terraform');
  await stop('command', 'Recent runs');
  await open('Hook:');
  await stop('hook-output', 'Details');
  await open('e2e failed');
  await click('3 runs');
  await stop('runs', 'Shown');
  await press('Escape');
  await open('OpenCode');
  await stop('question', 'Send answer');
  await open('Claude Code');
  await stop('approval', 'Always allow');
  await show('Sessions');
  await stop('sessions', 'Export invoices');
  await show('Inbox');
  await open('is deployed');
  await stop('message', 'Open link');
  await page.getByRole('list', { name: 'Running now' }).getByRole('button').click();
  await stop('running', 'Ready in');
}

async function triage({ page }: Stage, stop: Stop) {
  const { click, open, show, press } = controlsOf(page);
  await open('build failed');
  await press('m');
  await page.getByLabel('Mute everything in').check();
  await stop('mute', 'This silences');
  await press('Escape', 's');
  await stop('snooze', 'Next week');
  await press('Escape', '?');
  await stop('keys', 'Keyboard shortcuts');
  await press('Escape');
  await show('Inbox');
  await press('Shift+J', 'Shift+J');
  await stop('selection', '3 selected');
  await press('Escape', 'Shift+F');
  await page.locator(':focus').selectOption('billing-svc');
  await page.getByLabel('Search notifications').fill('passed');
  await stop('search', 'lint passed');
  await page.getByLabel('Search notifications').fill('nothing');
  await stop('no-match', 'Nothing matches');
  await click('Show everything');
}

async function tasks({ box, page }: Stage, stop: Stop) {
  const { click, show, choose, press } = controlsOf(page);
  await addManyProjects(box);
  await show('Tasks');
  await click('Overview');
  await stop('overview', 'Pinned');
  await click(/^platform/);
  await click(/^packages\/cart/);
  await stop('monorepo', 'tsc --noEmit');
  await page.getByLabel('Search tasks').fill('api test');
  await stop('tasks-search', 'Search results');
  await click(/^billing-svc/);
  await stop('tasks', /5m 12s/);
  await click('Run deploy');
  await stop('inputs', 'Where to deploy');
  await press('Escape');
  await choose('Add', 'Connect to a server…');
  await stop('server', 'Address');
  await press('Escape', 'ControlOrMeta+k');
  await stop('palette-empty', 'Mark all read');
  await page.keyboard.type('test');
  await stop('palette', 'vitest run');
  await press('Escape');
}

async function hooks({ box, page }: Stage, stop: Stop) {
  const { click, show, press } = controlsOf(page);
  const write = (...hooks: object[]) => box.workspace('src/billing-svc', { '.aide/hooks.json': { hooks } });
  const trusted = [
    { event: 'task.failed', command: ['git', 'log', '--oneline', '-3'], show: true },
    { event: 'task.failed', command: ['sh', '-c', 'cp "$AIDE_OUTPUT_FILE" last-failure.log'] },
    { event: 'task.completed', command: ['npm', 'run', 'coverage-report'], timeout_ms: 60_000 },
    { event: 'task.started', command: ['docker', 'compose', 'up', '--detach', 'postgres'] },
  ];
  await box.ok(['trust', write(...trusted)]);
  await until('the hooks', async () =>
    (await box.call('listHooks', {})).scopes.some(({ hooks }) => hooks[0]),
  );
  await show('Hooks');
  await stop('hooks-list', 'coverage-report');
  await page.getByRole('button', { name: 'Edit' }).last().click();
  await stop('hooks', 'Runs as');
  await page.getByLabel('Command', { exact: true }).fill('echo "exit $AIDE_EXIT_CODE"');
  await page.getByRole('dialog').getByRole('button', { name: 'Test' }).click();
  await stop('hook-test', 'exit code 0');
  await press('Escape');
  write(
    ...trusted,
    { event: 'task.completed', command: ['curl', '-d', 'passed', 'https://ci.example.com/status'] },
    { event: 'task.started', command: ['make', 'fixtures'] },
  );
  await stop('hooks-unapproved', 'for your approval');
  await click('Approvals');
  await stop('approvals', 'Revoke all');
  await press('Escape');
  await click('All projects');
  await stop('hooks-empty', 'No hooks yet');
}

async function settings({ box, page }: Stage, stop: Stop) {
  const { click, show, press } = controlsOf(page);
  await show('Settings');
  await stop('settings-general', 'Global shortcut');
  await click('Shells and terminals');
  await stop('settings', 'Ignored programs');
  await box.call('setSetting', { key: 'notifications.quietHours', value: '22:00-07:00' });
  await box.call('setSetting', { key: 'notifications.mute.projects', value: ['docs', 'status-page'] });
  for (const [section, text] of Object.entries({
    Notifications: 'Sound',
    'Pause and mute': 'Quiet hours',
    'Coding agents': 'Codex',
    History: 'Keep logs for',
    Phone: 'Forward to',
  })) {
    await click(section);
    await stop(`settings-${section.toLowerCase().replaceAll(' ', '-')}`, text);
  }
  await click('Pair a phone…');
  await stop('pairing', 'ntfy server');
  const server = createServer((_, reply) => reply.end('{}')).listen(0, '127.0.0.1');
  await once(server, 'listening');
  await page.getByLabel('ntfy server').fill(`http://127.0.0.1:${(server.address() as AddressInfo).port}`);
  await click('Make the topics');
  await stop('pairing-code', 'Keep it to yourself');
  await press('Escape');
  await box.call('setSetting', { key: 'ntfy.publish', value: null });
  server.close();
  await page.getByLabel('Search settings').fill('log');
  await page.getByLabel('Keep logs for').fill('a week');
  await press('Enter');
  await stop('settings-search', 'Not saved');
  await press('Escape');
  await page.getByLabel('Keep logs for').fill('1');
  await press('Enter');
  await stop('confirmation', 'Delete history?');
  await press('Escape');
}

async function requests({ box, page }: Stage, stop: Stop, day: Day) {
  const { click, open, show, press } = controlsOf(page);
  await box.call('setSetting', { key: 'notifications.quietHours', value: null });
  await show('Tasks');
  holdMoreRequests(box, day);
  await stop('toasts', 'Edit: src/invoice.ts');
  await show('Inbox');
  await open('Refund a payment');
  await stop('plan', 'Out of scope');
  await open('Edit: src/invoice.ts');
  await stop('diff', 'Always allow');
  await open('src/cart');
  await stop('patch', '@@');
  await open('Which');
  await stop('questions', 'Send answer');
  await open('Edit: src/invoice.ts');
  await click(/^Allow/);
  await page.getByText('Sent to').waitFor();
  await open('Edit: src/invoice.ts');
  await stop('answered', 'You answered');
  await open('e2e failed');
  await click('Send to agent…');
  await stop('send-to-agent', 'Send to Codex');
  await press('Escape', 'Delete');
  await stop('undo', 'Deleted 3');
  await box.call('setSetting', { key: 'notifications.os.enabled', value: false });
  await box.call('setSetting', { key: 'notifications.pausedUntil', value: Date.now() + 3_600_000 });
  await stop('offer', 'Turn them on?');
  await click('Not now');
  await click(/^Menu$/);
  await stop('menu', 'Resume notifications');
  await page.keyboard.press('Escape');
  await box.call('setSetting', { key: 'notifications.pausedUntil', value: null });
}

async function machines({ box, remote, page }: Stage, stop: Stop) {
  const { click, choose, press, show } = controlsOf(page);
  await choose(/^Menu$/, 'Machines…');
  await stop('machine-form', 'Reach it by');
  await press('Escape');
  if (process.platform === 'win32') return;
  remote.workspace('.', { '.claude/settings.json': {} });
  const shell = ['env', `HOME=${remote.home}`, `AIDE_NOTIFY_HOME=${remote.state}`, 'sh', '-c'];
  const enter = `#!/bin/sh\ntest ! -e ~/unplugged || { echo 'No route to host' >&2; exit 255; }\nexec ${shell.join(' ')} "$1"`;
  box.workspace('bin', { 'gpu-shell': enter });
  await box.ok(['connect', '--name', 'gpu-box', '--', 'bin/gpu-shell']);
  await choose(/^Menu$/, 'Machines…');
  await click('Set up gpu-box');
  await page.getByRole('button', { name: 'Connect Claude Code' }).waitFor();
  await stop('machines', 'Agents and shells');
  box.workspace('.', { unplugged: '' });
  await remote.quit();
  await stop('machines-lost', 'Out of reach');
  await press('Escape');
  await show('Inbox');
  await stop('disconnected', 'is out of reach');
  await click('See why');
  await page.getByRole('dialog', { name: 'Machines' }).waitFor();
}
