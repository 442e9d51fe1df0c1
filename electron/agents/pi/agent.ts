import type { Agent } from '../definition';

export const agent: Agent = { name: 'pi', title: 'Pi' };
