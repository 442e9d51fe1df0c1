// The agents that load a plugin. Each gets a whole copy of it, which needs no file of ours to load.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { readTextFile } from '../../platform/files/text-file';
import { addTo, wholeFile, type ConfigEdit } from '../../setup/config-file';
import type { Integration, SetupEnv } from '../../setup/integration';
import { currentRuntime } from '../../setup/launcher';
import type { Agent } from '../definition';
import type { Installation } from '../plugin-outbox';
import { agentIntegration, type AgentSetup } from './agent-integration';

const MARK = '// Installed by AIDE Notify, which replaces this file when it is updated.';

interface PluginSetup extends Omit<AgentSetup, 'edits'> {
  /** Where the plugin goes, inside the agent's folder. */
  plugin: string;
  /** Further plugins by the names of their bundles, each with where it goes. */
  companions?: Record<string, string>;
  /** What else must change, for an agent that does not load plugins by itself. */
  register?(plugin: string, folder: string): ConfigEdit;
}

export function pluginIntegration(agent: Agent, setup: PluginSetup): Integration {
  const pluginIn = (env: SetupEnv): string => path.join(setup.folder(env), setup.plugin);
  const copies = (env: SetupEnv): ConfigEdit[] =>
    Object.entries({ ...setup.companions, [agent.name]: setup.plugin }).map(([bundle, file]) =>
      copyOf(bundle, path.join(setup.folder(env), file), env),
    );
  const edits = (env: SetupEnv, folder: string): ConfigEdit[] =>
    setup.register ? [...copies(env), setup.register(pluginIn(env), folder)] : copies(env);
  return {
    ...agentIntegration(agent, { ...setup, edits }),
    // A plugin reports once as it loads under a probe. It comes on stdin, since Node would take its `.js` for CommonJS.
    probe: (env) => ({
      argv: [process.execPath, '--input-type=module'],
      input: readTextFile(pluginIn(env)),
      asNode: true,
    }),
    refresh(env) {
      // A copy that leads to another state directory is that app's to update.
      const text = readTextFile(pluginIn(env)) ?? '';
      const spellings = [fromHome(env.stateHome, env), env.stateHome];
      if (!spellings.some((home) => text.includes(`{"home":${JSON.stringify(home)},`))) return;
      for (const copy of copies(env)) addTo(copy, env);
    },
  };
}

function copyOf(bundle: string, file: string, env: SetupEnv): ConfigEdit {
  const source = (): string => {
    const { executable, script, isAppImage } = currentRuntime(env);
    const app = isAppImage || script.includes('.asar') ? executable : script;
    const installation: Installation = { home: fromHome(env.stateHome, env), app: fromHome(app, env) };
    const code = readFileSync(path.join(env.dist, 'plugins', `${bundle}.mjs`), 'utf8');
    return `${MARK}\nconst aideNotifyInstallation = ${JSON.stringify(installation)};\n${code}`;
  };
  return wholeFile(file, source, (text) => text.startsWith(MARK));
}

function fromHome(file: string, { userHome }: SetupEnv): string {
  const steps = path.relative(userHome, file).split(path.sep);
  return file.startsWith(userHome + path.sep) ? steps.join('/') : file;
}
