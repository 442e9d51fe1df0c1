// What `npm start`, `npm test` and the other scripts do first. It runs before any dependency is installed.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';

export const root = path.resolve(import.meta.dirname, '..');

const SOURCES = ['electron', 'renderer', 'shared', 'build', 'package.json', 'package-lock.json'];
// bundle.mjs writes it last.
const BUILT_MARK = path.join(root, 'dist', 'renderer', 'index.html');

export function say(message) {
  process.stderr.write(`${message}\n`);
}

/** Returns the exit code. */
export function run(command, args, options = {}) {
  const { status, error } = spawnSync(command, args, { cwd: root, stdio: 'inherit', ...options });
  if (error) say(`${command}: ${error.message}`);
  return status ?? 1;
}

export function runOrExit(command, args, options) {
  const status = run(command, args, options);
  if (status !== 0) process.exit(status);
}

export function readJson(...parts) {
  const file = path.join(root, ...parts);
  return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : undefined;
}

function installDependencies() {
  const { packages } = readJson('package-lock.json');
  const isInstalled = ([folder, { version, optional }]) =>
    folder === '' || optional || readJson(folder, 'package.json')?.version === version;
  if (Object.entries(packages).every(isInstalled)) return;

  say('Installing dependencies…');
  const args = ['ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'];
  // `npm install --global GIT_URL` passes its settings on to us.
  args.push('--global=false', '--location=project', '--prefix', root);
  // On Windows npm is a .cmd, which cannot be spawned without a shell; npm names its own script.
  const npm = process.env.npm_execpath;
  if (npm?.endsWith('npm-cli.js')) runOrExit(process.execPath, [npm, ...args]);
  else runOrExit('npm', args);
}

/** Folders count too, since removing a file changes only its folder. */
function lastChange(file) {
  const found = statSync(file);
  const inside = found.isDirectory()
    ? readdirSync(file).map((name) => lastChange(path.join(file, name)))
    : [];
  return Math.max(found.mtimeMs, ...inside);
}

function buildIfStale() {
  const changed = Math.max(...SOURCES.map((name) => lastChange(path.join(root, name))));
  if (existsSync(BUILT_MARK) && statSync(BUILT_MARK).mtimeMs > changed) return;
  say('Building…');
  runOrExit(process.execPath, [path.join(root, 'build', 'bundle.mjs')]);
}

export function prepare() {
  installDependencies();
  buildIfStale();
}

/** A TypeScript module of this project, for a script that runs on plain Node. */
export async function importSource(file) {
  const { runnerImport } = await import('vite');
  return (await runnerImport(path.join(root, file), { root, logLevel: 'warn' })).module;
}

/** The path of Electron's executable, fetched if need be. */
export async function electronBinary() {
  const { findElectron } = await importSource('electron/cli/start/electron-binary.ts');
  try {
    return findElectron(root, say);
  } catch (error) {
    say(error.message);
    const { hasCondaElectron, installCondaElectron } = await import('./conda-electron.mjs');
    if (error.code !== 'UNAVAILABLE' || !hasCondaElectron()) process.exit(1);
    say("conda-forge's build of Electron 41 is used instead.");
    installCondaElectron(path.join(root, '.tools', 'electron'));
    return findElectron(root, say);
  }
}
