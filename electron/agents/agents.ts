import type { Agent } from './definition';
import type { Fields } from './fields';
import type { Report } from './report';

/** Each folder with an `agent.ts` is an agent. Every hook loads all of those files, so none may load zod. */
export const AGENTS = Object.values(
  import.meta.glob<Agent>('./*/agent.ts', { eager: true, import: 'agent' }),
);

/** Undefined unless an agent of that name runs hooks. */
export function reportOf(name: string, payload: Fields): Report | undefined {
  const agent = AGENTS.find((each) => each.name === name);
  return agent?.adapter && { agent, ...agent.adapter(payload) };
}
