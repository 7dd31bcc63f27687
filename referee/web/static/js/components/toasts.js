// Short messages that go away by themselves.

import { capital } from "../format.js";
import { classes, html } from "../preact.js";
import { createStore, useStore } from "../store.js";

const SHORTEST_SECONDS = 3;
const LETTERS_A_SECOND = 15;
const MOST_SHOWN = 3;

const toasts = createStore([]);

/** `kind` is "good", "bad" or nothing. */
export function toast(text, kind) {
  const added = { text: capital(text), kind };
  toasts.set([...toasts.get().filter((other) => other.text !== added.text), added].slice(-MOST_SHOWN));
  const seconds = SHORTEST_SECONDS + text.length / LETTERS_A_SECOND;
  setTimeout(() => toasts.set(toasts.get().filter((other) => other !== added)), seconds * 1000);
}

export function Toasts() {
  const shown = useStore(toasts);
  return html`
    <div class="toasts" role="status">
      ${shown.map(({ text, kind }) => html`<p key=${text} class=${classes("toast", kind)}>${text}</p>`)}
    </div>
  `;
}
