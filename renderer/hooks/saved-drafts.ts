// A draft lasts until it is saved or discarded, whatever closes meanwhile.
import { z } from 'zod';
import type { ShownHook, ShownScope } from '../../shared/api/hooks';
import type { Hook } from '../../shared/hook';
import { platform } from '../ui/host';
import { createSavedStore, createStore } from '../ui/store';
import { offerUndo } from '../undo/stack';
import { draftOf, SavedDraft } from './draft';
import { scopeKey } from './where';

/** A draft is stored once the user has typed in it. */
export const savedDrafts = createSavedStore('hook-drafts', z.array(SavedDraft), []);
/** The editor is open at this draft again when the user comes back to Hooks. */
export const openDraft = createStore<SavedDraft | null>(null);

const without = (id: string): SavedDraft[] => savedDrafts.get().filter((other) => other.id !== id);

export function startEditing(scope: ShownScope, start: Hook, replaced?: ShownHook): void {
  const fresh = { id: crypto.randomUUID(), scope: scopeKey(scope), replaces: replaced?.ref };
  const begun =
    replaced && savedDrafts.get().find((old) => old.scope === fresh.scope && old.replaces === fresh.replaces);
  openDraft.set(begun ?? { ...fresh, draft: draftOf(start, platform) });
}

export function updateDraft(saved: SavedDraft): void {
  openDraft.set(saved);
  savedDrafts.set([...without(saved.id), saved]);
}

export function forgetDraft({ id }: SavedDraft): void {
  if (openDraft.get()?.id === id) openDraft.set(null);
  savedDrafts.set(without(id));
}

export function discardDraft(saved: SavedDraft): void {
  const wasTypedIn = savedDrafts.get().some(({ id }) => id === saved.id);
  forgetDraft(saved);
  if (wasTypedIn) offerUndo('Discarded the unsaved hook', [{ kind: 'hook draft', saved }]);
}
