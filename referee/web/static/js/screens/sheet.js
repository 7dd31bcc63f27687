// The rules as agreed, on one sheet of paper.

import { h } from "../dom.js";
import { card, example } from "../parts/cards.js";
import { button } from "../parts/controls.js";
import { capital, listed, soMany } from "../words.js";
import { suited } from "./house-rules.js";

export function sheet({ rules, table, hints }) {
  const slaps = rules.combinations.filter(({ on }) => on);
  const challenges = Object.entries(rules.chances).filter(([, chances]) => chances);
  const slap = ({ name, text, cards }) => h("li", example(cards), h("span", h("b", capital(name)), h("small", text)));
  const challenge = ([rank, chances], place) => h("li", card(suited(rank, place)), soMany(chances, "chance"));
  const calls = hints
    ? "The referee calls each combination as it lands."
    : "The referee names a combination only after a slap.";
  return h(
    "main.paper",
    { key: "sheet" },
    h(
      ".row.apart.unprinted",
      h("a", { href: "#" }, "‹ The table"),
      button("Print", () => print(), { look: "primary" }),
    ),
    h(
      "article.sheet",
      h("h1", "Egyptian Ratscrew"),
      h("p.agreed", `The house rules of ${listed(table.seats.map(({ name }) => name))}`),
      h(
        "p",
        "Deal every card. Clockwise from the dealer's left, flip your top card onto the pile. Whoever wins a pile puts it under their hand and leads.",
      ),
      h("h2", "Slaps"),
      h("p", slaps.length ? "The hand underneath takes the pile. Any other slap is bad." : "Nothing can be slapped."),
      h("ul.slaps", slaps.map(slap)),
      h("h2", "Challenges"),
      h(
        "p",
        challenges.length
          ? "The next player gets so many flips to turn up another of these. If they don't, the challenger takes the pile."
          : "There are none.",
      ),
      h("ul.challenges", challenges.map(challenge)),
      h("h2", "Also agreed"),
      h(
        "ul.terms",
        [...rules.switches.map(({ text }) => text).filter(Boolean), calls].map((text) => h("li", text)),
      ),
    ),
  );
}
