// What the page knows: the referee's latest snapshot, and the little that is this page's own.

export const state = {
  now: null, // the snapshot
  connected: false,
  dialog: null, // a function that describes it
  toasts: [],
  replay: null, // { clip, auto }: what shows in place of the live picture
};

let draw = () => {};
let due = false;

export function drawWith(drawing) {
  draw = drawing;
}

export function change(changes = {}) {
  Object.assign(state, changes);
  if (due) return;
  due = true;
  queueMicrotask(() => {
    due = false;
    draw();
  });
}

const TOAST_SECONDS = 3;
const LETTERS_A_SECOND = 15;

export function toast(text, kind = "") {
  const shown = { text: text[0].toUpperCase() + text.slice(1), kind };
  change({ toasts: [...state.toasts.filter((other) => other.text !== shown.text).slice(-2), shown] });
  const seconds = TOAST_SECONDS + text.length / LETTERS_A_SECOND;
  setTimeout(() => change({ toasts: state.toasts.filter((other) => other !== shown) }), seconds * 1000);
}
