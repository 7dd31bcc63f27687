// Nobody touches the screen during a game, so a computer or a phone would otherwise fall asleep in the middle of it.

import { useLayoutEffect, useState } from "./preact.js";

// A hidden page loses its lock, and Safari grants the first one only after a tap or a key.
const OCCASIONS = ["visibilitychange", "click", "keydown"];

/** Returns false while the browser refuses. */
export function useWakeLock(wanted) {
  const [granted, setGranted] = useState(true);
  useLayoutEffect(() => {
    if (!wanted) return;
    /** @type {WakeLockSentinel | null} */
    let lock = null;
    let ended = false;
    async function acquire() {
      if (document.hidden || (lock && !lock.released)) return;
      const latest = await navigator.wakeLock?.request("screen").catch(() => null);
      if (ended || (lock && !lock.released)) return latest?.release();
      lock = latest;
      setGranted(Boolean(lock));
    }
    acquire();
    for (const occasion of OCCASIONS) document.addEventListener(occasion, acquire);
    return () => {
      ended = true;
      for (const occasion of OCCASIONS) document.removeEventListener(occasion, acquire);
      lock?.release();
    };
  }, [wanted]);
  return granted;
}
