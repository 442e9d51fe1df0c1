// node build/wine.mjs [checks|unit|e2e [ARGUMENT…]]: runs tests on conda-forge's Windows Node and PowerShell, under Wine.
// It needs Linux x64, micromamba, and Debian's wine and wine64. Electron is not run: no Windows build of it is fetched.
import { closeSync, cpSync, existsSync, mkdtempSync, openSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { prepare, readJson, root, run, runOrExit, say } from './prepare.mjs';

/** The tests of `npm test` that run programs as tasks, and need no Electron. */
const USUAL = {
  unit: [
    'tasks/running',
    'tasks/levels',
    'tasks/quoting',
    'tasks/dependencies',
    'process/windows',
    'hooks/execute',
    'transport/socket',
  ],
  e2e: ['run.test.ts'],
};
const [only, ...given] = process.argv.slice(2);
if (only !== undefined && only !== 'checks' && !(only in USUAL)) {
  say('usage: node build/wine.mjs [checks|unit|e2e [ARGUMENT…]]');
  process.exit(2);
}

prepare();
const { default: which } = await import('which');
for (const program of ['wine', 'wineserver', 'micromamba']) {
  if (which.sync(program, { nothrow: true })) continue;
  say(`${program} is not installed. Debian's packages are wine and wine64; micromamba is conda-forge's.`);
  process.exit(1);
}

const node = path.join(condaPackage('windows-node', 'nodejs=22'), 'node.exe');
const powerShell = path.join(condaPackage('windows-powershell', 'powershell'), 'powershell');
const modules = portableRolldown();

// The space is there to be survived.
const scratch = mkdtempSync(path.join(tmpdir(), 'aide-notify wine-'));
const dist = path.join(scratch, 'dist');
const { DISPLAY, WAYLAND_DISPLAY, NODE_EXTRA_CA_CERTS, npm_node_execpath, ...inherited } = process.env;
const onDriveZ = (file) => `Z:${file.replaceAll('/', '\\')}`;
const env = {
  ...inherited,
  HOME: scratch,
  LANG: 'C.UTF-8',
  WINEPREFIX: path.join(scratch, 'wine'),
  WINEDEBUG: '-all',
  WINEPATH: [path.dirname(node), powerShell].map(onDriveZ).join(';'),
  NODE_PATH: onDriveZ(modules),
  POWERSHELL_TELEMETRY_OPTOUT: '1',
  POWERSHELL_UPDATECHECK: 'Off',
};

try {
  setUpWine();
  const filters = (kind) => (given.length > 0 ? given : USUAL[kind]);
  const steps = {
    async checks() {
      cpSync(path.join(root, 'dist'), dist, { recursive: true });
      await bundleChecks();
      return runNode(['--test-reporter=spec', ...given, 'dist/checks.cjs'], scratch);
    },
    unit() {
      const config = ['--configLoader=native', '--config=tests/wine/vitest.config.ts', '--root=.'];
      return runNode(['node_modules/vitest/vitest.mjs', 'run', ...config, ...filters('unit')], root);
    },
    e2e: () => runNode(['node_modules/@playwright/test/cli.js', 'test', ...filters('e2e')], root),
  };
  for (const [kind, step] of Object.entries(steps))
    if ((!only || kind === only) && (await step()) !== 0) process.exitCode = 1;
} finally {
  // It ends the processes of this prefix alone.
  run('wineserver', ['--kill'], { env });
  run('wineserver', ['--wait'], { env });
  rmSync(scratch, { recursive: true, force: true });
}

function condaPackage(name, spec) {
  const prefix = path.join(root, '.tools', name);
  const from = ['--platform', 'win-64', '--override-channels', '-c', 'conda-forge'];
  if (!existsSync(prefix)) runOrExit('micromamba', ['create', '-q', '-y', '-p', prefix, ...from, spec]);
  return prefix;
}

/** vitest needs it, and Wine 8 lacks a library that its Windows build loads. */
function portableRolldown() {
  const name = '@rolldown/binding-wasm32-wasi';
  const { version } = readJson('node_modules', 'rolldown', 'package.json');
  const prefix = path.join('.tools', 'windows-modules');
  // npm takes it for another processor's.
  const options = ['--force', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'];
  if (readJson(prefix, 'node_modules', name, 'package.json')?.version !== version)
    runOrExit('npm', ['install', '--prefix', prefix, ...options, `${name}@${version}`]);
  return path.join(root, prefix, 'node_modules');
}

function setUpWine() {
  say('Setting up Wine…');
  // Wine would offer to download .NET and a browser engine.
  run('wine', ['winecfg', '-v', 'win10'], {
    env: { ...env, WINEDLLOVERRIDES: 'mscoree,mshtml=' },
    stdio: 'ignore',
  });
  // Wine's own Windows PowerShell does nothing, so PowerShell 7 stands in for it.
  const folder = path.join(env.WINEPREFIX, 'drive_c/windows/system32/WindowsPowerShell/v1.0');
  cpSync(powerShell, folder, { recursive: true });
  cpSync(path.join(folder, 'pwsh.exe'), path.join(folder, 'powershell.exe'));
}

/** Returns the exit code. */
function runNode(args, cwd) {
  // Windows Node cannot write to a Unix pipe.
  const report = path.join(scratch, 'report');
  const file = openSync(report, 'w');
  const status = run('wine', [node, '--no-warnings', ...args], {
    env,
    cwd,
    stdio: ['ignore', file, file],
    timeout: 900_000,
  });
  closeSync(file);
  process.stdout.write(readFileSync(report));
  return status;
}

async function bundleChecks() {
  const { build } = await import('vite');
  await build({
    configFile: false,
    logLevel: 'error',
    root,
    resolve: { alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' } },
    ssr: { noExternal: true },
    build: {
      ssr: true,
      outDir: dist,
      emptyOutDir: false,
      rolldownOptions: {
        input: { checks: path.join(root, 'tests', 'wine', 'checks.ts') },
        output: { format: 'cjs', entryFileNames: '[name].cjs', chunkFileNames: 'checks-[name].cjs' },
        external: [/^node:/, 'bufferutil', 'utf-8-validate', 'xml2js'],
      },
    },
  });
}
