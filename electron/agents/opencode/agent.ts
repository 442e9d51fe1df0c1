import type { Agent } from '../definition';

export const agent: Agent = { name: 'opencode', title: 'OpenCode' };
