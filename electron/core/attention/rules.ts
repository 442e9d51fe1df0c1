// Whether the user should hear of a notification. Every channel asks here, so a mute or a pause holds on all.
import { SHOWN_BY_TERMINAL, type Notification } from '../../../shared/notification';
import { coveringNames, mutedTaskName } from '../../../shared/project-names';
import type { Settings } from '../../../shared/settings';
import { formatDuration } from '../../../shared/text';
import type { Circumstances } from '../arrival';
import { holdOf, isAway, isPresent, isWatchingWindow, type Situation } from './situation';

/** Long enough for an automatic reviewer to answer an approval, or for word of an answer to reach us. */
export const GRACE_MS = 1_500;

export type Channel = 'toast' | 'window' | 'phone' | 'terminal';

type Facts = Pick<Notification, 'kind' | 'source' | 'severity'> & Partial<Notification>;

export interface Subject extends Circumstances {
  notification: Facts;
}

export type Ruling =
  | { action: 'tell' }
  | { action: 'skip'; reason: string }
  /** It is to be judged again at `until`, and whenever the situation changes. */
  | { action: 'hold'; reason: string; until: number };

export function judge(subject: Subject, channel: Channel, situation: Situation): Ruling {
  const reason = unwanted(subject, situation.settings) ?? NEEDLESS[channel](subject, situation);
  if (reason) return { action: 'skip', reason };
  const hold = holdOf(situation) ?? graceOf(subject.notification, situation);
  if (hold) return { action: 'hold', ...hold };
  if (channel === 'phone' && situation.settings['ntfy.when'] === 'away' && !isAway(situation))
    return { action: 'hold', reason: 'You are at the computer', until: Infinity };
  return { action: 'tell' };
}

/** It failed, or was cut short. Only the former is called or counted as failed. */
export function wentWrong({ kind, severity }: Facts): boolean {
  return severity === 'error' || kind === 'job.interrupted';
}

/** The user is looking at the very pane in which it happened. */
export function isWatchingPane({ paneInFront, inBackground }: Circumstances, situation: Situation): boolean {
  return paneInFront === true && !inBackground && isPresent(situation);
}

/** Why no channel tells of it. */
function unwanted({ notification, quiet }: Subject, settings: Settings): string | undefined {
  const { read, waiting, snoozedUntil } = notification;
  // Reading of a request does not answer it.
  const isSeen = (read === true && !waiting) || snoozedUntil !== undefined;
  return quiet ?? muteOf(notification, settings) ?? (isSeen ? 'You had already seen it' : undefined);
}

export function muteOf(notification: Facts, settings: Settings): string | undefined {
  const { label, source, waiting } = notification;
  if (waiting && settings['notifications.mute.exceptWaiting']) return undefined;
  const names = coveringNames(notification);
  const muted = names.find((name) => settings['notifications.mute.projects'].includes(name));
  if (muted !== undefined) return `The project ${muted} is muted`;
  const tasks = source === 'shell' ? [] : settings['notifications.mute.tasks'];
  if (
    label !== undefined &&
    tasks.some((task) => task === label || names.some((name) => task === mutedTaskName(name, label)))
  )
    return `The task ${label} is muted`;
  return settings['notifications.mute.sources'].includes(source)
    ? `The source "${source}" is muted`
    : undefined;
}

function graceOf({ kind, createdAt = -Infinity }: Facts, { now }: Situation): ReturnType<typeof holdOf> {
  const until = createdAt + GRACE_MS;
  // A time of creation that lies ahead means that the clock went back.
  const isInGrace = kind === 'agent.approval' && createdAt <= now && now < until;
  return isInGrace ? { until, reason: 'It may yet be approved without you' } : undefined;
}

type Rule = (subject: Subject, situation: Situation) => string | undefined;

const firstOf =
  (...rules: Rule[]): Rule =>
  (subject, situation) =>
    rules.map((rule) => rule(subject, situation)).find(Boolean);

const toastsAreOff: Rule = (_, { settings }) =>
  settings['notifications.os.enabled'] ? undefined : 'Desktop notifications are off';

/** The window shows nothing during a pause, so what comes then still belongs in the summary. */
const windowIsWatched: Rule = (_, situation) =>
  isWatchingWindow(situation) && !holdOf(situation) ? 'The window was in front' : undefined;

const paneIsWatched: Rule = (subject, situation) =>
  isWatchingPane(subject, situation) ? 'Its terminal was in front' : undefined;

const terminalHasTold: Rule = ({ terminalNotifies }) => (terminalNotifies ? SHOWN_BY_TERMINAL : undefined);

const wasShort: Rule = ({ onlyIfLong, notification: { durationMs = 0 } }, { settings }) => {
  const longMs = settings['notifications.os.longTaskMs'];
  return onlyIfLong && durationMs < longMs ? `It took less than ${formatDuration(longMs)}` : undefined;
};

const staysOnThisMachine: Rule = (subject, situation) => {
  const { notification } = subject;
  if (!situation.settings['ntfy.publish']) return 'No topic is set';
  if (notification.viaNtfy) return 'It came by ntfy';
  if (wentWrong(notification)) return undefined;
  if (notification.source === 'hook' || notification.source === 'daemon')
    return 'It can be dealt with only here';
  // Whoever is away from the computer did not start a short task a moment ago.
  return wasShort(
    { ...subject, onlyIfLong: subject.onlyIfLong || notification.kind === 'job.passed' },
    situation,
  );
};

/** Why one channel need not tell of it. The rules of each are in order of precedence. */
const NEEDLESS: Record<Channel, Rule> = {
  toast: firstOf(terminalHasTold, toastsAreOff, windowIsWatched, wasShort, paneIsWatched),
  window: paneIsWatched,
  terminal: firstOf(toastsAreOff, wasShort),
  phone: staysOnThisMachine,
};
