// The frame of every screen. A new one starts at its top, for the keyboard and a screen reader too.

import { html, useLayoutEffect, useRef } from "../preact.js";

export function Screen(props) {
  const main = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    scrollTo(0, 0);
    main.current?.querySelector("h1")?.focus({ preventScroll: true });
  }, []);
  return html`<main ref=${main} ...${props} />`;
}

export const Title = (props) => html`<h1 tabindex="-1" ...${props} />`;
