// Nobody touches the keyboard during a game, so the computer would otherwise fall asleep in the middle of it.

let lock = null; // a promise of the browser's lock, or of null if it was refused

export function keepAwake(wanted) {
  if (wanted && !document.hidden) {
    lock ??= navigator.wakeLock?.request("screen").catch(() => null);
  } else {
    lock?.then((held) => held?.release());
    lock = null;
  }
}
