// What the referee is asking of the table now. It stays for as long as it is true, whether or not it has been said.

import { classes, html } from "../preact.js";

const LONG = 140; // letters

export const Instruction = ({ snapshot: { instruction } }) => html`
  <p class=${classes("instruction", instruction.length > LONG && "long")} aria-live="polite">${instruction}</p>
`;
