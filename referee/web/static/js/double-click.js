// A double click acts once: its second click presses neither the same control nor one that has come under the pointer.
// Only a text field, and a control with `data-repeats`, take both.

const CONTROLS = "button, a, label, summary";
const TAKES_BOTH = "[data-repeats], input:not([type=checkbox]), select, :not(button, a, label, summary, input, video)";
const DOUBLE_TAP = { ms: 350, px: 30 }; // not every phone's browser counts taps

const isSecondTap = (touch, last) =>
  Math.hypot(touch.x - last.x, touch.y - last.y) < DOUBLE_TAP.px && touch.timeStamp - last.timeStamp < DOUBLE_TAP.ms;

export function guardDoubleClicks() {
  let [first, tappedTwice] = [null, false];
  /** @type {PointerEvent | null} */
  let lastTouch = null;
  function notePress(press) {
    const touch = press.pointerType === "touch" ? press : null;
    tappedTwice = Boolean(touch && lastTouch && isSecondTap(touch, lastTouch));
    lastTouch = touch;
  }
  function guard(event) {
    const { target, detail } = event;
    if (!detail) return; // A key made this click.
    const control = target.matches("input, select") ? target : (target.closest(CONTROLS) ?? target);
    if (detail === 1 && !tappedTwice) first = control;
    else if (control !== first || !control.matches(TAKES_BOTH)) {
      event.preventDefault();
      event.stopPropagation();
    }
  }
  addEventListener("pointerdown", notePress, true);
  for (const type of ["mousedown", "click"]) addEventListener(type, guard, true); // A mousedown moves the focus.
}
