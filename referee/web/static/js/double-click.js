// The second click of a double click must not press what the first one has put under the pointer.

export function guardDoubleClicks() {
  let first = null;
  function onClick(event) {
    const control = event.target.closest("button, a, label, summary") ?? event.target;
    if (event.detail === 1) first = control;
    if (event.detail < 2 || (control === first && !control.closest("[data-once]"))) return;
    event.preventDefault();
    event.stopPropagation();
  }
  addEventListener("click", onClick, true);
}
