// A key presses the control that carries it as `data-key`, in the open dialog or else on the screen.

const TAKES_TEXT = "input:not([type=checkbox], [type=radio], [type=range]), select";
const OWN_KEYS = { space: "button, input", enter: "button, a" }; // what a focused control keeps for itself

export function listenForKeys() {
  addEventListener("keydown", (event) => {
    const key = event.key === " " ? "space" : event.key.toLowerCase();
    const { target } = event;
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    if (target.matches(TAKES_TEXT) || (key in OWN_KEYS && target.matches(OWN_KEYS[key]))) return;
    const scope = document.querySelector("dialog[open]") ?? document;
    const control = [...scope.querySelectorAll("[data-key]")].find((each) => each.dataset.key.split(" ").includes(key));
    if (!control) return;
    event.preventDefault();
    if (!event.repeat || "repeats" in control.dataset) control.click();
  });

  // Or the next Space would press "Undo" again, where the player meant to pause.
  addEventListener("click", (event) => event.detail && event.target.closest("button:not(.handle)")?.blur(), true);
}
