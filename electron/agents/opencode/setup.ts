import path from 'node:path';
import { xdgConfigHome } from '../../platform/files/paths';
import { COMMAND_NAME } from '../../../shared/identity';
import { pluginIntegration } from '../setup/plugin-agents';

export const integration = pluginIntegration({
  name: 'opencode',
  folder: ({ variables, userHome }) => path.resolve(xdgConfigHome(variables, userHome), 'opencode'),
  plugin: `plugins/${COMMAND_NAME}.js`,
  // OpenCode 1 does not look into folders.
  companions: { 'opencode-tui': `plugins/${COMMAND_NAME}-tui/tui.js` },
  next: 'Restart OpenCode.',
});
