import { useState } from 'react';
import { call } from '../ui/api';
import { reportError } from '../ui/notices';
import { filterKey } from './filter';
import type { Notifications } from './useNotifications';

export interface Checked {
  ids: ReadonlySet<string>;
  /** This checks every row from one to another, loaded or not. */
  addRows: (first: number, last: number) => void;
  toggle: (id: string) => void;
  all: () => void;
  clear: () => void;
}

const NONE: ReadonlySet<string> = new Set();

/**
 * Checked rows are always held by id, so that what arrives later is never among them.
 * A change of filter unchecks them.
 */
export function useChecked({ filter, total = 0, at }: Notifications): Checked {
  const key = filterKey(filter);
  const [state, setState] = useState({ key, ids: NONE });
  if (state.key !== key) setState({ key, ids: NONE });
  const { ids } = state;

  const add = (more: string[]): void =>
    setState((old) => (old.key === key ? { key, ids: new Set([...old.ids, ...more]) } : old));
  function addRows(first: number, last: number): void {
    const limit = last - first + 1;
    if (at(first) && at(last)) add(Array.from({ length: limit }, (_, offset) => at(first + offset)!.id));
    else if (limit > 0) call('rowIds', { filter, offset: first, limit }).then(add, reportError);
  }

  return {
    ids,
    addRows,
    toggle: (id) =>
      ids.has(id) ? setState({ key, ids: new Set([...ids].filter((each) => each !== id)) }) : add([id]),
    all: () => addRows(0, total - 1),
    clear: () => setState({ key, ids: NONE }),
  };
}
