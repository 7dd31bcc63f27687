// Every correction, each on one button and one key.

import { confirmThat } from "../dialogs/dialog.js";
import { saveMistake, showLastSeconds } from "../dialogs/last-seconds.js";
import { askCount, askNewcomer, pickCard, pickPlayer } from "../dialogs/pickers.js";
import { cancelPenalty, changeCard, giveSlap, showPlays } from "../dialogs/plays.js";
import { h } from "../dom.js";
import { tap } from "../link.js";
import { change } from "../state.js";
import { button } from "./controls.js";

export function corrections(game) {
  const latest = (fits) => game.plays.findLast(fits);
  const flip = latest(({ kind }) => kind === "flip");
  const slap = latest(({ kind }) => kind === "slap");
  const fine = latest(({ fined }) => fined.length);
  const replay = latest(({ clip }) => clip);
  const on = (title, name) => () => pickPlayer(title, (player) => tap(name, { player }));
  const end = () =>
    confirmThat("End the game?", "Whoever holds the most cards wins.", "End the game", () => tap("end"));
  const all = [
    [game.paused ? "Go on" : "Pause", "p space", () => tap("pause", { on: !game.paused })],
    ["Undo", "u z", () => tap("undo"), game.begun],
    ["Change card", "c", () => changeCard(flip.number, flip.card), flip],
    ["Add card", "a", () => pickCard("Which card was missed?", (card) => tap("add-card", { card }))],
    ["Remove card", "x", () => tap("remove", { play: flip.number }), flip],
    ["Replay", "r", () => change({ replay: { clip: replay.clip } }), replay],
    ["Last ten seconds", "l", showLastSeconds],
    ["All plays", "h", showPlays],
    ["Give slap", "g", () => giveSlap(slap), slap],
    ["Cancel penalty", "n", () => cancelPenalty(fine), fine],
    ["Foul", "f", on("Who fouled?", "foul")],
    ["Set turn", "t", on("Whose turn is it?", "set-turn")],
    ["Set count", "s", () => pickPlayer("Who has counted their cards?", askCount)],
    ["Join", "j", askNewcomer],
    ["Leave", "v", on("Who leaves?", "leave")],
    ["End", "e", end],
    ["The referee got this wrong", "w", saveMistake],
  ];
  const one = ([label, keys, action, ...needs]) => button(label, action, { keys, disabled: !needs.every(Boolean) });
  return h("section.corrections", { "aria-label": "Corrections" }, all.map(one));
}
