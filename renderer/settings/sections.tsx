import {
  Archive,
  Bell,
  BellOff,
  Bot,
  Settings2,
  Smartphone,
  SquareTerminal,
  type LucideIcon,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { Settings, SettingSection } from '../../shared/settings';
import { IntegrationList } from './IntegrationList';
import { PhonePairing } from './PhonePairing';

interface SectionParts {
  icon: LucideIcon;
  describe?: (settings: Settings) => string;
  /** The page has this above its settings. */
  lead?: ReactNode;
  /** A search finds the lead by these words. */
  keywords?: string;
}

function whatLeaves(settings: Settings): string {
  const hostOf = (url: string): string => new URL(url).host;
  const { 'ntfy.publish': publish, 'ntfy.subscribe': subscribe } = settings;
  if (publish) {
    const words = settings['ntfy.includeBodies'] ? 'titles and text' : 'titles';
    const requests = settings['ntfy.answers']
      ? " So does the text of each agent's request, and whoever can read the topic can press its buttons."
      : '';
    return `What leaves this machine: the ${words} of what waits on you, of failures, of long finishes and of messages, to ${hostOf(publish)}.${requests} A title names the project and the task. Output never leaves.`;
  }
  return subscribe
    ? `What leaves this machine: only the request to ${hostOf(subscribe)} for the topic's messages.`
    : 'Get notifications on your phone through ntfy. Nothing leaves this machine until you name a topic.';
}

export const SECTION_PARTS: Record<SettingSection, SectionParts> = {
  general: {
    icon: Settings2,
    lead: <IntegrationList kind="command" />,
    keywords: 'install aide-notify command line cli path',
  },
  notifications: { icon: Bell },
  quiet: { icon: BellOff },
  agents: {
    icon: Bot,
    describe: () => "Connect adds a hook or a plugin to the agent's own configuration.",
    lead: <IntegrationList kind="agent" />,
    keywords: 'connect claude code codex gemini cursor opencode pi deepseek dsh copilot',
  },
  terminals: {
    icon: SquareTerminal,
    describe: () => 'A connected shell tells you when a long command ends.',
    lead: <IntegrationList kind="shell" />,
    keywords: 'connect bash zsh fish powershell pwsh',
  },
  phone: { icon: Smartphone, describe: whatLeaves, lead: <PhonePairing />, keywords: 'pair qr code ntfy' },
  history: { icon: Archive },
};
