import { useState } from 'react';
import { formatCount } from '../../shared/text';
import { act } from '../ui/api';
import { showNotice } from '../ui/notices';

/** `only` holds the lines that the task's last passing run did not print, while the viewer shows just those. */
export function useNewLines(jobId: string): {
  only: readonly number[] | undefined;
  show: () => Promise<void>;
  showAll: () => void;
} {
  const [only, setOnly] = useState<readonly number[]>();

  async function show(): Promise<void> {
    const reply = await act('findNewOutput', { jobId });
    if (!reply.ok) return;
    const found = reply.data;
    if (!found) return showNotice({ text: 'The output of the last passing run is no longer kept' });
    if (found.lines.length === 0)
      return showNotice({ text: 'The last passing run printed all of these lines too' });
    if (found.more) showNotice({ text: `These are the first ${formatCount(found.lines.length)} new lines` });
    setOnly(found.lines);
  }

  return { only, show, showAll: () => setOnly(undefined) };
}
