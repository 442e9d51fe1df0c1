import type { LiveSession } from '../../shared/api/agents';
import { act } from '../ui/api';
import { showNotice } from '../ui/notices';

/** Returns whether the agent has it. */
export async function sendReply({ thread, agent }: LiveSession, text: string): Promise<boolean> {
  const { ok } = await act('replyToSession', { thread, text });
  if (ok) showNotice({ text: `Sent to ${agent}` });
  return ok;
}
