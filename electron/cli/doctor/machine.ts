// The checks that need no running app.
import { rmSync, statfsSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { DEFAULT_SETTINGS, type Settings } from '../../../shared/settings';
import { plural } from '../../../shared/text';
import { namesIn } from '../../platform/files/folder';
import type { StatePaths } from '../../platform/files/paths';
import { ensurePrivateDirectory } from '../../platform/files/private';
import { socketPath } from '../../platform/files/socket-path';
import { loginEnvironment } from '../../platform/process/login-environment';
import { userShell } from '../../platform/process/user-shell';
import { readStored } from '../../settings/file';
import { parseSettings } from '../../settings/parse';
import { examine, ok, warn, type Finding, type CheckResult } from './finding';

const LOW_DISK_MB = 100;

function stateDirectory({ home }: StatePaths): CheckResult {
  const probe = path.join(ensurePrivateDirectory(home), `.doctor-${process.pid}`);
  try {
    writeFileSync(probe, 'probe');
  } finally {
    rmSync(probe, { force: true });
  }
  const { bavail, bsize } = statfsSync(home);
  const freeMb = Math.floor((bavail * bsize) / 1024 ** 2);
  if (freeMb < LOW_DISK_MB)
    return warn(`${home} has only ${freeMb} MB free`, 'Free some space, or lower retention.logsTotalMb.');
  if (process.platform !== 'win32' && (statSync(home).mode & 0o077) !== 0)
    return warn(`Other users can look into ${home}`, 'Close it with chmod 700.');
  return ok(home);
}

async function loginShell(): Promise<CheckResult | []> {
  if (process.platform === 'win32') return [];
  const { problem } = await loginEnvironment(process.env);
  if (!problem)
    return ok(`Tasks from the tray and the window get the environment of ${userShell(process.env)}`);
  return warn(
    `${problem} from tasks that the tray or the window starts`,
    'In those files, skip whatever waits or exits while AIDE_NOTIFY_RESOLVING_ENVIRONMENT is set.',
  );
}

export function spooled({ spool }: StatePaths): string {
  const count = namesIn(spool).filter((name) => !name.startsWith('.')).length;
  return count > 0 ? `, with ${plural(count, 'report')} kept for it` : '';
}

export async function examineFiles(paths: StatePaths): Promise<{ findings: Finding[]; settings: Settings }> {
  let settings = DEFAULT_SETTINGS;
  const fixSettings = `Correct ${paths.settings}, or move it away to get the defaults.`;
  const readSettings = (): CheckResult | CheckResult[] => {
    const parsed = parseSettings(readStored(paths.settings));
    ({ settings } = parsed);
    return parsed.problems.length > 0
      ? parsed.problems.map((problem) => warn(problem, fixSettings))
      : ok(paths.settings);
  };
  const fixFolder = 'Make it a folder that you can write to, or set AIDE_NOTIFY_HOME to one.';
  const findings = [
    await examine('state directory', () => stateDirectory(paths), fixFolder),
    await examine('settings', readSettings, fixSettings),
    await examine('socket', () => ok(socketPath(paths.home, 'app'))),
    await examine('login shell', loginShell),
  ];
  return { findings: findings.flat(), settings };
}
