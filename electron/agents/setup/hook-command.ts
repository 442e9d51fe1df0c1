import { COMMAND_NAME } from '../../../shared/identity';
import { powerShellWord, shellWord } from '../../platform/quote';
import { homeRelativeWord } from '../../setup/home-relative';
import type { SetupEnv } from '../../setup/integration';
import { batchLauncherPath, launcherPath } from '../../setup/launcher';
import { waitMarksFolder } from '../wait-marks';

/** The shell that runs an agent's hooks on Windows. `any` may be PowerShell, cmd.exe or Git Bash. */
export type WindowsShell = 'bash' | 'powershell' | 'any';

export interface HookLines {
  report: string;
  /** For a tool's end: it starts no program of ours unless something waits. */
  reportIfWaiting: string;
  /** It waits for the user's answer, and prints it. */
  hold: string;
}

/** The lines are silent and successful even with the launcher gone: Gemini CLI takes "not found" for a veto. */
export function hookLines(agent: string, env: SetupEnv, onWindows: WindowsShell): HookLines {
  const marks = waitMarksFolder(agent, env.stateHome);
  if (env.platform !== 'win32' || onWindows === 'bash') {
    const call = `${homeRelativeWord(launcherPath(env), env, 'sh')} agent ${agent}`;
    return {
      report: `${call} 2>/dev/null || true`,
      // The payload is read either way, or the agent's write would fail.
      reportIfWaiting: `[ -d ${homeRelativeWord(marks, env, 'sh')} ] && ${call} 2>/dev/null || cat >/dev/null`,
      hold: `${call} --wait 2>/dev/null || true`,
    };
  }
  if (onWindows === 'powershell') {
    const call = `& ${homeRelativeWord(batchLauncherPath(env), env, 'powershell')} agent ${agent}`;
    const waits = `Test-Path -LiteralPath ${homeRelativeWord(marks, env, 'powershell')}`;
    const harmless = (statement: string): string => `try { ${statement} } catch {}; exit 0`;
    return {
      report: harmless(call),
      reportIfWaiting: harmless(`if (${waits}) { ${call} } else { $null = [Console]::In.ReadToEnd() }`),
      hold: harmless(`${call} --wait`),
    };
  }
  const call = `${wordForAnyShell(batchLauncherPath(env))} agent ${agent}`;
  return { report: call, reportIfWaiting: call, hold: `${call} --wait` };
}

/** PowerShell takes a leading quote for a string, and Git Bash a backslash for an escape. */
function wordForAnyShell(file: string): string {
  const quoted = (name: string): string => (/^[\w.:-]*$/.test(name) ? name : `"${name}"`);
  return file.split(/[\\/]/).map(quoted).join('/');
}

const SH_WORD = `(?:"\\$HOME"/)?(?:'.*|\\S*)`;

/** Whether some version wrote it, for any state directory, or it is our bare command. A longer one is the user's own. */
export function isHookCommand(agent: string, command: string): boolean {
  const call = `${COMMAND_NAME}(\\.cmd)?['")]* agent ${agent}( --wait)?`;
  return [
    `^(([^\\s"]|"[^"]*")*[\\\\/])?${call}$`,
    `^${SH_WORD}/bin/${call} 2>/dev/null \\|\\| true$`,
    `^\\[ -d ${SH_WORD} \\] && ${SH_WORD}/bin/${call} 2>/dev/null \\|\\| cat >/dev/null$`,
    `^try \\{ (& ['(]|if \\(Test-Path ).*${call} \\}( else \\{ .* \\} \\})? catch \\{\\}; exit 0$`,
    `^cmd /d /c call ".*${call}$`,
  ].some((form) => new RegExp(form, 's').test(command));
}

/** Whether a line of ours, of any version, leads to this state directory. */
export function namesLauncher(command: string, env: SetupEnv): boolean {
  const [launcher, batch] = [launcherPath(env), batchLauncherPath(env)];
  return [
    homeRelativeWord(launcher, env, 'sh'),
    homeRelativeWord(batch, env, 'powershell'),
    wordForAnyShell(batch),
    shellWord(env.platform === 'win32' ? launcher.replaceAll('\\', '/') : launcher),
    powerShellWord(batch),
    `"${batch}"`,
  ].some((word) => ` ${command}`.includes(` ${word} agent `));
}
