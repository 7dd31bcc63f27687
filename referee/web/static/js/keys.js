// A key presses the control that carries it as `data-key`, in the open dialog or else on the screen.
// A screen may also have shortcuts, which are keys with no control in view.

import { useLayoutEffect } from "./preact.js";

const TAKES_TEXT = "input:not([type=checkbox], [type=radio], [type=range]), select";
const OWN_KEYS = { space: "button, input", enter: "button, a" }; // what a focused control keeps for itself

/** @type {{ keys?: string, act: () => unknown }[]} */
let shortcuts = [];

/** The keys of these actions work for as long as the component is shown and no dialog is open. */
export function useShortcuts(actions) {
  useLayoutEffect(() => {
    shortcuts = actions;
    return () => {
      shortcuts = [];
    };
  });
}

export function listenForKeys() {
  addEventListener("keydown", (event) => {
    const key = event.key === " " ? "space" : event.key.toLowerCase();
    const target = /** @type {Element} */ (event.target);
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    if (target.matches(TAKES_TEXT) || (key in OWN_KEYS && target.matches(OWN_KEYS[key]))) return;
    const dialog = document.querySelector("dialog[open]");
    const hasKey = (keys) => keys?.split(" ").includes(key);
    const controls = /** @type {HTMLElement[]} */ ([...(dialog ?? document).querySelectorAll("[data-key]")]);
    const control = controls.find(({ dataset }) => hasKey(dataset.key));
    const shortcut = dialog ? undefined : shortcuts.find(({ keys }) => hasKey(keys));
    if (!control && !shortcut) return;
    event.preventDefault();
    if (event.repeat && !control?.hasAttribute("data-repeats")) return;
    control ? control.click() : shortcut?.act();
  });

  addEventListener("click", blurClickedButton, true);
}

/** If a clicked "Undo" kept the focus, the next Space would press it again, where the player meant to pause. */
function blurClickedButton({ detail, target }) {
  if (detail) target.closest("button:not(.handle)")?.blur();
}
