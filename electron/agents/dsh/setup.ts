import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { COMMAND_NAME } from '../../../shared/identity';
import { inHome } from '../definition';
import { pluginIntegration } from '../setup/plugin-agents';
import { patchEdit } from './patch-edit';
import { agent } from './agent';

export const integration = pluginIntegration(agent, {
  folder: (env) => inHome(env, 'DSH_HOME', '.dsh'),
  plugin: `plugins/${COMMAND_NAME}.mjs`,
  // The patch in the harness's home applies to every profile, and needs no package manager.
  register: (plugin, folder) => patchEdit(path.join(folder, 'cordis.patch.yml'), pathToFileURL(plugin).href),
  next: 'It applies to every profile. Restart the ones that are running.',
});
