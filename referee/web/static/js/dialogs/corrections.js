// The one way in to putting a game right. Each correction is a button here, and its key also works on the scoreboard.

import { Card, cardName } from "../components/cards.js";
import { Button } from "../components/controls.js";
import { tap } from "../connection.js";
import { capital, listed } from "../format.js";
import { html } from "../preact.js";
import { Dialog, openDialog } from "./dialog.js";
import { saveMistake, showLastSeconds } from "./last-seconds.js";
import { askToEnd, goBack } from "./leaving.js";
import { askCount, pickPlayer } from "./pickers.js";
import { addCard, cancelPenalty, changeCard, giveSlap, showPlays, undo, undoRepair } from "./plays.js";
import { askLeaver, askNewcomer, askTakeover } from "./seat-changes.js";

/** @typedef {{ text: string, keys?: string, act: () => unknown }} Correction */

/** `about` is from `inQuestion`, and stays as it is while the dialog is open, so that no button moves under a finger. */
export const showCorrections = (about, onReplay) => openDialog(Corrections, { about, onReplay });

/** What a correction is about: the slap that is being `replayed`, and else the latest slap, fine, repair and grab. */
export const inQuestion = ({ plays, repairs, repaired, grabbed }, replayed) => ({
  slap: replayed ?? plays.findLast(({ kind, hands }) => kind === "slap" && hands.length),
  fine: (replayed ? [replayed] : plays).findLast(({ fined }) => fined.length),
  repair: repairs.find(({ number }) => number === repaired),
  grabbed,
});

const tapOnPlayer = (title, name) => () => pickPlayer(title, (player) => tap(name, { player }));

/**
 * The corrections that can be made now, in groups, the likeliest first.
 * @returns {Record<string, Correction[]>}
 */
export function corrections(game, { slap, fine, repair, grabbed }, onReplay) {
  const { plays, begun, callsOnly } = game;
  const flip = plays.findLast(({ kind }) => kind === "flip");
  const giveTo = (player) => ({
    text: slap.uneven ? `It was ${player}'s` : `${player} was first`,
    act: () => tap("give-slap", { play: slap.number, player }),
  });
  const groups = {
    undo: [
      plays.length > 0 && { text: "Undo", keys: "u z", act: () => undo(game) },
      fine && { text: `No penalty for ${listed(fine.fined)}`, keys: "n", act: () => cancelPenalty(fine) },
      repair && { text: `Undo: ${repair.what}`, act: () => undoRepair(repair.number) },
    ],
    slap: [
      grabbed && { text: `Handed back to ${grabbed.winner}`, keys: "d", act: () => tap("hand-back", { t: grabbed.t }) },
      ...(slap?.contested ? slap.beaten.map(giveTo) : []),
      slap && { text: "Replay", keys: "r", act: () => onReplay(slap) },
      slap && { text: "Give slap", keys: "g", act: () => giveSlap(slap) },
      { text: "Last ten seconds", keys: "l", act: showLastSeconds },
    ],
    pile: [
      flip && { text: "Change card", keys: "c", act: () => changeCard(flip.number, flip.card) },
      { text: "Add card", keys: "a", act: () => addCard() },
      flip && { text: "Remove card", keys: "x", act: () => tap("remove", { play: flip.number }) },
    ],
    players: callsOnly ? [] : OF_PLAYERS,
    game: [
      { text: "All plays", keys: "h", act: showPlays },
      begun ? { text: "End the game", keys: "e", act: askToEnd } : { text: "Back", keys: "b", act: goBack },
      { text: "The referee got this wrong", keys: "w", act: saveMistake },
    ],
  };
  return Object.fromEntries(Object.entries(groups).map(([name, group]) => [name, group.filter(Boolean)]));
}

const OF_PLAYERS = [
  { text: "Set turn", keys: "t", act: tapOnPlayer("Whose turn is it?", "set-turn") },
  { text: "Set count", keys: "s", act: () => pickPlayer("Who has counted their cards?", askCount) },
  { text: "Foul", keys: "f", act: tapOnPlayer("Who fouled?", "foul") },
  { text: "Join", keys: "j", act: askNewcomer },
  { text: "Leave", keys: "v", act: askLeaver },
  { text: "Take over", keys: "k", act: askTakeover },
];

function Corrections({ about, onReplay, snapshot: { game }, close }) {
  const groups = corrections(game, about, onReplay);
  function button({ text, keys, act }) {
    function onClick() {
      close();
      act();
    }
    return html`<${Button} key=${keys ?? text} keys=${keys} onClick=${onClick}><span>${text}</span><//>`;
  }
  const group = (title, list, shown) => list.length > 0 && html`
    <section aria-label=${title}>
      <h3>${title}</h3>
      <div class="stack">${shown}<div class="choices">${list.map(button)}</div></div>
    </section>
  `;
  return html`
    <${Dialog} title="Put it right" wide>
      <div class="corrections">
        ${group("Take back", groups.undo)}
        ${group("Slap", groups.slap, about.slap && html`<p>${capital(about.slap.text)}${about.slap.note && `. ${about.slap.note}.`}</p>`)}
        ${group("Pile", groups.pile, game.pile.top.length > 0 && html`<${PileCards} top=${game.pile.top} />`)}
        ${group("Players", groups.players)}
        ${group("Game", groups.game)}
      </div>
    <//>
  `;
}

function PileCards({ top }) {
  const button = ({ card, play }) => html`
    <button key=${play} aria-label="Change the ${cardName(card)}" onClick=${() => changeCard(play, card)}>
      <${Card} card=${card} />
    </button>
  `;
  return html`<div class="pile-cards">${top.map(button)}<small>Tap a card to change it.</small></div>`;
}
