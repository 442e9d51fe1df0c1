import type { Notification, Severity, Source } from '../../shared/notification';
import { oneLine } from '../../shared/text';
import { shortPath } from '../ui/host';

export const SOURCE_NAMES: Record<Source, string> = {
  task: 'Task',
  agent: 'Agent',
  shell: 'Shell command',
  hook: 'Hook',
  daemon: 'Server',
  user: 'Message',
};

/** A request that has ended no longer needs the user, whatever its title said. */
export function headlineOf({ headline, title, outcome, agent, kind }: Notification): string {
  if (outcome && agent) return `${agent} asked ${kind === 'agent.approval' ? 'for approval' : 'a question'}`;
  return headline ?? title;
}

export function shownSeverity({ severity, outcome }: Notification): Severity {
  return outcome ? 'info' : severity;
}

export function isCommand({ kind }: Notification): boolean {
  return kind === 'command.finished' || kind === 'command.failed';
}

export function folderOf({
  workspace,
  machine,
}: Pick<Notification, 'workspace' | 'machine'>): string | undefined {
  return workspace && (machine ? workspace : shortPath(workspace));
}

/** A row has one line for the cause. A command's body only repeats its project, so its facts stand in. */
export function excerpt(notification: Notification): string {
  const { kind, body, detail, exitCode } = notification;
  if (kind === 'command.failed' && exitCode !== undefined) return `Exit code ${exitCode}`;
  if (isCommand(notification)) return folderOf(notification) ?? '';
  return oneLine((body ?? detail ?? '').slice(0, 400));
}
