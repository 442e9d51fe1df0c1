import { useSyncExternalStore } from 'react';
import type { ZodType } from 'zod';

export interface Store<Value> {
  get: () => Value;
  set: (value: Value) => void;
  subscribe: (listener: () => void) => () => void;
}

/** A store outlives the view that shows it, and distant parts of the window can share it. */
export function createStore<Value>(value: Value): Store<Value> {
  const listeners = new Set<() => void>();
  return {
    get: () => value,
    set(next) {
      value = next;
      for (const listener of listeners) listener();
    },
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}

/** This store outlives the page too: `localStorage` lasts for good, `sessionStorage` until the window closes. */
export function createSavedStore<Value>(
  key: string,
  schema: ZodType<Value>,
  initial: Value,
  storage: Storage = localStorage,
): Store<Value> {
  const store = createStore(schema.safeParse(JSON.parse(storage.getItem(key) ?? 'null')).data ?? initial);
  store.subscribe(() => storage.setItem(key, JSON.stringify(store.get())));
  return store;
}

export function useStore<Value>(store: Store<Value>): Value {
  return useSyncExternalStore(store.subscribe, store.get);
}
