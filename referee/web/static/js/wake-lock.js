// Nobody touches the keyboard during a game, so the computer would otherwise fall asleep in the middle of it.

import { useLayoutEffect } from "./preact.js";

export function useWakeLock(wanted) {
  useLayoutEffect(() => {
    if (!wanted) return;
    let lock; // a promise of the browser's lock, or of null if it was refused
    const acquire = () => {
      if (!document.hidden) lock = navigator.wakeLock?.request("screen").catch(() => null);
    };
    acquire();
    document.addEventListener("visibilitychange", acquire); // a hidden page loses its lock
    return () => {
      document.removeEventListener("visibilitychange", acquire);
      lock?.then((held) => held?.release());
    };
  }, [wanted]);
}
