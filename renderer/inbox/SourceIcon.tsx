import { Bot, MessageSquare, Play, Server, SquareTerminal, Webhook, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Notification, Source } from '../../shared/notification';
import { SeverityIcon } from '../ui/SeverityIcon';
import { shownSeverity, SOURCE_NAMES } from './words';

const ICONS: Record<Source, LucideIcon> = {
  task: Play,
  agent: Bot,
  shell: SquareTerminal,
  hook: Webhook,
  daemon: Server,
  user: MessageSquare,
};

/** The severity has a shape on the tile's corner, so that colour is never its only sign. */
export function SourceIcon({ of }: { of: Notification }): ReactNode {
  const source = of.kind === 'hook.notice' ? 'hook' : of.source;
  const severity = shownSeverity(of);
  const Icon = ICONS[source];
  return (
    <span className="source-icon" data-tone={severity}>
      <Icon size={16} role="img" aria-label={SOURCE_NAMES[source]} />
      {severity !== 'info' && <SeverityIcon severity={severity} size={14} />}
    </span>
  );
}
