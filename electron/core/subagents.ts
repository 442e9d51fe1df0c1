// A subagent may run in the background, where it goes on asking whatever the main agent does.
import type { AgentEvent } from '../../shared/event';

/** The `prompt` of a subagent's request starts with this. */
export const SUBAGENT_MARK = 'subagent:';

export const isOfSubagent = (prompt: string | undefined): boolean =>
  prompt?.startsWith(SUBAGENT_MARK) ?? false;

/** For an event that names no request. A turn is reported as finished only once its subagents have. */
export function endsSubagentRequests({ signal }: Pick<AgentEvent, 'signal'>): boolean {
  return signal === 'finished' || signal === 'ended';
}
