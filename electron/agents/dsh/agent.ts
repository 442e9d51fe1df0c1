import type { Agent } from '../definition';

export const agent: Agent = { name: 'dsh', title: 'DeepSeek Harness' };
