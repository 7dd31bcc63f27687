// Past games, and one game's slaps.

import { showReplay } from "../dialogs/plays.js";
import { h } from "../dom.js";
import { ask, tap } from "../link.js";
import { field } from "../parts/controls.js";
import { figures } from "../parts/figures.js";
import { change, toast } from "../state.js";
import { listed, minutes, result, soMany, when } from "../words.js";

let loaded = null; // { answer }: undefined while on its way, and null if it was refused

export function forgetGames() {
  loaded = null;
}

export function games(now, name, slap) {
  if (!loaded) load(name, slap);
  const { answer } = loaded;
  const back = name
    ? h("a", { href: "#games" }, "‹ Past games")
    : now.stage !== "shelf" && h("a", { href: "#" }, "‹ The table");
  const links = h("p.row", name && now.game && h("a", { href: "#" }, "‹ The table"), back);
  if (!answer)
    return h("main.results", { key: "loading" }, links, answer === undefined && h(".waiting", h(".spinner")));
  return h("main.results", { key: `games/${name}` }, links, name ? oneGame(name, answer) : shelf(answer, now.own));
}

async function load(name, slap) {
  const loading = (loaded = {});
  loading.answer = await ask(name ? `/games/${name}` : "/games");
  const wanted = loading.answer?.scrambles?.[slap - 1];
  if (wanted?.clip) showReplay(decodeURIComponent(name), wanted);
  change();
}

const outcome = ({ winners }) => (winners.length ? result(winners) : "Unfinished");

function shelf({ games, keepClips }, own) {
  const row = (game) =>
    h(
      "li",
      h(
        "a",
        { href: `#games/${encodeURIComponent(game.name)}` },
        h(
          "span.what",
          h("b", listed(game.players)),
          h("small", `${when(game.started)} · ${minutes(game.seconds)} · ${soMany(game.slaps, "slap")}`),
        ),
        h("span", outcome(game)),
      ),
    );
  const keep = async (mb) => {
    const done = await tap("keep-clips", { mb: Number(mb) });
    if (done) toast(`Replays are kept up to ${mb} MB. ${soMany(done.cleared, "file")} cleared.`, "good");
    forgetGames();
    change();
  };
  return [
    h("h1", "Past games"),
    games.length ? h("ol.list", games.map(row)) : h("p", "No games yet."),
    h(
      "section.panel",
      h("h2", "Room for replays"),
      h("p", `The newest ${keepClips.toLocaleString()} MB of replays are kept. Records are never cleared.`),
      own && field("Megabytes of replays", "Set the limit", keep, { type: "number", min: 0, placeholder: "MB" }),
    ),
  ];
}

function oneGame(name, game) {
  const row = (scramble) =>
    h(
      "li",
      { class: scramble.verdict },
      h(
        "button",
        { disabled: !scramble.clip, onclick: () => showReplay(decodeURIComponent(name), scramble) },
        h("time", minutes(scramble.t)),
        h("span.what", scramble.text),
        h("span.go", scramble.clip ? "Replay" : "No replay"),
      ),
    );
  return [
    h("h1", listed(game.players)),
    h("p", `${when(game.started)} · ${minutes(game.seconds)} · ${outcome(game)}`),
    game.scrambles.length
      ? h("ol.list", { "aria-label": "Slaps" }, game.scrambles.map(row))
      : h("p", "Nobody slapped."),
    figures(game.figures),
  ];
}
