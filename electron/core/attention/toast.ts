import type { Notification } from '../../../shared/notification';
import { formatCount, oneLine, plural, truncate } from '../../../shared/text';
import { wentWrong } from './rules';

/** The key of the one toast that all waits share. */
export const WAITING_KEY = 'waiting';
export const SUMMARY_PREFIX = 'summary-';

const NAMED_IN_SUMMARY = 4;
const LINE = 120;

export interface Toast {
  /** A toast replaces the one with its key. That of a single piece of news is its notification's id. */
  key: string;
  title: string;
  body: string;
  /** GNOME and KDE never take an urgent toast down, so only what blocks an agent is. */
  urgent: boolean;
  silent?: boolean;
  /** It only corrects a toast that is up, and is dropped if that one has gone. */
  correction?: boolean;
  /** The one notification that it stands for, if there is just one. */
  notification?: Notification;
}

/** News that shares one toast. */
export interface Tally {
  count: number;
  failed: number;
  /** The last few titles of what went wrong, and of the rest. */
  failures: string[];
  others: string[];
}

export const NO_TALLY: Tally = { count: 0, failed: 0, failures: [], others: [] };

export function tallied(tally: Tally, news: Notification[]): Tally {
  const failures = news.filter(wentWrong);
  const others = news.filter((each) => !wentWrong(each));
  const lastFew = (known: string[], added: Notification[]): string[] =>
    [...known, ...added.slice(-NAMED_IN_SUMMARY).map(({ title }) => truncate(oneLine(title), LINE))].slice(
      -NAMED_IN_SUMMARY,
    );
  return {
    count: tally.count + news.length,
    failed: tally.failed + failures.filter(({ severity }) => severity === 'error').length,
    failures: lastFew(tally.failures, failures),
    others: lastFew(tally.others, others),
  };
}

export function withMachine(text: string | undefined, machine: string | undefined): string {
  return [text, machine && `on ${machine}`].filter(Boolean).join('\n');
}

export function toastOf(notification: Notification): Toast {
  const { id, title, body, machine, waiting } = notification;
  return {
    key: id,
    title,
    body: withMachine(body, machine),
    urgent: waiting,
    notification,
  };
}

/** Failures come first, so that they stay visible. */
export function summaryToast(key: string, { count, failed, failures, others }: Tally, when: string): Toast {
  const named = [...failures.toReversed(), ...others.toReversed()].slice(0, NAMED_IN_SUMMARY);
  return {
    key,
    title: `${plural(count, 'notification')}${when}${failed > 0 ? `, ${formatCount(failed)} failed` : ''}`,
    body: listed(named, count),
    urgent: false,
  };
}

/** `items` are oldest first. */
export function waitingToast(items: Notification[]): Toast {
  const [only] = items;
  if (only && items.length === 1) return { ...toastOf(only), key: WAITING_KEY };
  const projects = [...new Set(items.flatMap(({ project }) => project ?? []))];
  const where = projects.length > 1 ? plural(projects.length, 'project') : projects[0];
  const asked = items.slice(-NAMED_IN_SUMMARY).map(({ project, branch, agent, machine, body, title }) => {
    // The title names a project that all share.
    const place = [projects.length > 1 ? project : (branch ?? agent), machine].filter(Boolean).join(' on ');
    return truncate(oneLine(body === undefined ? title : [place, body].filter(Boolean).join(': ')), LINE);
  });
  return {
    key: WAITING_KEY,
    title: `${items.length} waiting${where ? ` in ${where}` : ''}`,
    body: listed(asked.reverse(), items.length),
    urgent: true,
  };
}

function listed(lines: string[], count: number): string {
  return [...lines, ...(count > lines.length ? [`and ${formatCount(count - lines.length)} more`] : [])].join(
    '\n',
  );
}
