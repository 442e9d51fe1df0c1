// npm test [-- unit|e2e [ARGUMENT…]]. The arguments go to vitest or Playwright.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { electronBinary, prepare, root, run, say } from './prepare.mjs';
import { readResults, unexpectedSkips } from './test-results.mjs';

const [only, ...args] = process.argv.slice(2);
if (only !== undefined && only !== 'unit' && only !== 'e2e') {
  say('usage: npm test [-- unit|e2e [FILE…]]');
  process.exit(2);
}

prepare();
const { checkSandbox, installTestTools } = await import('./test-tools.mjs');
installTestTools();
const electron = await electronBinary();
if (only !== 'unit') checkSandbox(electron);
process.env.TEST_ELECTRON = electron;
// It triples the start-up of every Node that a test runs, and no test leaves the machine.
delete process.env.NODE_EXTRA_CA_CERTS;

function vitest(runtime, report, variables) {
  // A filter may match only the tests of the other runtime.
  const options = [
    '--passWithNoTests',
    '--reporter=default',
    '--reporter=json',
    `--outputFile.json=${report}`,
  ];
  const script = path.join(root, 'node_modules', 'vitest', 'vitest.mjs');
  return run(runtime, [script, 'run', ...args, ...options], { env: { ...process.env, ...variables } });
}

function playwright(report) {
  const script = path.join(root, 'node_modules', '@playwright', 'test', 'cli.js');
  const env = { ...process.env, PLAYWRIGHT_JSON_OUTPUT_FILE: report };
  return run(process.execPath, [script, 'test', '--reporter=list,json', ...args], { env });
}

const steps = [
  ['unit', (report) => vitest(process.execPath, report)],
  // See vitest.config.ts for what runs on which.
  ['unit', (report) => vitest(electron, report, { ELECTRON_RUN_AS_NODE: '1' })],
  ['e2e', playwright],
].filter(([kind]) => !only || kind === only);

const reports = mkdtempSync(path.join(tmpdir(), 'aide-notify-reports-'));
const reportOf = (index) => path.join(reports, `${index}.json`);
const hasPassed = steps.map(([, step], index) => step(reportOf(index))).every((status) => status === 0);
const results = steps.flatMap((_, index) => readResults(reportOf(index)));
rmSync(reports, { recursive: true });

// A filter on titles skips tests too.
const skips = process.env.CI && args.length === 0 ? unexpectedSkips(results) : [];
const problems = skips.map(
  ({ file, title }) =>
    `This skip names no need of tests/support/needs.mjs that this system may lack: ${path.relative(root, file)}: ${title}`,
);
if (!results.some(({ outcome }) => outcome === 'ran')) problems.push('No test ran.');
problems.forEach(say);
process.exit(hasPassed && problems.length === 0 ? 0 : 1);
