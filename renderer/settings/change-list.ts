import type { SettingKey } from '../../shared/settings';
import { act } from '../ui/api';
import { offerUndo } from '../undo/stack';

interface ListChange {
  add?: string[];
  remove?: string[];
}

/**
 * The result says whether the list was changed. With `done`, Undo is offered, which takes
 * back these entries alone and leaves later changes be.
 */
export async function changeList(key: SettingKey, change: ListChange, done?: string): Promise<boolean> {
  const { add = [], remove = [] } = change;
  const settings = await act('getSettings', {});
  if (!settings.ok) return false;
  const kept = (settings.data[key] as string[]).filter((entry) => ![...add, ...remove].includes(entry));
  const { ok } = await act('setSetting', { key, value: [...kept, ...add] });
  if (ok && done) offerUndo(done, [{ kind: 'list', key, add: remove, remove: add }]);
  return ok;
}
