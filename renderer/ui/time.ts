import { formatDuration } from '../../shared/text';
import { DAY, HOUR, MINUTE } from '../../shared/time';

const clock = new Intl.DateTimeFormat(undefined, { timeStyle: 'short' });
const full = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'medium' });
const weekday = new Intl.DateTimeFormat('en', { weekday: 'long', month: 'short', day: 'numeric' });
const dated = new Intl.DateTimeFormat('en', { dateStyle: 'medium' });

/** An age reads like `now`, `5m`, `3h`, `12d` or `2y`. */
export function formatAge(at: number, now: number): string {
  const age = now - at;
  if (age < MINUTE) return 'now';
  if (age < HOUR) return `${Math.floor(age / MINUTE)}m`;
  if (age < DAY) return `${Math.floor(age / HOUR)}h`;
  if (age < 365 * DAY) return `${Math.floor(age / DAY)}d`;
  return `${Math.floor(age / (365 * DAY))}y`;
}

export function formatAgo(at: number, now: number): string {
  return now - at < MINUTE ? 'just now' : `${formatAge(at, now)} ago`;
}

/** The time ticks in seconds, so it starts at one. */
export function formatElapsed(startedAt: number, now: number): string {
  return formatDuration(Math.max(1_000, now - startedAt));
}

/** The date is counted in local days, since a day is not always 24 hours long. */
function startOfDay(at: number, days = 0): number {
  const date = new Date(at);
  return new Date(date.getFullYear(), date.getMonth(), date.getDate() + days).getTime();
}

export function morningAfter(at: number, days: number): number {
  return new Date(startOfDay(at, days)).setHours(9);
}

export function formatDay(at: number, now: number): string {
  const day = startOfDay(at);
  if (day === startOfDay(now)) return 'Today';
  if (day === startOfDay(now, -1)) return 'Yesterday';
  if (day === startOfDay(now, 1)) return 'Tomorrow';
  if (Number.isNaN(day)) return 'Some day';
  return (new Date(at).getFullYear() === new Date(now).getFullYear() ? weekday : dated).format(at);
}

/** The day is left out if it is today. */
export function formatMoment(at: number, now: number): string {
  if (!isDate(at)) return formatDay(at, now);
  const time = clock.format(at);
  return startOfDay(at) === startOfDay(now) ? time : `${formatDay(at, now)}, ${time}`;
}

/** The phrase reads like `until 5:30 PM` or `until tomorrow, 9:00 AM`. */
export function formatUntil(at: number, now: number): string {
  return `until ${formatMoment(at, now).replace('Tomorrow', 'tomorrow')}`;
}

export function formatTimestamp(at: number): string {
  return isDate(at) ? full.format(at) : '';
}

/** A sender may give any number, and Intl throws on one that is no date. */
function isDate(at: number): boolean {
  return !Number.isNaN(new Date(at).getTime());
}
