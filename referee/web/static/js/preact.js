// Preact, with htm's templates in place of JSX, so that nothing is built.
// A value in a template is only ever text, so no name can be markup. A line break beside a tag or a value is no space.

import htm from "../vendor/htm/htm.js";
import { h, render } from "../vendor/preact/preact.js";

export { useEffect, useLayoutEffect, useRef, useState } from "../vendor/preact/hooks.js";

export const html = htm.bind(h);
/** Draws `app` as the whole page. */
export const mount = (app) => render(app, /** @type {Element} */ (document.getElementById("page")));
export const classes = (...names) => names.filter(Boolean).join(" ") || undefined;
