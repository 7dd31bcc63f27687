// The second click of a double click must not press what the first one has put under the pointer.
// Inside `data-once`, it doesn't press the same button again either.

export function guardDoubleClicks() {
  let first = null;
  function guard(event) {
    const control = event.target.closest("button, a, label, summary") ?? event.target;
    if (event.detail === 1) first = control;
    if (event.detail < 2 || (control === first && !control.matches("[data-once] button"))) return;
    event.preventDefault();
    event.stopPropagation();
  }
  for (const type of ["mousedown", "click"]) addEventListener(type, guard, true); // the first would move the focus
}
