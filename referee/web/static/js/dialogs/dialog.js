// The one dialog. The browser keeps the focus in it, and closes it on Escape.

import { h } from "../dom.js";
import { button } from "../parts/controls.js";
import { change, state } from "../state.js";

let opened = 0;
let settled = 0;
let whenClosed = null;

/** `describe` takes the latest snapshot, and returns { title, body, look }. */
export function openDialog(describe, closed = null) {
  closeDialog();
  [opened, whenClosed] = [opened + 1, closed];
  change({ dialog: describe });
}

export function closeDialog() {
  const closed = whenClosed;
  whenClosed = null;
  change({ dialog: null });
  closed?.();
}

/** A control's action that also closes the dialog. */
export const closing = (action) => (value) => {
  action(value);
  closeDialog();
};

export function confirmThat(title, text, verb, action) {
  const answers = [
    button(verb, closing(action), { look: "primary", keys: "y", autofocus: true }),
    button("Cancel", closeDialog),
  ];
  openDialog(() => ({ title, body: [h("p", text), h(".row", answers)] }));
}

export function dialogFrame(toasts) {
  const { title, body, look } = state.dialog?.(state.now) ?? {};
  const oncancel = (event) => {
    event.preventDefault();
    closeDialog();
  };
  const onclick = ({ target, currentTarget }) => target === currentTarget && closeDialog();
  const top = h(
    ".top",
    h("h2", { id: "dialog-title" }, title),
    button("Close", closeDialog, { look: "quiet", keys: "escape" }),
  );
  const inside = title && h(".inside", { key: opened, tabindex: -1 }, top, body, toasts);
  return h("dialog", { class: look, "aria-labelledby": "dialog-title", oncancel, onclick }, inside);
}

/** Called after each drawing. */
export function settleDialog() {
  const dialog = document.querySelector("dialog");
  if (!state.dialog) return dialog.close();
  if (!dialog.open) dialog.showModal();
  if (settled !== opened) (dialog.querySelector("[autofocus]") ?? dialog.firstChild).focus();
  settled = opened;
}
