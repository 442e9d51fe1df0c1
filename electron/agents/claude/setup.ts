import { existsSync } from 'node:fs';
import path from 'node:path';
import which from 'which';
import { readJsoncFile } from '../../platform/files/jsonc';
import type { SetupEnv } from '../../setup/integration';
import { each, TIMEOUT_SECONDS } from '../definition';
import { fields, type Fields } from '../fields';
import { hookIntegration } from '../setup/hook-agent';
import { agent } from './agent';
import { modFiles } from './mod-files';
import { claudeFolder } from './status';

const SETTINGS = 'settings.json';
const HOLD_SECONDS = 24 * 60 * 60;
const MANAGED_FOLDERS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: '/Library/Application Support/ClaudeCode',
  win32: 'C:\\Program Files\\ClaudeCode',
};

export const integration = hookIntegration(agent, {
  folder: claudeFolder,
  file: SETTINGS,
  finishEvent: 'Stop',
  entries(linesFor, env) {
    const shell = env.platform === 'win32' && !hasGitBash(env) ? 'powershell' : 'bash';
    const { report, reportIfWaiting, hold } = linesFor(shell);
    const running = (command: string, options?: Fields): Fields => ({
      hooks: [
        {
          type: 'command',
          command,
          timeout: TIMEOUT_SECONDS,
          ...(env.platform === 'win32' && { shell }),
          ...options,
        },
      ],
    });
    const toolEnds = ['PostToolUse', 'PostToolUseFailure', 'PostToolBatch', 'PermissionDenied'];
    return {
      // When permissions are bypassed, a question may raise no PermissionRequest.
      PreToolUse: { matcher: 'AskUserQuestion|ExitPlanMode', ...running(report) },
      PermissionRequest: running(hold, { timeout: HOLD_SECONDS }),
      ...each(['SessionStart', 'UserPromptSubmit', 'Notification'], running(report)),
      ...each(['Stop', 'StopFailure', 'SessionEnd'], running(report)),
      ...each(toolEnds, running(reportIfWaiting, { async: true })),
    };
  },
  extras: modFiles,
  next: 'Open sessions take up the hooks by themselves; replies reach those that start from now on.',
  upgrade: 'Connect it again to answer and reply to Claude Code from notifications.',
  obstacle: (folder, env) => disabledIn(path.join(folder, SETTINGS)) ?? forbiddenByPolicy(env),
});

/** MinGit comes without a shell. */
function hasGitBash({ variables }: SetupEnv): boolean {
  const git = which.sync('git', { path: variables.PATH, nothrow: true });
  const beside = git ? ['../bin', '../../bin'].map((bin) => path.join(git, '..', bin, 'bash.exe')) : [];
  return [variables.CLAUDE_CODE_GIT_BASH_PATH ?? '', ...beside].some((file) => existsSync(file));
}

function disabledIn(file: string): string | undefined {
  return fields(readJsoncFile(file)).disableAllHooks === true
    ? `disableAllHooks is on in ${file}: turn it off.`
    : undefined;
}

function forbiddenByPolicy({ platform }: SetupEnv): string | undefined {
  const file = path.join(MANAGED_FOLDERS[platform] ?? '/etc/claude-code', 'managed-settings.json');
  try {
    const policy = fields(readJsoncFile(file));
    const rule = ['allowManagedHooksOnly', 'disableAllHooks'].find((name) => policy[name] === true);
    return rule && `${rule} is on in ${file}: ask your administrator to add the hooks there.`;
  } catch {
    // Claude Code says itself what is wrong with that file.
    return undefined;
  }
}
