// What is common to the agents that run a command for each event.
import path from 'node:path';
import { readJsoncFile } from '../../platform/files/jsonc';
import { systemProgram, WINDOWS_POWERSHELL } from '../../platform/process/windows';
import type { Integration, ProbeCommand, SetupEnv } from '../../setup/integration';
import type { Agent, Hooks } from '../definition';
import { fields, list, text, type Fields } from '../fields';
import { agentIntegration, type AgentSetup } from './agent-integration';
import { hookLines, isHookCommand, namesLauncher } from './hook-command';
import { hooksEdit } from './hooks-edit';

/** Our lines for an event, as the file has them now. */
function installedLines(agent: string, file: string, event: string): string[] {
  return list(fields(fields(readJsoncFile(file)).hooks)[event])
    .flatMap((entry) => [entry, ...list(fields(entry).hooks)])
    .flatMap((handler) => text(fields(handler).command) ?? [])
    .filter((command) => isHookCommand(agent, command));
}

export function hookIntegration(
  agent: Agent,
  hooks: Hooks & Pick<AgentSetup, 'extras' | 'obstacle'>,
): Integration {
  const { required, finishEvent, upgrade } = hooks;
  const fileIn = (env: SetupEnv): string => path.join(hooks.folder(env), hooks.file);
  const entriesIn = (env: SetupEnv): Record<string, Fields> =>
    hooks.entries((onWindows) => hookLines(agent.name, env, onWindows), env);
  const finishLines = (env: SetupEnv): string[] => installedLines(agent.name, fileIn(env), finishEvent);
  const isOurs = (command: string): boolean => isHookCommand(agent.name, command);
  return agentIntegration(agent, {
    ...hooks,
    edits: (env) => [hooksEdit({ file: fileIn(env), entries: entriesIn(env), required, isOurs })],
    upgrade: (env) => (finishLines(env).some((line) => namesLauncher(line, env)) ? upgrade : undefined),
    probe(env) {
      const [line] = finishLines(env);
      return line === undefined ? undefined : probeCommand(line, finishEvent, env);
    },
  });
}

function probeCommand(line: string, event: string, env: SetupEnv): ProbeCommand | undefined {
  const input = JSON.stringify({ session_id: 'probe', cwd: env.userHome, hook_event_name: event });
  if (env.platform !== 'win32') return { argv: ['/bin/sh', '-c', line], input };
  // Only the agent knows which Git Bash it uses.
  if (line.endsWith('|| true')) return undefined;
  const powerShell = systemProgram(WINDOWS_POWERSHELL, env.variables);
  return { argv: [powerShell, '-NoProfile', '-NonInteractive', '-Command', line], input };
}
