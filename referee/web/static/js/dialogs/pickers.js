// Dialogs that ask for one thing: a card, a player, a count or a name.

import { h } from "../dom.js";
import { tap } from "../link.js";
import { card, cardName, RANKS, SUITS } from "../parts/cards.js";
import { badge, button, field } from "../parts/controls.js";
import { closeDialog, closing, openDialog } from "./dialog.js";

const hasKeyboard = matchMedia("(pointer: fine)").matches; // on a phone, the keys would cover the cards

/** Closes the dialog only if the tap was taken, so that a slip can be typed again. */
const unlessRefused = (send) => async (value) => (await send(value)) && closeDialog();

export function pickCard(title, send) {
  const one = (spelt) =>
    h("button", { "aria-label": cardName(spelt), tabindex: -1, onclick: closing(() => send(spelt)) }, card(spelt));
  const deck = Object.keys(SUITS).flatMap((suit) => RANKS.map((rank) => one(rank + suit)));
  const typed = { placeholder: "Or type it: 7h, qs, 10d", maxlength: 8, autofocus: hasKeyboard };
  openDialog(({ game }) => ({
    title,
    look: "wide",
    body: [
      h(".deck", deck),
      h(
        ".row",
        field("Card", "Set", unlessRefused(send), typed),
        game.jokers > 0 &&
          button(
            "Joker",
            closing(() => send("JOKER")),
          ),
      ),
    ],
  }));
}

/** Each is pressed by the number on its badge. */
export function playerButtons(players, send) {
  const one = ({ name, seat, colour }) =>
    h("button", { "data-key": seat, onclick: () => send(name) }, badge(seat, colour), h("span", name));
  return h(".people", players.map(one));
}

export function pickPlayer(title, send, among = () => true) {
  const picked = (name) => {
    closeDialog();
    send(name);
  };
  openDialog(({ game }) => ({ title, body: playerButtons(game.players.filter(among), picked) }));
}

export function askCount(player) {
  const send = unlessRefused((cards) => tap("set-count", { player, cards: Number(cards) }));
  openDialog(({ game }) => ({
    title: `How many cards does ${player} hold?`,
    body: field("Cards", "Set", send, { type: "number", min: 0, max: game.deck, autofocus: true }),
  }));
}

export function askNewcomer() {
  const send = unlessRefused((player) => tap("join", { player }));
  const body = [
    h("p", "They start with no cards, and slap in."),
    field("Name", "Join", send, { maxlength: 40, autofocus: true }),
  ];
  openDialog(() => ({ title: "Who joins?", body }));
}
