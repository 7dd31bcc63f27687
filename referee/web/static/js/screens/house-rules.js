// The house rules as a preset and switches, each with an example in cards.

import { h } from "../dom.js";
import { tap } from "../link.js";
import { card, cardName, example } from "../parts/cards.js";
import { choice, toggle } from "../parts/controls.js";
import { capital, soMany } from "../words.js";

export const suited = (rank, place) => rank + "SHCD"[place % 4];

export function houseRules({ presets, combinations, chances, switches }) {
  return h(
    "section.house",
    h(".row.apart", h("h2", "House rules"), h("a", { href: "#sheet" }, "Print the rules")),
    h(".presets", { role: "group", "aria-label": "Presets" }, presets.map(preset)),
    h("h3", "What can be slapped"),
    h(".rules", combinations.map(combination)),
    h("h3", "Challenges"),
    h(".rules", Object.entries(chances).map(challenge)),
    h("h3", "Penalties and the rest"),
    h(".rules", switches.map(setting)),
  );
}

const preset = ({ name, text, on }) =>
  h(
    "button.option",
    { "aria-pressed": on, onclick: () => tap("preset", { name }) },
    h("b", capital(name)),
    h("small", text),
  );

const combination = ({ name, on, text, cards }) =>
  h(
    "label.rule",
    { class: !on && "off" },
    h("b", capital(name)),
    toggle(capital(name), on, (on) => tap("combination", { name, on })),
    h("small", text),
    example(cards),
  );

function challenge([rank, chances], place) {
  const numbers = [...new Set([0, 1, 2, 3, 4, 5, chances])].map((n) => [n, n ? soMany(n, "chance") : "No challenge"]);
  const name = capital(cardName(`${rank}?`));
  return h(
    "label.rule",
    { class: !chances && "off" },
    h("b", name),
    choice(`Chances for ${name}`, chances, numbers, (chances) => tap("chances", { rank, chances })),
    h(
      "span.example.paid",
      card(suited(rank, place)),
      Array.from({ length: Math.min(chances, 5) }, () => card("back")),
    ),
  );
}

function setting({ key, title, value, choices, text, cards }) {
  const set = (value) => tap("rule", { key, value });
  const control = typeof value === "boolean" ? toggle(title, value, set) : choice(title, value, choices, set);
  return h("label.rule", h("b", title), control, h("small", text), example(cards));
}
