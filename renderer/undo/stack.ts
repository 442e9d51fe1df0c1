import { z } from 'zod';
import { SETTING_KEYS } from '../../shared/settings';
import { SavedDraft } from '../hooks/draft';
import { showNotice } from '../ui/notices';
import { createSavedStore } from '../ui/store';

/** The app keeps what it needs to undo this many changes. */
const DEPTH = 100;

const Key = z.enum(SETTING_KEYS);
const Entries = z.array(z.string()).optional();

/** A step is data and not a function, so that it outlasts the window. */
const Step = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('inbox edit'), token: z.string() }),
  z.object({ kind: z.literal('setting'), key: Key, value: z.unknown() }),
  z.object({ kind: z.literal('list'), key: Key, add: Entries, remove: Entries }),
  z.object({ kind: z.literal('project'), path: z.string() }),
  z.object({ kind: z.literal('hook draft'), saved: SavedDraft }),
]);
export type Step = z.infer<typeof Step>;

const Undoable = z.object({ text: z.string(), steps: z.array(Step) });
type Undoable = z.infer<typeof Undoable>;

/** The newest change is last. */
export const undoStack = createSavedStore('undo', z.array(Undoable), []);
const appOfStack = createSavedStore('undo-app', z.number(), 0);

/** These put the cursor back, which matters only in the window that made the change. */
export const afterUndo = new WeakMap<Undoable, (() => void) | undefined>();

/** `text` says what was done, as in "Deleted 3 notifications", and the steps take it back. */
export function offerUndo(text: string, steps: Step[], after?: () => void): void {
  const change = { text, steps };
  afterUndo.set(change, after);
  undoStack.set([...undoStack.get().slice(1 - DEPTH), change]);
  showNotice({ text, offersUndo: true });
}

/** The app lets go of deleted notifications when it quits, so the stack of an earlier process is dropped. */
export function keepUndoOfApp(pid: number): void {
  if (appOfStack.get() !== pid) undoStack.set([]);
  appOfStack.set(pid);
}
