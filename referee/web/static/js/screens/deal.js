// Before the deal: who plays, who deals, and what the referee says.

import { h } from "../dom.js";
import { tap } from "../link.js";
import { badge, button, choice, seatNumbers, toggle } from "../parts/controls.js";
import { table } from "../parts/table.js";
import { listed, when } from "../words.js";
import { houseRules } from "./house-rules.js";

export function deal(now) {
  const { seats } = now.table;
  return h(
    "main.setup",
    { key: "deal" },
    h(
      ".row.apart.leading",
      h("h1", "Before the deal"),
      button("Ready to deal", () => tap("deal"), {
        look: "primary big",
        keys: "d",
        disabled: Boolean(now.camera.trouble),
      }),
    ),
    now.unfinished && unfinished(now.unfinished),
    h(
      ".thirds",
      players(seats),
      calls(now),
      h(
        "section.stack",
        table(now, { movable: true }),
        button("Set the table up again", () => tap("calibrate")),
      ),
    ),
    houseRules(now.rules),
  );
}

const unfinished = ({ players, started }) =>
  h(
    ".row.apart.panel.unfinished",
    h("p", `The game between ${listed(players)} from ${when(started)} is unfinished.`),
    button("Resume it", () => tap("resume")),
  );

function players(seats) {
  const numbers = seatNumbers(seats);
  const one = ({ name }, place) =>
    h(
      "li",
      badge(numbers[place], place),
      h("input", {
        "aria-label": `Name in seat ${place + 1}`,
        value: name,
        maxlength: 40,
        autocomplete: "off",
        spellcheck: "false",
        onfocus: ({ target }) => target.select(),
        onchange: ({ target }) => tap("rename", { player: name, name: target.value }),
      }),
      button("×", () => tap("remove-seat", { player: name }), {
        look: "quiet",
        "aria-label": `Remove ${name}`,
        disabled: seats.length <= 2,
      }),
    );
  const names = seats.map(({ name }) => [name, name]).sort();
  return h(
    "section.panel.stack",
    h(
      ".row.apart",
      h("h2", "Players"),
      button("Add a player", () => tap("add-seat"), { look: "small", disabled: seats.length === 8 }),
    ),
    h("ol.roll", seats.map(one)),
    h(
      "label.row.apart",
      "Dealer",
      choice("Dealer", seats.at(-1).name, names, (player) => tap("dealer", { player })),
    ),
    h("small", `${seats[0].name} sits on the dealer's left, and leads.`),
  );
}

function calls({ hints, sayCards, naming }) {
  const option = (on, title, text) =>
    h(
      "button.option",
      { "aria-pressed": hints === on, onclick: () => tap("hints", { on }) },
      h("b", title),
      h("small", text),
    );
  const working = naming.done !== null;
  const about = naming.spoken
    ? "The referee can say everybody's name."
    : "Downloads the voice once (64 MB). Until then, seats are called by number.";
  return h(
    "section.panel.stack",
    h("h2", "The voice"),
    h(
      ".pair",
      option(true, "Hints", "Calls “Double!” as the card lands"),
      option(false, "Rulings only", "Keeps quiet until somebody slaps"),
    ),
    h(
      "label.row.apart",
      "Read every card aloud",
      toggle("Read every card aloud", sayCards, (on) => tap("say-cards", { on })),
    ),
    button("Speak our names", () => tap("speak-names"), { disabled: working || naming.spoken }),
    working && h("progress", { value: naming.done, "aria-label": naming.text }),
    h("small", { role: "status" }, (!naming.spoken && naming.text) || about),
  );
}
