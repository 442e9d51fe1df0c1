import type { Integration } from '../setup/integration';
import { AGENTS } from './agents';
import { hookIntegration } from './setup/hook-agent';

const own = import.meta.glob<Integration>('./*/setup.ts', { eager: true, import: 'integration' });

/** How `setup` connects each agent. */
export const AGENT_INTEGRATIONS = AGENTS.flatMap((agent) =>
  agent.hooks ? hookIntegration(agent, agent.hooks) : (own[`./${agent.name}/setup.ts`] ?? []),
);
