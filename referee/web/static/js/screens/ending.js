// The winner and the figures.

import { showLastSeconds } from "../dialogs/last-seconds.js";
import { showPlays } from "../dialogs/plays.js";
import { h } from "../dom.js";
import { tap } from "../link.js";
import { button, colourOf } from "../parts/controls.js";
import { figures } from "../parts/figures.js";
import { listed, result, soMany } from "../words.js";

export function ending({ game }) {
  const { winners, players } = game;
  const most = Math.max(...players.map(({ cards }) => cards));
  const ahead = players.filter(({ cards }) => cards === most);
  const lead = `${listed(ahead.map(({ name }) => name))} ${ahead.length === 1 ? "leads" : "lead"}`;
  return h(
    "main.results",
    { key: "ending" },
    h(
      "section.winner",
      { style: colourOf(ahead[0].colour) },
      h("p.over", winners.length ? "Game over" : "The video has ended"),
      h("h1", winners.length ? result(winners) : lead),
      h("p", most === game.deck ? "with every card" : `with ${soMany(most, "card")}`),
      h(
        ".row",
        button("Play again", () => tap("again"), { look: "primary big", keys: "enter" }),
        h("a.button", { href: "#games/this" }, "Watch the slaps"),
        button("Undo", () => tap("undo"), { keys: "u z" }),
        button("All plays", showPlays, { keys: "h" }),
        button("Last ten seconds", showLastSeconds, { keys: "l" }),
      ),
    ),
    figures(game.figures),
  );
}
