import { Filter, type Selection } from '../../shared/api/inbox';
import { createSavedStore } from '../ui/store';

export const NO_FILTER: Filter = { snoozed: false };

/** Each tab replaces the others, and combines with the search and the drop-downs. */
export const TABS = {
  all: { title: 'All', key: 'A', filter: {} },
  unread: { title: 'Unread', key: 'I', filter: { unread: true } },
  waiting: { title: 'Waiting', key: 'W', filter: { waiting: true } },
  snoozed: { title: 'Snoozed', key: 'S', filter: { snoozed: true } },
};
export type Tab = keyof typeof TABS;

/** The filter is kept while another view shows, and across a crash of the page. */
export const inboxFilter = createSavedStore('filter', Filter, NO_FILTER, sessionStorage);

/** A click on a desktop notification set this filter, and the user has not changed it since. */
let passing: Filter | undefined;

export function changeFilter(change: Filter): void {
  inboxFilter.set({ ...inboxFilter.get(), justRead: undefined, ...change });
}

export function tabOf({ unread, waiting, snoozed }: Filter): Tab {
  return snoozed ? 'snoozed' : waiting ? 'waiting' : unread ? 'unread' : 'all';
}

export function chooseTab(tab: Tab): void {
  changeFilter({ unread: undefined, waiting: undefined, snoozed: false, ...TABS[tab].filter });
}

export function showWaitingForNow(): void {
  passing = { ...NO_FILTER, waiting: true };
  inboxFilter.set(passing);
}

export function dropPassingFilter(): void {
  if (inboxFilter.get() === passing) inboxFilter.set(NO_FILTER);
}

/** Under Unread, what was just read stays listed until the filter changes. */
export function keepListed(id: string): void {
  const filter = inboxFilter.get();
  if (!filter.unread || filter.justRead?.includes(id)) return;
  inboxFilter.set({ ...filter, justRead: [...(filter.justRead ?? []).slice(-999), id] });
}

/** The selection takes in the earlier notifications that are folded into these rows. */
export function withHistory(ids: string[]): Selection {
  return { ids, foldedUnder: inboxFilter.get() };
}

/** Two filters that the user would call the same have the same key. */
export function filterKey({ unread, waiting, snoozed, project, source, severity, search }: Filter): string {
  return JSON.stringify([unread, waiting, snoozed, project, source, severity, search]);
}

export function isFiltered(filter: Filter): boolean {
  return filterKey(filter) !== filterKey(NO_FILTER);
}
