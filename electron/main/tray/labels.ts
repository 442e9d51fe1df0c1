import type { MenuItemConstructorOptions as Entry } from 'electron';
import { printableLine } from '../../../shared/text';

const MAX_LABEL = 70;

/** A single & would mark an access key. */
export function label(text: string): string {
  return printableLine(text, MAX_LABEL).toWellFormed().replaceAll('&', '&&');
}

/** With a line between those that have entries. */
export function inSections(...sections: Entry[][]): Entry[] {
  return sections
    .filter((section) => section.length > 0)
    .flatMap((section, index): Entry[] => (index > 0 ? [{ type: 'separator' }, ...section] : section));
}

/** A fixed time, never an elapsed one: redrawing the menu to move that on would close it under the pointer. */
export function clockTime(at: number, now: number): string {
  const isToday = new Date(at).toDateString() === new Date(now).toDateString();
  return new Date(at).toLocaleString(undefined, {
    weekday: isToday ? undefined : 'short',
    hour: 'numeric',
    minute: '2-digit',
  });
}
