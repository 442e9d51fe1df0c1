import { CodeXml, ExternalLink, ScrollText, SquareTerminal, Webhook, type LucideIcon } from 'lucide-react';
import { actionsOf, firstError, type Action, type OfferedAction } from '../../shared/actions';
import type { Input } from '../../shared/api';
import type { Notification } from '../../shared/notification';
import type { Problem } from '../../shared/problem';
import { revealInEditor } from '../output/reveal';
import { act } from '../ui/api';
import { showNotice } from '../ui/notices';
import type { Navigate } from '../ui/view';

export interface WindowAction extends OfferedAction {
  icon: LucideIcon;
  go: () => void;
}

export async function goToTerminal(target: Input<'goToTerminal'>): Promise<void> {
  const reply = await act('goToTerminal', target);
  if (reply.ok && !reply.data.raised)
    showNotice({ text: 'Its terminal is closed, or cannot be brought to the front on this desktop.' });
}

/** These lead beyond the notification's own detail. Open in editor goes to `problem` if that has a place. */
export function windowActions(
  notification: Notification,
  navigate: Navigate,
  problem?: Problem,
): WindowAction[] {
  const { id, jobId } = notification;
  const ways: Record<Action, Pick<WindowAction, 'icon' | 'go'>> = {
    output: { icon: ScrollText, go: () => navigate({ view: 'inbox', notificationId: id }) },
    problem: {
      icon: CodeXml,
      go: () => revealInEditor(jobId!, problem?.file ? problem : firstError(notification)!),
    },
    link: { icon: ExternalLink, go: () => void act('goToCause', { id }) },
    hooks: { icon: Webhook, go: () => navigate({ view: 'hooks' }) },
    terminal: { icon: SquareTerminal, go: () => void goToTerminal({ id }) },
  };
  return actionsOf(notification)
    .filter(({ action }) => action !== 'output')
    .map((offered) => ({ ...offered, ...ways[offered.action] }));
}
