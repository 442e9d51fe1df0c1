// An invented day's work, for the window's tests and the docs' screenshots.
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { callApp } from '../../electron/transport/socket/client';
import type { Sandbox } from './sandbox';

const MINUTE = 60_000;
const paint = (code: string) => (text: string) => `\x1b[${code}m${text}\x1b[0m`;
const [red, green, yellow, cyan, dim] = ['91', '32', '93', '96', '90'].map(paint);

function typeError(place: string, code: number, message: string, source: string, marked: string) {
  const [file, line, column] = place.split(':');
  const underline = ' '.repeat(source.indexOf(marked)) + red('~'.repeat(marked.length));
  return [
    `${cyan(file)}:${yellow(line)}:${yellow(column)} - ${red('error')}${dim(` TS${code}: `)}${message}`,
    '',
    `${dim(line)} ${source}`,
    `${' '.repeat(line.length)} ${underline}`,
    '',
  ];
}

const BUILD_LOG = [
  ...['schema', 'currency', 'tax', 'ledger', 'customers', 'webhooks', 'exports', 'email'].map(
    (name, index) => `${green('✓')} packages/${name} ${dim(`${120 + index * 37}ms`)}`,
  ),
  'Generating clients 10%\rGenerating clients 60%\rGenerating clients 100%',
  '',
  ...typeError(
    'src/invoice.ts:42:9',
    2322,
    "Type 'string' is not assignable to type 'number'.",
    '  const total: number = formatMoney(sum);',
    'total',
  ),
  ...typeError(
    'src/refund.ts:17:24',
    2339,
    "Property 'chargeId' does not exist on type 'Payment'.",
    '  await refund(payment.chargeId);',
    'chargeId',
  ),
  'Found 2 errors in 2 files.',
  '',
].join('\n');

/** Two projects whose tasks really run: `build` of the first fails, and `dev` of the second goes on. */
export function projects(box: Sandbox) {
  const node = (label: string, script: string, more = {}) => ({
    label,
    type: 'process',
    command: 'node',
    args: ['-e', script],
    ...more,
  });
  const replay = "process.stdout.write(fs.readFileSync('build.log')); process.exitCode = 2";
  const billing = box.workspace('src/billing-svc', {
    '.git/HEAD': 'ref: refs/heads/refunds\n',
    'build.log': BUILD_LOG,
    'src/invoice.ts': '',
    'src/refund.ts': '',
    '.vscode/tasks.json': {
      version: '2.0.0',
      tasks: [
        node('build', replay, { group: 'build', detail: 'tsc --build', problemMatcher: '$tsc' }),
        node('test', '', { group: 'test', detail: 'vitest run' }),
        node('test:contract', '', { group: 'test', detail: 'pact-verifier --provider billing' }),
        node('lint', '', { detail: 'eslint .' }),
        node('migrate', '', { detail: 'Apply pending migrations' }),
        node('seed', '', { detail: 'Fill the local database with sample invoices' }),
        node('deploy', '${input:stage} ${input:note}', { detail: 'Release this branch' }),
      ],
      inputs: [
        {
          id: 'stage',
          type: 'pickString',
          description: 'Where to deploy',
          options: ['staging', 'production'],
        },
        { id: 'note', type: 'promptString', description: 'Release note' },
      ],
    },
  });
  const serve = "console.log('Ready in 412 ms'); setInterval(() => {}, 1e6)";
  const storefront = box.workspace('src/storefront', {
    '.vscode/tasks.json': {
      version: '2.0.0',
      tasks: [
        node('dev', serve, { detail: 'vite' }),
        node('e2e', '', { group: 'test', detail: 'playwright test' }),
      ],
    },
  });
  return { billing, storefront };
}

const NAMES = `admin analytics auth catalog cli design-system docs emails gateway infra inventory ledger mobile
  notifier orders payments pricing reports scheduler search shipping status-page support uploads webhooks`;
const PACKAGES = `api auth cart charts checkout config db email forms i18n icons logger payments router search
  tokens ui utils web worker`;
const SCRIPTS = {
  build: 'tsc --build',
  dev: 'vite',
  test: 'vitest run',
  'test:watch': 'vitest',
  lint: 'eslint .',
  format: 'prettier --write .',
  typecheck: 'tsc --noEmit',
  coverage: 'vitest run --coverage',
  docs: 'typedoc',
  clean: 'rimraf dist',
};

/** Adds 28 projects: two of one name, and a monorepo with 200 scripts in its packages. */
export async function addManyProjects(box: Sandbox) {
  const plain = [...NAMES.split(/\s+/).map((name) => `src/${name}`), 'src/api', 'clients/api'];
  const folders = plain.map((folder) => box.workspace(folder, { 'package.json': { scripts: SCRIPTS } }));
  const packages = PACKAGES.split(/\s+/).map((name) => [
    `packages/${name}/package.json`,
    { name, scripts: SCRIPTS },
  ]);
  const monorepo = box.workspace('src/platform', {
    'package.json': { workspaces: ['packages/*'], scripts: { build: 'turbo build', test: 'turbo test' } },
    ...Object.fromEntries(packages),
  });
  for (const path of [...folders, monorepo]) await box.call('addWorkspace', { path });
}

const SUMMARY = `The checkout test failed because it clicked **Pay now** before the payment sheet had opened.

## What changed

- \`checkout.spec.ts\` waits for the sheet instead of sleeping for two seconds
- \`PaySheet.tsx\` sets \`aria-busy\` while it loads, so tests and screen readers can tell

\`\`\`ts
await expect(page.getByRole('dialog', { name: 'Payment' })).toBeVisible();
\`\`\`

| Suite | Before | After |
|---|---|---|
| checkout | 17 of 20 | 20 of 20 |
| cart | 20 of 20 | 20 of 20 |

I left the two other sleeps in \`cart.spec.ts\` alone. Shall I replace them too?`;

/** What came in before now, oldest first. */
function earlierEvents({ billing, storefront }: ReturnType<typeof projects>, home: string) {
  const places = {
    billing: { workspace: billing, project: 'billing-svc', repository: 'billing-svc', branch: 'refunds' },
    storefront: { workspace: storefront, project: 'storefront', repository: 'storefront', branch: 'main' },
    infra: { workspace: path.join(home, 'src', 'infra'), project: 'infra' },
  };
  type Place = keyof typeof places;
  const origin = { TERM_PROGRAM: 'example' };
  const ago = (minutes: number) => ({ key: `day:${minutes}`, at: Date.now() - (minutes + 0.5) * MINUTE });
  const job = (minutes: number, place: Place, label: string, seconds: number, cause?: string) => ({
    kind: 'job.ended',
    ...ago(minutes),
    job: {
      id: `day-${minutes}`,
      kind: 'task',
      label,
      ...places[place],
      command: 'npm',
      args: ['run', label],
      status: cause ? 'failed' : 'passed',
      startedFrom: 'terminal',
      startedAt: ago(minutes).at - seconds * 1_000,
      endedAt: ago(minutes).at,
      exitCode: cause ? 1 : 0,
      signal: null,
      problems: [],
      cause,
    },
  });
  const command = (minutes: number, seconds: number, exitCode = 0) => ({
    kind: 'command.ended',
    ...ago(minutes),
    ...places.infra,
    program: 'terraform',
    exitCode,
    durationMs: seconds * 1_000,
    origin,
  });
  const agent = (
    minutes: number,
    name: string,
    place: Place,
    signal: string,
    text: string,
    message?: string,
  ) => ({
    kind: 'agent',
    ...ago(minutes),
    ...places[place],
    agent: name,
    session: `${name} in ${place}`,
    signal,
    prompt: text,
    text,
    message,
    origin,
  });
  return [
    ...[288, 297, 274, 301, 281].map((seconds, run) => job(1_900 - run * 50, 'billing', 'test', seconds)),
    job(1_650, 'billing', 'test', 96, 'tax.test.ts › rounds half to even'),
    job(1_600, 'billing', 'test', 305),
    job(1_560, 'storefront', 'e2e', 498),
    command(1_520, 187),
    job(1_500, 'storefront', 'e2e', 512),
    ...[21, 19, 24, 20, 22, 18, 21].map((seconds, run) => job(400 - run * 25, 'billing', 'lint', seconds)),
    command(230, 244),
    command(190, 71, 1),
    job(140, 'storefront', 'e2e', 431, 'checkout.spec.ts:88 Timed out waiting for "Pay now"'),
    {
      kind: 'message',
      ...ago(139),
      severity: 'info',
      source: 'hook',
      project: 'storefront',
      title: 'Hook: git log --oneline -3',
      detail: '4be91c2 Move the pay button into the sheet\n90aa3f1 Cache the cart\n1c07d55 Bump vite',
    },
    agent(110, 'Codex', 'storefront', 'finished', 'I can reproduce it: 3 of 20 runs time out.'),
    agent(
      75,
      'Codex',
      'storefront',
      'finished',
      'The checkout test failed because it clicked Pay now too early.',
      SUMMARY,
    ),
    job(48, 'billing', 'test', 312),
    {
      kind: 'message',
      ...ago(26),
      severity: 'success',
      source: 'user',
      project: 'infra',
      title: 'Staging is deployed',
      body: 'Release 2.14.0, 3 of 3 replicas healthy',
      url: 'https://ci.example.com/deploys/214',
    },
    agent(9, 'OpenCode', 'storefront', 'question', 'Keep the old cart API as a fallback, or remove it?'),
    agent(2, 'Claude Code', 'billing', 'approval', 'Bash: npm run migrate -- --env staging'),
  ];
}

/** Fills the running app's inbox, then runs the build that fails. Returns that build's notification. */
export async function liveTheDay(box: Sandbox) {
  const folders = projects(box);
  for (const path of Object.values(folders)) await box.call('addWorkspace', { path });
  const { ids } = await box.call('submit', { events: earlierEvents(folders, box.home) });
  await box.call('markRead', { selection: { ids: ids.slice(0, -3) }, read: true });
  await box.call('runTask', { workspace: folders.billing, label: 'build', startedFrom: 'window' });
  return { ...folders, build: await box.notification('build failed') };
}

/** The day's earlier runs arrive as events, so the record of what ran last is written here. Call it before the app starts. */
export function rememberEarlierRuns(box: Sandbox) {
  const ran = (project: string, minutesAgo: Record<string, number>) => ({
    workspace: path.join(box.home, 'src', project),
    answers: [],
    runs: Object.entries(minutesAgo).map(([label, minutes]) => [label, Date.now() - minutes * MINUTE]),
    pinned: [],
  });
  const workspaces = [ran('storefront', { e2e: 140 }), ran('billing-svc', { lint: 250, test: 48 })];
  box.settings({});
  writeFileSync(path.join(box.state, 'task-history.json'), JSON.stringify({ version: 1, workspaces }));
}

/** These calls last until the app quits. */
const hold = (box: Sandbox, name, input) =>
  void callApp(name, input, { home: box.state, scope: 'agent', timeoutMs: 0 }).catch(() => {});
const request = (box: Sandbox, event, requestId: string, details) =>
  hold(box, 'holdRequest', { event: { ...event, key: requestId, requestId }, details });
const choices = (grants: string) => [
  { id: 'allow', label: 'Allow', effect: 'allow' },
  { id: 'always', label: 'Always allow', effect: 'always', grants },
  { id: 'deny', label: 'Deny', effect: 'deny', takesReason: true },
];

/** Makes the day's agents answerable from the window, as their hooks would, and starts one more that is at work. */
export async function holdTheRequests(box: Sandbox, folders: ReturnType<typeof projects>) {
  const [finished, question, approval] = earlierEvents(folders, box.home)
    .filter(({ kind }) => kind === 'agent')
    .slice(-3);
  request(box, approval, 'migrate', {
    kind: 'approval',
    tool: 'Bash',
    description: 'Add the refunds table on staging, then check that it can be rolled back',
    parts: [
      {
        type: 'command',
        text: 'npm run migrate -- --env staging &&\n  npm run migrate:verify -- --env staging',
      },
    ],
    choices: choices('Runs npm run migrate in billing-svc without asking.'),
  });
  const options = [
    { label: 'Keep it', description: 'The mobile app calls it until its next release' },
    { label: 'Remove it', description: 'Deletes 340 lines and two feature flags' },
  ];
  request(box, question, 'cart', {
    kind: 'question',
    questions: [{ id: 'cart', question: question.text, options, freeText: true }],
  });
  hold(box, 'awaitReply', { agent: finished.agent, session: finished.session });
  const working = {
    ...approval,
    key: 'working',
    session: 'export',
    signal: 'back',
    title: 'Export invoices as CSV',
  };
  await box.call('submit', { events: [{ ...working, at: Date.now() - 4 * MINUTE, branch: 'csv-export' }] });
}

const PLAN = `# Refund a payment in parts

A refund is all or nothing today, because \`refund()\` takes only a charge.

## Steps

1. Add a \`refunds\` table, with the amount and the reason
2. Let \`refund()\` take an amount, and refuse more than what is left
3. Show each refund as a line of its invoice

## Out of scope

- Refunds in another currency than the payment's`;

const INVOICE = `export function totalOf(invoice: Invoice): number {
  const sum = invoice.lines.reduce((all, line) => all + line.amount, 0);
  const total: number = formatMoney(sum);
  return total;
}`;

const PATCH = `@@ -12,7 +12,6 @@ export function addItem(cart: Cart, item: Item) {
   const known = cart.items.find(({ sku }) => sku === item.sku);
-  if (flags.legacyCart) return legacy.addItem(cart.id, item.sku, item.quantity, { notifySubscribers: true });
-  if (known) known.quantity++;
+  if (known) known.quantity += item.quantity;
   else cart.items.push(item);
 }`;

/** Four more agents ask: for a plan, an edit, a patch and the answers to two questions. */
export function holdMoreRequests(box: Sandbox, folders: ReturnType<typeof projects>) {
  const [finished, , approval] = earlierEvents(folders, box.home)
    .filter(({ kind }) => kind === 'agent')
    .slice(-3);
  const ask = (like, signal: string, text: string, details) =>
    request(box, { ...like, at: Date.now(), session: text, signal, text, message: undefined }, text, details);
  const edits = choices('Edits files without asking, for the rest of this session.');
  const after = INVOICE.replace('formatMoney(sum)', 'sum - refunded(invoice)');
  const labelled = (...labels: string[]) => labels.map((label) => ({ label }));

  ask(approval, 'approval', 'Refund a payment in parts', {
    kind: 'plan',
    parts: [{ type: 'markdown', text: PLAN }],
    choices: edits,
  });
  ask(approval, 'question', 'Which database should the tests use?', {
    kind: 'question',
    questions: [
      {
        id: 'database',
        header: 'Database',
        question: 'Which database should the tests use?',
        options: labelled('Postgres in Docker', 'SQLite in memory'),
        freeText: true,
      },
      {
        id: 'checks',
        header: 'Checks',
        question: 'What should run before each commit?',
        options: labelled('Lint', 'Types', 'Unit tests'),
        multiSelect: true,
      },
    ],
  });
  ask(finished, 'approval', 'Change src/cart.ts', {
    kind: 'approval',
    parts: [{ type: 'diff', file: 'src/cart.ts', text: PATCH }],
    choices: edits,
  });
  ask(approval, 'approval', 'Edit: src/invoice.ts', {
    kind: 'approval',
    tool: 'Edit',
    parts: [{ type: 'edit', file: path.join(folders.billing, 'src', 'invoice.ts'), before: INVOICE, after }],
    choices: edits,
  });
}
