// Buttons, switches and seat badges.

import { h } from "../dom.js";

const COLOURS = 8;
export const colourOf = (place) => ({ "--seat": `var(--seat-${place % COLOURS})` });

/** `keys` press it from the keyboard, and the first of them is shown. */
export function button(label, onclick, { keys, look, ...props } = {}) {
  const key = keys?.split(" ")[0];
  const shown =
    key &&
    h("kbd", { "aria-hidden": true }, { space: "Space", enter: "Enter", escape: "Esc" }[key] ?? key.toUpperCase());
  return h(
    "button",
    { type: "button", class: look, onclick, "data-key": keys, "aria-keyshortcuts": key, ...props },
    label,
    shown,
  );
}

export function toggle(label, checked, set) {
  const onchange = ({ target }) => set(target.checked);
  return h("input.switch", { type: "checkbox", role: "switch", "aria-label": label, checked, onchange });
}

/** `choices` are pairs of a value and its label. */
export function choice(label, value, choices, set) {
  const onchange = ({ target }) => set(choices[target.selectedIndex][0]);
  const options = choices.map(([each, text]) => h("option", { value: `${each}` }, text));
  return h("select", { "aria-label": label, value: `${value}`, onchange }, options);
}

/** A form of one field. `send` gets what was typed. */
export function field(label, action, send, props = {}) {
  const onsubmit = (event) => {
    event.preventDefault();
    send(event.target.elements[0].value);
  };
  const input = h("input", { "aria-label": label, required: true, autocomplete: "off", spellcheck: "false", ...props });
  return h("form.field", { onsubmit }, input, h("button", action));
}

export const badge = (number, colour) => h("span.badge", { style: colourOf(colour), "aria-hidden": true }, number);

/** The number that the voice calls a seat by: "Player 2" keeps 2, and the others take what is left in turn. */
export function seatNumbers(seats) {
  const own = seats.map(({ name }) => Number(/^Player ([1-8])$/.exec(name)?.[1]));
  const free = [1, 2, 3, 4, 5, 6, 7, 8].filter((number) => !own.includes(number));
  return own.map((number) => number || free.shift());
}
