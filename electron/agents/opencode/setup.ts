import path from 'node:path';
import { COMMAND_NAME } from '../../../shared/identity';
import { xdgConfigHome } from '../../platform/files/paths';
import { pluginIntegration } from '../setup/plugin-agents';
import { agent } from './agent';

export const integration = pluginIntegration(agent, {
  folder: ({ variables, userHome }) => path.resolve(xdgConfigHome(variables, userHome), 'opencode'),
  plugin: `plugins/${COMMAND_NAME}.js`,
  // OpenCode 1 does not look into folders.
  companions: { 'opencode-tui': `plugins/${COMMAND_NAME}-tui/tui.js` },
  next: 'Restart OpenCode.',
});
