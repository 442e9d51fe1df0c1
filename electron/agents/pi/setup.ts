import { COMMAND_NAME } from '../../../shared/identity';
import { inHome } from '../definition';
import { pluginIntegration } from '../setup/plugin-agents';
import { agent } from './agent';

export const integration = pluginIntegration(agent, {
  folder: (env) => inHome(env, 'PI_CODING_AGENT_DIR', '.pi', 'agent'),
  plugin: `extensions/${COMMAND_NAME}.js`,
  next: 'Enter /reload in the sessions that are open.',
});
