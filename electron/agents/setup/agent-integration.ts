import { existsSync, readdirSync, rmdirSync } from 'node:fs';
import path from 'node:path';
import which from 'which';
import { messageOf } from '../../../shared/errors';
import { COMMAND_NAME } from '../../../shared/identity';
import type { Agent } from '../definition';
import type { Connection, Integration, SetupEnv } from '../../setup/integration';
import { addTo, presenceIn, removeFrom, type ConfigEdit } from '../../setup/config-file';

export interface AgentSetup {
  /** The agent's own folder of configuration. */
  folder(env: SetupEnv): string;
  /** The files to change, in the order that connects safely. */
  edits(env: SetupEnv, folder: string): ConfigEdit[];
  /** Files that add to what `edits` gives, which works without them. */
  extras?(env: SetupEnv, folder: string): ConfigEdit[];
  /** What connecting again would add, if what an older version wrote still works. */
  upgrade?(env: SetupEnv): string | undefined;
  probe?: Integration['probe'];
  /** What is left for the user to do. */
  next: string;
  /** Why the agent would not run what we wrote. */
  obstacle?(folder: string, env: SetupEnv): string | undefined;
}

function onPath(program: string, { variables }: SetupEnv): boolean {
  return which.sync(program, { path: variables.PATH, nothrow: true }) !== null;
}

export function agentIntegration({ name, title }: Agent, setup: AgentSetup): Integration {
  const editsIn = (env: SetupEnv): ConfigEdit[] => setup.edits(env, setup.folder(env));
  const extrasIn = (env: SetupEnv): ConfigEdit[] => setup.extras?.(env, setup.folder(env)) ?? [];
  const obstacleIn = (env: SetupEnv): string | undefined => setup.obstacle?.(setup.folder(env), env);
  const files = (edits: ConfigEdit[]): string => edits.map(({ file }) => file).join(', ');
  /** A dry run, so that a broken file stops everything before any other is changed. */
  const checkedEdits = (env: SetupEnv): ConfigEdit[] => {
    const edits = [...editsIn(env), ...extrasIn(env)];
    edits.forEach(presenceIn);
    return edits;
  };
  const condition = (env: SetupEnv): Pick<Connection, 'problem' | 'upgrade'> => {
    const edits = [...editsIn(env), ...extrasIn(env)];
    if (edits.every((edit) => presenceIn(edit) === 'current')) return { problem: obstacleIn(env) };
    const upgrade = setup.upgrade?.(env);
    if (upgrade) return { problem: obstacleIn(env), upgrade };
    return {
      problem: 'It was connected by hand, or by another version or copy of AIDE Notify. Connect it again.',
    };
  };

  return {
    name,
    title,
    kind: 'agent',
    probe: setup.probe,
    state(env) {
      const found = existsSync(setup.folder(env)) || onPath(name, env);
      try {
        const connected = editsIn(env).some((edit) => presenceIn(edit) !== 'absent');
        return { found, connected, ...(connected && condition(env)) };
      } catch (error) {
        return { found, connected: false, problem: messageOf(error) };
      }
    },
    connect(env) {
      const changed = checkedEdits(env).filter((edit) => addTo(edit, env));
      const done =
        changed.length > 0 ? `Wrote ${files(changed)}. ${setup.next}` : `${title} was already set up.`;
      return [done, obstacleIn(env)].filter(Boolean).join(' ');
    },
    remove(env) {
      const changed = checkedEdits(env)
        .reverse()
        .filter((edit) => removeFrom(edit, env));
      for (const { file } of changed) removeOwnFolders(path.dirname(file), setup.folder(env));
      return changed.length > 0
        ? `Disconnected ${title} in ${files(changed)}.`
        : `${title} was not connected.`;
    },
    refresh(env) {
      // Files that lead to another state directory are that app's to update.
      if (editsIn(env).some((edit) => presenceIn(edit) !== 'current')) return;
      for (const extra of extrasIn(env)) if (presenceIn(extra) === 'stale') addTo(extra, env);
    },
    print: (env) => editsIn(env).at(-1)?.add('') ?? '',
  };
}

/** A plugin's folders go with its last file. */
function removeOwnFolders(folder: string, agentFolder: string): void {
  if (!path.relative(agentFolder, folder).includes(COMMAND_NAME)) return;
  if (!existsSync(folder) || readdirSync(folder).length > 0) return;
  rmdirSync(folder);
  removeOwnFolders(path.dirname(folder), agentFolder);
}
