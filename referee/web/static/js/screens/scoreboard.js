// The game, to be read from across the table.

import { askCount, playerButtons } from "../dialogs/pickers.js";
import { changeCard } from "../dialogs/plays.js";
import { h } from "../dom.js";
import { tap } from "../link.js";
import { card, cardName } from "../parts/cards.js";
import { badge, button, colourOf } from "../parts/controls.js";
import { corrections } from "../parts/corrections.js";
import "../parts/replay-player.js";
import { table } from "../parts/table.js";
import { speaksHere } from "../speech.js";
import { change, state } from "../state.js";
import { capital, soMany } from "../words.js";

export function scoreboard(now) {
  const { game } = now;
  const notices = Object.entries(game.notices).filter(([subject]) => subject !== "camera");
  const notice = ([subject, text]) =>
    h("p.notice", subject === "speaker" && speaksHere() ? `This page speaks instead. ${text}` : text);
  return h(
    "main.scoreboard",
    { key: "scoreboard" },
    h("h1.unseen", "Scoreboard"),
    h(".notices", { role: "status" }, notices.map(notice)),
    h("section.view", state.replay ? replay(game, state.replay) : table(now, { movable: game.paused })),
    h("section.standing", headline(game), pile(game), turn(game)),
    h(
      "ol.players",
      { class: game.players.length > 4 && "many" },
      game.players.map((each) => player(each, game)),
    ),
    corrections(game),
  );
}

function replay(game, { clip, auto }) {
  const close = () => change({ replay: null });
  const ontouched = () => change({ replay: { clip } });
  const onreplayed = () => auto && !game.pile.tied.length && close();
  return h(
    ".replaying",
    h("replay-player", { key: clip, game: "this", clip, photo: !clip.includes("last-"), ontouched, onreplayed }),
    button("Live", close, { keys: "escape", look: "small back" }),
  );
}

/** The last call, unless the referee is waiting for the table. */
function headline(game) {
  const { paused, begun, call, question } = game;
  const asking = (text, ...answers) => h(".call.asking", h("p", text), h(".row", answers));
  if (paused) {
    const go = button(begun ? "Go on" : "Start the game", () => tap("pause", { on: false }), {
      look: "primary big",
      keys: "space",
    });
    return asking(begun ? "Paused" : "Shuffle and deal", go);
  }
  const tie =
    game.pile.tied.length > 0 && game.plays.findLast(({ kind, hands }) => kind === "slap" && hands.length > 1);
  if (tie) {
    const tied = game.players.filter(({ name }) => game.pile.tied.includes(name));
    const give = playerButtons(tied, (player) => tap("give-slap", { play: tie.number, player }));
    return asking(
      "Too close. Who takes it?",
      give,
      tie.fingers && h("small", `${tie.fingers} has more fingers on the cards.`),
    );
  }
  const said = h("p", { "aria-live": "polite", class: call?.text.length > 24 && "long" }, call?.text ?? "");
  return h(".call", { class: call?.look }, said, question && asked(question));
}

function asked({ ask, player }) {
  const yes = () => (ask === "won" ? tap("end") : tap("set-count", { player, cards: 0 }));
  return h(
    ".row",
    h("small", ask === "won" ? `Does ${player} have every card?` : `Is ${player} out of cards?`),
    button("Yes", yes, { look: "small", keys: "y" }),
    button("No", () => askCount(player), { look: "small" }),
  );
}

function pile({ pile: { top, size, combo } }) {
  const one = ({ card: spelt, play }) =>
    h(
      "button",
      { key: play, "aria-label": `Change the ${cardName(spelt)}`, onclick: () => changeCard(play, spelt) },
      card(spelt),
    );
  return h(
    ".pile",
    { class: combo && "slappable" },
    h(".fan", top.length ? top.map(one) : h("span.card.none")),
    h("p", combo ? `${capital(combo)} · ` : "", size ? `${soMany(size, "card")} in the pile` : "The pile is empty"),
  );
}

function turn({ turn: name, owedTo, challenge, players, pile: { tied } }) {
  const style = colourOf(players.find((each) => each.name === name)?.colour ?? 0);
  if (tied.length) return h(".turn");
  if (!challenge) return h(".turn", { style }, h("p", h("b", name), owedTo ? " is owed the pile" : " to flip"));
  const pips = Array.from({ length: Math.min(challenge.chances, 10) }, (_, n) =>
    h("i", { class: n < challenge.left && "left" }),
  );
  return h(
    ".turn",
    { style },
    h("p", h("b", name), ` pays ${challenge.by}`),
    h("p.chances", h("span.pips", pips), `${soMany(challenge.left, "chance")} left`),
  );
}

function player({ name, cards, counted, out, strikes, seat, colour }, { turn, deck, pile }) {
  const note = [out && "out", strikes > 0 && soMany(strikes, "strike")].filter(Boolean).join(", ");
  return h(
    "li",
    {
      class: out && "out",
      "aria-current": name === turn && !pile.tied.length,
      style: { ...colourOf(colour), "--share": cards / deck },
    },
    h(
      "button",
      {
        onclick: () => askCount(name),
        "aria-label": `${name}, ${counted ? "" : "about "}${soMany(cards, "card")}. Set the count`,
      },
      badge(seat, colour),
      h("span.name", h("bdi", name), note && h("small", note)),
      h("span.count", !counted && h("small", "≈"), cards),
    ),
  );
}
