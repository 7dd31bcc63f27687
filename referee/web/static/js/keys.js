// A key presses the control that carries it as `data-key`, in the open dialog or else on the screen.

const TAKES_TEXT = "input:not([type=checkbox], [type=radio], [type=range]), select";
const OWN_KEYS = { space: "button, input", enter: "button, a" }; // what a focused control keeps for itself

export function listenForKeys() {
  addEventListener("keydown", (event) => {
    const key = event.key === " " ? "space" : event.key.toLowerCase();
    const target = /** @type {Element} */ (event.target);
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    if (target.matches(TAKES_TEXT) || (key in OWN_KEYS && target.matches(OWN_KEYS[key]))) return;
    const scope = document.querySelector("dialog[open]") ?? document;
    const controls = /** @type {HTMLElement[]} */ ([...scope.querySelectorAll("[data-key]")]);
    const control = controls.find((each) => each.dataset.key?.split(" ").includes(key));
    if (!control) return;
    event.preventDefault();
    if (!event.repeat || "repeats" in control.dataset) control.click();
  });

  addEventListener("click", blurClickedButton, true);
}

/** If a clicked "Undo" kept the focus, the next Space would press it again, where the player meant to pause. */
function blurClickedButton({ detail, target }) {
  if (detail) target.closest("button:not(.handle)")?.blur();
}
