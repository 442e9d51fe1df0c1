import { messageOf } from '../../shared/errors';
import { createStore } from './store';

/** A notice answers something that the user just did. There is one at a time. */
export interface Notice {
  text: string;
  failed?: boolean;
  /** It is about the undo stack, and so has the Undo button while there is something to undo. */
  offersUndo?: boolean;
}

export const currentNotice = createStore<Notice | null>(null);

export const showNotice = currentNotice.set;

export function reportError(error: unknown): void {
  showNotice({ text: messageOf(error), failed: true });
}
