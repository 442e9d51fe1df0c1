import type { Command } from 'commander';
import { AGENTS } from '../../agents/agents';
import { runAgentHook } from '../agent-hook';

export function register(program: Command): void {
  const names = AGENTS.flatMap(({ name, adapter }) => (adapter ? name : []));
  program
    .command('agent')
    .description("what a coding agent's hook calls; always exits 0")
    .argument('<name>', `one of ${names.join(', ')}`)
    .argument('[json]', 'the payload, unless it comes on stdin')
    .option('--wait', "wait for the user's answer, and print it in the agent's format")
    .option('--replies', 'print each reply that the user writes to the session, as a line of JSON')
    .action((_name, _json, options: object, { args }: Command) =>
      runAgentHook([...args, ...Object.keys(options).map((flag) => `--${flag}`)]),
    );
}
