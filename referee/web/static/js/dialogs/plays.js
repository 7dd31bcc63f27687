// The latest plays, each with what can be put right about it.

import { h } from "../dom.js";
import { tap } from "../link.js";
import { card, cardName } from "../parts/cards.js";
import { button } from "../parts/controls.js";
import "../parts/replay-player.js";
import { capital, minutes } from "../words.js";
import { closing, openDialog } from "./dialog.js";
import { pickCard, pickPlayer } from "./pickers.js";

export const changeCard = (play, spelt) =>
  pickCard(`The ${cardName(spelt)} was really…`, (card) => tap("change-card", { play, card }));

export const giveSlap = (play) =>
  pickPlayer("Whose hand was underneath?", (player) => tap("give-slap", { play: play.number, player }));

export function cancelPenalty({ number: play, fined }) {
  const cancel = (player) => tap("cancel-penalty", { play, player });
  fined.length === 1
    ? cancel(fined[0])
    : pickPlayer("Whose penalty is cancelled?", cancel, ({ name }) => fined.includes(name));
}

export function showReplay(game, { clip, text }) {
  const photo = !clip.includes("last-");
  openDialog(() => ({ title: text, look: "wide", body: h("replay-player", { game, clip, photo }) }));
}

export function showPlays() {
  openDialog(({ game }) => ({
    title: "The latest plays",
    look: "wide",
    body: game.plays.length ? h("ol.plays", game.plays.toReversed().map(row)) : h("p", "Nothing has been played yet."),
  }));
}

function row(play) {
  const { number, kind } = play;
  const small = (label, action) => button(label, action, { look: "small" });
  const addBefore = () => pickCard("Which card was missed?", (card) => tap("add-card", { card, before: number }));
  const byAnother = () =>
    pickPlayer("Who flipped it?", (player) => tap("change-card", { play: number, card: play.card, player }));
  return h(
    "li",
    h("time", minutes(play.t ?? 0)),
    h("span.what", kind === "flip" ? [card(play.card), play.player] : capital(play.text)),
    h(
      ".row",
      kind === "flip" && [small("Change", () => changeCard(number, play.card)), small("Player", byAnother)],
      play.clip && small("Replay", () => showReplay("this", play)),
      kind === "slap" && small("Give to…", () => giveSlap(play)),
      play.fined.length > 0 && small("No penalty", () => cancelPenalty(play)),
      small("Add card before", addBefore),
      small(
        "Remove",
        closing(() => tap("remove", { play: number })),
      ),
    ),
  );
}
