// How each player did, and the cards that they held over the game.

import { h } from "../dom.js";
import { minutes } from "../words.js";
import { colourOf } from "./controls.js";

const [WIDE, HIGH, LEFT, BELOW, AROUND] = [520, 250, 34, 28, 10];
const ms = (seconds) => (seconds === null ? "–" : `${Math.round(seconds * 1000)} ms`);

export function figures({ players, counts }) {
  return h(
    ".figures",
    h("section.panel", h("h2", "Slaps and reactions"), h(".scrolls", { tabindex: 0 }, tally(players))),
    h("section.panel", h("h2", "Cards held"), chart(players, counts)),
  );
}

function tally(players) {
  const fastest = Math.min(...players.map(({ best }) => best ?? Infinity));
  const heads = ["Player", "Cards", "Good", "Late", "Bad", "Fastest", "Usual"];
  const row = (player, colour) =>
    h(
      "tr",
      h("th", { scope: "row", style: colourOf(colour) }, h("span", player.name)),
      [player.cards ?? "left", player.good, player.late, player.bad].map((number) => h("td", number)),
      h("td", { class: player.best === fastest && "best" }, ms(player.best)),
      h("td", ms(player.usual)),
    );
  return h(
    "table",
    h(
      "thead",
      h(
        "tr",
        heads.map((head) => h("th", { scope: "col" }, head)),
      ),
    ),
    h("tbody", players.map(row)),
  );
}

function chart(players, counts) {
  const points = counts.length > 1 ? counts : [counts[0], [1, counts[0][1]]];
  const end = Math.max(1, points.at(-1)[0]);
  const top = Math.ceil(points.reduce((most, [, held]) => Math.max(most, ...Object.values(held)), 1) / 10) * 10;
  const x = (t) => LEFT + (t / end) * (WIDE - LEFT - AROUND);
  const y = (cards) => HIGH - BELOW - (cards / top) * (HIGH - BELOW - AROUND);
  const level = (cards) => [
    h("line", { x1: LEFT, x2: WIDE - AROUND, y1: y(cards), y2: y(cards) }),
    h("text", { x: LEFT - 8, y: y(cards) + 5, "text-anchor": "end" }, cards),
  ];
  const moment = (share, anchor) =>
    h("text", { x: x(share * end), y: HIGH - 4, "text-anchor": anchor }, minutes(share * end));
  const line = ({ name }, colour) => {
    const path = points.filter(([, held]) => Object.hasOwn(held, name)).map(([t, held]) => `${x(t)},${y(held[name])}`);
    return h("polyline", { points: path.join(" "), style: colourOf(colour) }, h("title", name));
  };
  return h(
    "svg.chart",
    { viewBox: `0 0 ${WIDE} ${HIGH}`, role: "img", "aria-label": "Cards held by each player over the game" },
    Array.from({ length: top / 10 + 1 }, (_, tens) => level(tens * 10)),
    [moment(0, "start"), moment(0.5, "middle"), moment(1, "end")],
    players.map(line),
  );
}
