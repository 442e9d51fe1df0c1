import { act } from '../ui/api';
import { showNotice } from '../ui/notices';

/** The app does the copying, since the window holds only the lines in view. */
export async function copyOutput(jobId: string): Promise<void> {
  const reply = await act('copyOutput', { jobId });
  if (!reply.ok) return;
  const cut = 'The output is too long to copy whole. Save it to get all of it.';
  showNotice({ text: reply.data.truncated ? cut : 'Output copied' });
}
