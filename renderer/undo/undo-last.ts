import { savedDrafts } from '../hooks/saved-drafts';
import { changeList } from '../settings/change-list';
import { act } from '../ui/api';
import { showNotice } from '../ui/notices';
import { afterUndo, undoStack, type Step } from './stack';

/** A step that fails says why, and resolves to false. */
async function take(step: Step): Promise<boolean> {
  switch (step.kind) {
    case 'inbox edit':
      return (await act('undo', { token: step.token })).ok;
    case 'setting':
      return (await act('setSetting', { key: step.key, value: step.value })).ok;
    case 'list':
      return changeList(step.key, step);
    case 'project':
      return (await act('addWorkspace', { path: step.path })).ok;
    case 'hook draft':
      savedDrafts.set([...savedDrafts.get(), step.saved]);
      return true;
  }
}

export async function undoLast(): Promise<void> {
  const last = undoStack.get().at(-1);
  if (!last) return showNotice({ text: 'There is nothing to undo' });
  undoStack.set(undoStack.get().slice(0, -1));
  for (const step of last.steps) if (!(await take(step))) return;
  afterUndo.get(last)?.();
  showNotice({ text: `Undone: ${last.text}`, offersUndo: true });
}
