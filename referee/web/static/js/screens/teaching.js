// Teaching a deck: the card to lay next, and which are known. The referee also says what to lay.

import { Card, cardName } from "../components/cards.js";
import { Button } from "../components/controls.js";
import { Screen, Title } from "../components/screen.js";
import { TableView } from "../components/table-view.js";
import { tap } from "../connection.js";
import { classes, html } from "../preact.js";

const SUIT = 13; // cards
const REFUSALS = {
  "shown-already": "That card has been shown already. To teach it again, tap it below.",
  "no-corners": "Its corners can't be read. Lay it nearer to the camera, add light, or skip it.",
};

const askFor = (place) => () => tap("teach-card", { place });
const named = (card) => (card === "JOKER" ? "a joker" : `the ${cardName(card)}`);

export function Teaching({ snapshot }) {
  const { teaching, game } = snapshot;
  const { name, begun, cards, asked, learned, looksLike } = teaching;
  const known = cards.filter((each) => each.known).length;
  const Step = !begun ? Sorting : asked === null ? Whole : looksLike ? Question : Laying;
  const leave = game ? "Back to the game" : asked === null ? "Done" : known ? "Stop for now" : "Cancel";
  const tile = (each, place) => html`<${Tile} key=${place} ...${each} place=${place} asked=${begun && place === asked} />`;
  const suit = (first) => html`<div>${cards.map(tile).slice(first, first + SUIT)}</div>`;
  return html`
    <${Screen} class="setup teaching">
      <div class="beside">
        <${TableView} snapshot=${snapshot} withZone=${false} withSeats=${false} />
        <section class="instructions">
          <p role="status">Teaching <b><bdi>${name}</bdi></b>: ${known} known, ${cards.length - known} left</p>
          <${Step} ...${teaching} inGame=${game?.begun}>
            ${learned !== null && learned !== asked && html`<${Button} keys="r" onClick=${askFor(learned)}>Redo the last<//>`}
            <${Button} class=${asked === null && "primary"} onClick=${() => tap("stop-teaching")}>${leave}<//>
          <//>
        </section>
      </div>
      <section class="stack">
        <small>A known card shows the corner that was learned. Tap any card to teach it next. Each is saved at once.</small>
        <div class="taught">${cards.map((_, place) => place % SUIT === 0 && suit(place))}</div>
      </section>
    <//>
  `;
}

const Sorting = ({ cards, inGame, children }) => html`
  <${Title}>Sort the deck<//>
  <p>
    ${inGame && "The game and its counts are kept, so gather everybody's cards. "}
    Ace to king: spades, hearts, diamonds, clubs${cards.at(-1).card === "JOKER" && ", then the jokers"}. Clear the table,
    and keep the deck in your hand. The referee asks for each card that it doesn't know yet.
  </p>
  <div class="row">
    <${Button} class="primary big" keys="space" onClick=${() => tap("begin-teaching")}>Start<//>
    ${children}
  </div>
`;

function Laying({ cards, asked, refusal, children }) {
  const { card, known } = cards[asked];
  return html`
    <div class="asked" aria-live="polite">
      <${Card} card=${card} />
      <div class="stack">
        <${Title}>Lay ${named(card)}${known && " again"}<//>
        <p class=${refusal && "notice"}>${REFUSALS[refusal] ?? "Face up, on the last one. Then take your hand away."}</p>
      </div>
    </div>
    <div class="row">
      <${Button} keys="s" onClick=${() => tap("skip-card", { place: asked })}>${known ? "Keep it as it is" : "Skip it"}<//>
      ${children}
    </div>
  `;
}

function Question({ cards, asked, looksLike, children }) {
  const { card } = cards[asked];
  const answer = (said) => () => tap("which-card", { card: said });
  return html`
    <div class="asked" aria-live="polite">
      <${Card} card=${card} />
      <div class="stack">
        <${Title}>Is that really ${named(card)}?<//>
        <p class="notice">It looks like ${named(looksLike)}. Say which it is, or lay ${named(card)} on it.</p>
      </div>
    </div>
    <div class="row">
      <${Button} keys="n" onClick=${answer(looksLike)}>No, it is ${named(looksLike)}<//>
      <${Button} keys="y" onClick=${answer(card)}>Yes, it is ${named(card)}<//>
      <${Button} onClick=${answer(null)}>Neither<//>
      ${children}
    </div>
  `;
}

const Whole = ({ children }) => html`
  <${Title}>The whole deck is known<//>
  <p>Look through the corners below. If one is not that card's, tap it and lay the card again.</p>
  <div class="row">${children}</div>
`;

const Tile = ({ card, known, edition, place, asked }) => html`
  <button
    class=${classes(known && "known")}
    aria-label="${cardName(card)}, ${known ? "known" : "left"}"
    aria-current=${asked}
    onClick=${askFor(place)}
  >
    <${Card} card=${card} />
    ${known && html`<img src="/taught/${place}.png?${edition}" alt="" />`}
  </button>
`;
