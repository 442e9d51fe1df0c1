import type { Agent } from '../definition';

export const agent: Agent = { name: 'copilot', title: 'GitHub Copilot' };
