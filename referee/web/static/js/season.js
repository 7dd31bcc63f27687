// Asking about past games, and changing them.

import { request } from "./connection.js";
import { useEffect, useState } from "./preact.js";
import { createStore } from "./store.js";

const ASK_AGAIN_MS = 1500; // while games are still being read

/** The days that the list and the standings are about. Empty for no bound. */
export const span = createStore({ since: "", until: "" });

export const gamePath = (name) => `/games/${encodeURIComponent(name)}`;
export const withQuery = (path, values) =>
  `${path}?${new URLSearchParams(Object.entries(values).filter(([, value]) => value))}`;

/**
 * The answer is undefined until the first has come, and null if that was refused. A slow one never replaces a newer.
 * @returns {[any, () => void]} the answer, and the function that asks again
 */
export function useRequest(path) {
  const [answer, setAnswer] = useState();
  const [round, setRound] = useState(0);
  const reload = () => setRound((round) => round + 1);
  useEffect(() => {
    let wanted = true;
    let timer;
    request(path).then((got) => {
      if (!wanted) return;
      setAnswer((last) => got ?? last ?? null);
      if (got?.waiting) timer = setTimeout(reload, ASK_AGAIN_MS);
    });
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [path, round]);
  return [answer, reload];
}

/** Whether a change is on its way. */
export const changing = createStore(false);

/** Resolves as `request` does. One at a time, since each is about what the last one left. */
export async function change(path, values = {}) {
  if (changing.get()) return null;
  changing.set(true);
  const answer = await request(path, { method: "POST", body: JSON.stringify(values) });
  changing.set(false);
  return answer;
}
