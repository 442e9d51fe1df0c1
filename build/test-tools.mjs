// The programs that tests drive: a virtual desktop, shells, compilers and servers.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import which from 'which';
import { root, run, runOrExit, say } from './prepare.mjs';

const ELECTRON_LIBRARIES = [
  'libgtk-3-0',
  'libnss3',
  'libasound2',
  'libgbm1',
  'libxss1',
  'libxtst6',
  'libnotify4',
];

/** sshd is on no user's PATH. The wrapper gives it a second user without adding one to the system. */
const SSH_SERVER = ['openssh-server', 'libnss-wrapper'];

/** Debian's package for each program. */
const DEBIAN = {
  Xvfb: 'xvfb',
  'dbus-daemon': 'dbus',
  'dbus-send': 'dbus',
  openbox: 'openbox',
  'xfce4-panel': 'xfce4-panel',
  dunst: 'dunst',
  xdotool: 'xdotool',
  wmctrl: 'wmctrl',
  xprop: 'x11-utils',
  xterm: 'xterm',
  import: 'imagemagick',
  'notify-send': 'libnotify-bin',
  'desktop-file-validate': 'desktop-file-utils',
  gio: 'libglib2.0-bin',
  sway: 'sway',
  wtype: 'wtype',
  foot: 'foot',
  'gnome-shell': 'gnome-shell',
  gjs: 'gjs',
  'gnome-terminal': 'gnome-terminal',
  kgx: 'gnome-console',
  '/usr/libexec/at-spi-bus-launcher': 'at-spi2-core',
  pgrep: 'procps',
  zsh: 'zsh',
  fish: 'fish',
  tmux: 'tmux',
  less: 'less',
  gcc: 'gcc',
  make: 'make',
  strace: 'strace',
  ssh: 'openssh-client',
  openssl: 'openssl',
  lsof: 'lsof',
  ps: 'procps',
};

/** conda-forge's package for each program that Debian lacks. */
const CONDA = { pwsh: 'powershell', ntfy: 'ntfy' };

const tools = path.join(root, '.tools');
const has = (program) => which.sync(program, { nothrow: true }) !== null;

function missingLibraries() {
  if (!has('dpkg-query')) return [];
  const listed = spawnSync('dpkg-query', ['-W', '-f', '${db:Status-Status} ${Package}\n'], {
    encoding: 'utf8',
  });
  const installed = new Set(listed.stdout.split('\n'));
  // Newer releases add t64 to some names.
  const isThere = (name) => installed.has(`installed ${name}`) || installed.has(`installed ${name}t64`);
  return [...ELECTRON_LIBRARIES, 'fonts-dejavu-core', ...SSH_SERVER].filter((name) => !isThere(name));
}

/** The words that run a command as root without asking, if there are any. */
function asRoot() {
  if (process.getuid() === 0) return ['env'];
  return has('sudo') && run('sudo', ['-n', 'true'], { stdio: 'ignore' }) === 0
    ? ['sudo', '-n', 'env']
    : undefined;
}

function installDebianPackages() {
  const lacking = Object.entries(DEBIAN).filter(([program]) => !has(program));
  const packages = [...new Set([...lacking.map(([, name]) => name), ...missingLibraries()])];
  if (packages.length === 0) return;

  const [command, ...prefix] = (has('apt-get') && asRoot()) || [];
  if (!command) {
    say(`The tests need these packages (by their Debian names). Install them and run this again:`);
    say(`  sudo apt-get install ${packages.join(' ')}`);
    process.exit(1);
  }
  say(`Installing ${packages.join(', ')}…`);
  const apt = [...prefix, 'DEBIAN_FRONTEND=noninteractive', 'apt-get', '-qq', '-y'];
  runOrExit(command, [...apt, 'update']);
  const isKnown = (name) => run('apt-cache', ['show', name], { stdio: 'ignore' }) === 0;
  const names = packages.map((name) =>
    name.startsWith('lib') && isKnown(`${name}t64`) ? `${name}t64` : name,
  );
  runOrExit(command, [...apt, 'install', '--no-install-recommends', ...names], {
    stdio: ['ignore', 'ignore', 'inherit'],
  });
}

function installCondaPackages(bin) {
  for (const [program, name] of Object.entries(CONDA)) {
    if (has(program)) continue;
    if (!has('micromamba')) {
      say(
        `${program} is not installed, and neither is micromamba, which could fetch it: its tests are skipped.`,
      );
      continue;
    }
    say(`Installing ${name} from conda-forge…`);
    const prefix = path.join(tools, name);
    const args = ['create', '-q', '-y', '-p', prefix, '--override-channels', '-c', 'conda-forge', name];
    if (!existsSync(path.join(prefix, 'bin', program)))
      runOrExit('micromamba', args, { stdio: ['ignore', 'ignore', 'inherit'] });
    // Only the program goes on PATH: the rest of its environment would hide the system's own tools.
    rmSync(path.join(bin, program), { force: true });
    // Not a link: conda's pwsh is a script that finds its files by its own path.
    const wrapper = `#!/bin/sh\nexec "$(dirname "$0")/../${name}/bin/${program}" "$@"\n`;
    writeFileSync(path.join(bin, program), wrapper, { mode: 0o755 });
  }
}

/** Ubuntu 24.04 closes user namespaces to ordinary users, and every test that starts the app would then fail. */
export function checkSandbox(electron) {
  if (process.platform !== 'linux') return;
  const helper = statSync(path.join(path.dirname(electron), 'chrome-sandbox'), { throwIfNoEntry: false });
  const isSetuid = helper?.uid === 0 && (helper.mode & 0o4000) !== 0;
  if (isSetuid || run('unshare', ['--user', '--map-root-user', 'true'], { stdio: 'ignore' }) === 0) return;
  say(
    "This system closes user namespaces, which Chromium's sandbox needs. Until the next boot, this opens them:",
  );
  say('  sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0');
  // Root runs all but the Wayland tests with the sandbox off.
  if (process.getuid() !== 0) process.exit(1);
}

/** Installs what is missing, and puts it on this process's PATH. */
export function installTestTools() {
  if (process.platform !== 'linux') return;
  const bin = path.join(tools, 'bin');
  mkdirSync(bin, { recursive: true });
  process.env.PATH += path.delimiter + bin;
  installDebianPackages();
  installCondaPackages(bin);
}
