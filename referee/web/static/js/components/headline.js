// The call that is news, or else the last ruling, unless the referee is waiting for the table.

import { tap } from "../connection.js";
import { goBack } from "../dialogs/leaving.js";
import { askCount } from "../dialogs/pickers.js";
import { classes, html } from "../preact.js";
import { Button } from "./controls.js";
import { PlayerButtons } from "./seats.js";

const [LONG_CALL, LONGER_CALL] = [32, 60]; // letters

export function Headline({ game, onReplay }) {
  const { paused, begun, pile, plays, call, ruling, question, repairs, repaired } = game;
  if (paused) return html`<${Paused} begun=${begun} />`;
  const tie = pile.tied.length > 0 && plays.findLast(({ kind, hands }) => kind === "slap" && hands.length > 1);
  if (tie) return html`<${Tie} slap=${tie} players=${game.players.filter(({ name }) => pile.tied.includes(name))} />`;
  const news = call?.news ? call : null;
  const { text, look } = news ?? ruling ?? { text: "No ruling yet", look: "none" };
  const objected = !news && plays.find(({ number }) => number === ruling?.slap);
  const repair = repairs.find(({ number, what }) => number === repaired && !(objected && what === ruling.detail));
  const size = classes(text.length > LONG_CALL && "long", text.length > LONGER_CALL && "longer");
  return html`
    <div class=${classes("call", news ? "news" : "ruling", look)}>
      ${!news && ruling && !objected && html`<small class="label">Last ruling</small>`}
      <p aria-live="polite" class=${size}>${text}</p>
      ${news && ruling?.fresh && html`<small class="detail">${ruling.text}</small>`}
      ${objected && html`<${Objection} detail=${ruling.detail} onReplay=${() => onReplay(objected)} />`}
      ${repair && html`<small class="repair">Corrected by the referee: ${repair.what}</small>`}
      ${question && html`<${Question} ...${question} />`}
    </div>
  `;
}

const Objection = ({ detail, onReplay }) => html`
  <div class="offer">
    <small class="detail">${detail}</small>
    <${Button} keys="r" onClick=${onReplay}>Replay<//>
  </div>
`;

const Paused = ({ begun }) => html`
  <div class="call asking">
    <p>${begun ? "Paused" : "Shuffle and deal"}</p>
    ${!begun && html`<small>The first flip starts the game.</small>`}
    <div class="row">
      <${Button} class="primary big" keys="space" onClick=${() => tap("pause", { on: false })}>
        ${begun ? "Go on" : "Start the game"}
      <//>
      ${!begun && html`<${Button} keys="b" onClick=${goBack}>Back<//>`}
    </div>
  </div>
`;

const Tie = ({ slap, players }) => html`
  <div class="call asking">
    <p>Too close. Who takes it?</p>
    <div class="row">
      <${PlayerButtons} players=${players} onPick=${(player) => tap("give-slap", { play: slap.number, player })} />
      ${slap.fingers && html`<small>${slap.fingers} has more fingers on the cards.</small>`}
    </div>
    <small>Or play on: it goes to whoever takes it.</small>
  </div>
`;

function Question({ ask, player }) {
  const hasWon = (won) => () => tap("has-won", { player, won });
  const { question, yes, no } = {
    won: { question: `Has ${player} won?`, yes: hasWon(true), no: hasWon(false) },
    out: {
      question: `Is ${player} out of cards?`,
      yes: () => tap("set-count", { player, cards: 0 }),
      no: () => askCount(player),
    },
  }[ask];
  return html`
    <div class="row">
      <small>${question} Playing on answers it.</small>
      <${Button} class="small" keys="y" onClick=${yes}>Yes<//>
      <${Button} class="small" onClick=${no}>No<//>
    </div>
  `;
}
