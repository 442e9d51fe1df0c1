/** At most `max` UTF-16 units, ending in an ellipsis if cut, and never half a character. */
export function truncate(text: string, max: number): string {
  return text.length <= max ? text : `${text.slice(0, max - 1).replace(/[\uD800-\uDBFF]$/, '')}…`;
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

/** One line with no control character, 8-bit ones included, of at most `max` UTF-16 units. */
export function printableLine(text: string, max: number): string {
  return truncate(oneLine(text.replace(/\p{Cc}/gu, ' ')), max);
}

/** `12,345`. The first `toLocaleString` of a process takes some 10 ms, which a toast or the tray would wait for. */
export function formatCount(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

export function plural(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** `0.4s`, `12s`, `5m 12s`, `1h 3m`. */
export function formatDuration(ms: number): string {
  if (ms < 950) return `${(Math.max(0, ms) / 1000).toFixed(1)}s`;
  const seconds = Math.round(ms / 1000);
  if (seconds < 60) return `${seconds}s`;
  const minutes = Math.floor(seconds / 60);
  if (minutes < 60) return `${minutes}m ${seconds % 60}s`;
  return `${Math.floor(minutes / 60)}h ${minutes % 60}m`;
}

/** The start of the text that fits in so many bytes of UTF-8, with no character cut. */
export function fitBytes(text: string, maxBytes: number): string {
  return text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(maxBytes)).read);
}
