// What the referee is asking of the table now. It stays for as long as it is true, whether or not it has been said.

import { html } from "../preact.js";

export const Instruction = ({ snapshot }) =>
  html`<p class="instruction" aria-live="polite">${snapshot.instruction}</p>`;
