import path from 'node:path';
import { COMMAND_NAME } from '../../../shared/identity';
import { inHome } from '../definition';
import { pluginIntegration } from '../setup/plugin-agents';
import { extensionsFlag } from './extensions-flag';
import { agent } from './agent';

export const integration = pluginIntegration(agent, {
  folder: (env) => inHome(env, 'COPILOT_HOME', '.copilot'),
  plugin: `extensions/${COMMAND_NAME}/extension.mjs`,
  register: (_plugin, folder) => extensionsFlag(path.join(folder, 'settings.json')),
  next: 'Restart Copilot. In each repository it asks once whether the extension may handle permission requests: choose "always allow".',
});
