// State that code outside any component changes: the connection, the toasts, the dialog and the sound.

import { useLayoutEffect, useState } from "./preact.js";

export function createStore(value) {
  const listeners = new Set();
  return {
    get: () => value,
    set(next) {
      value = next;
      for (const listener of listeners) listener(value);
    },
    subscribe(listener) {
      listeners.add(listener);
      listener(value);
      return () => listeners.delete(listener);
    },
  };
}

export function useStore(store) {
  const [value, setValue] = useState(store.get);
  useLayoutEffect(() => store.subscribe(setValue), [store]);
  return value;
}
