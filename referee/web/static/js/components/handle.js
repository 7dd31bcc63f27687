// A button on the picture that moves something, by dragging or by the arrow keys.

import { classes, html, useRef } from "../preact.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const KEY_STEP = 0.01; // of the picture, and five times that with Shift

function pointerInPicture({ currentTarget, clientX, clientY }) {
  const { left, top, width, height } = currentTarget.closest(".picture").getBoundingClientRect();
  return { x: (clientX - left) / width, y: (clientY - top) / height };
}

/** `draft` is a `useDraft` of the place. `move(place, dx, dy)` gives a new one, by fractions of the picture. */
export function Handle({ draft, move, class: look, ...props }) {
  const dragStart = useRef(/** @type {{ place: object, x: number, y: number } | null} */ (null));
  const unsent = useRef(null);

  function moveFrom(place, dx, dy) {
    unsent.current = move(place, dx, dy);
    draft.preview(unsent.current);
  }
  function send() {
    if (unsent.current) draft.commit(unsent.current);
    unsent.current = null;
  }

  const listeners = {
    onKeyDown(event) {
      if (!ARROWS[event.key]) return;
      event.preventDefault();
      moveFrom(draft.shown, ...ARROWS[event.key].map((way) => way * KEY_STEP * (event.shiftKey ? 5 : 1)));
    },
    onKeyUp: (event) => ARROWS[event.key] && send(),
    onBlur: send,
    onPointerDown(event) {
      event.currentTarget.setPointerCapture(event.pointerId);
      dragStart.current = { place: draft.shown, ...pointerInPicture(event) };
    },
    onPointerMove(event) {
      if (!dragStart.current) return;
      const [start, { x, y }] = [dragStart.current, pointerInPicture(event)];
      moveFrom(start.place, x - start.x, y - start.y);
    },
    onLostPointerCapture() {
      dragStart.current = null;
      send();
    },
  };
  return html`<button class=${classes("handle", look)} ...${listeners} ...${props} />`;
}
