// Short messages that go away by themselves.

import { capital } from "../format.js";
import { classes, html } from "../preact.js";
import { createStore, useStore } from "../store.js";

const SHORTEST_SECONDS = 3;
const LETTERS_A_SECOND = 15;
const MOST_SHOWN = 3;

const toasts = createStore([]);

/** `kind` is "good", "bad", "done" or nothing. Only the last thing that was done is shown. */
export function toast(text, kind) {
  const added = { text: capital(text), kind };
  const stays = (other) => other.text !== added.text && !(kind === "done" && other.kind === kind);
  toasts.set([...toasts.get().filter(stays), added].slice(-MOST_SHOWN));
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
