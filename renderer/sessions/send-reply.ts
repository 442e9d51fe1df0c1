import type { LiveSession } from '../../shared/api/agents';
import { act } from '../ui/api';
import { showNotice } from '../ui/notices';

/** The result says whether the agent has the reply. */
export async function sendReply({ thread, agent }: LiveSession, text: string): Promise<boolean> {
  const { ok } = await act('replyToSession', { thread, text });
  if (ok) showNotice({ text: `Sent to ${agent}` });
  return ok;
}
