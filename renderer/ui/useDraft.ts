import { z } from 'zod';
import { createSavedStore, useStore } from './store';

/** The oldest drafts go first, such as answers to requests that have long ended. */
const MAX_DRAFTS = 100;

const drafts = createSavedStore('drafts', z.array(z.tuple([z.string(), z.string()])), []);

/** This is like `useState('')`, but the text survives navigation and closing the window. Empty it once it is sent. */
export function useDraft(key: string): [string, (text: string) => void] {
  const text = useStore(drafts).find(([name]) => name === key)?.[1] ?? '';
  function setText(next: string): void {
    const others = drafts.get().filter(([name]) => name !== key);
    drafts.set(next ? [...others.slice(1 - MAX_DRAFTS), [key, next]] : others);
  }
  return [text, setText];
}
