// Every correction, each on one button and one key.

import { tap } from "../connection.js";
import { askToConfirm } from "../dialogs/confirm.js";
import { saveMistake, showLastSeconds } from "../dialogs/last-seconds.js";
import { askCount, askNewcomer, pickPlayer } from "../dialogs/pickers.js";
import { addCard, cancelPenalty, changeCard, giveSlap, showPlays, undo } from "../dialogs/plays.js";
import { html } from "../preact.js";
import { Button } from "./controls.js";

const tapOnPlayer = (title, name) => () => pickPlayer(title, (player) => tap(name, { player }));
const end = (result) => () => askToConfirm("End the game?", result, "End the game", () => tap("end"));

export function Corrections({ game, onReplay }) {
  const { plays, paused, callsOnly } = game;
  const flip = plays.findLast(({ kind }) => kind === "flip");
  const clip = plays.findLast(({ clip }) => clip)?.clip;
  return html`
    <section class="corrections" aria-label="Corrections">
      <${Button} keys="p space" onClick=${() => tap("pause", { on: !paused })}>${paused ? "Go on" : "Pause"}<//>
      <${Button} keys="u z" disabled=${!plays.length} onClick=${() => undo(game)}>Undo<//>
      <${Button} keys="c" disabled=${!flip} onClick=${() => changeCard(flip.number, flip.card)}>Change card<//>
      <${Button} keys="a" onClick=${() => addCard()}>Add card<//>
      <${Button} keys="x" disabled=${!flip} onClick=${() => tap("remove", { play: flip.number })}>Remove card<//>
      ${!callsOnly && html`<${Button} keys="r" disabled=${!clip} onClick=${() => onReplay(clip)}>Replay<//>`}
      <${Button} keys="l" onClick=${showLastSeconds}>Last ten seconds<//>
      <${Button} keys="h" onClick=${showPlays}>All plays<//>
      ${!callsOnly && html`<${OfPlayers} plays=${plays} />`}
      <${Button} keys="e" onClick=${end(callsOnly ? "The calls stop." : "Whoever holds the most cards wins.")}>End<//>
      <${Button} keys="w" onClick=${saveMistake}>The referee got this wrong<//>
    </section>
  `;
}

function OfPlayers({ plays }) {
  const slap = plays.findLast(({ kind }) => kind === "slap");
  const fine = plays.findLast(({ fined }) => fined.length);
  return html`
    <${Button} keys="g" disabled=${!slap} onClick=${() => giveSlap(slap)}>Give slap<//>
    <${Button} keys="n" disabled=${!fine} onClick=${() => cancelPenalty(fine)}>Cancel penalty<//>
    <${Button} keys="f" onClick=${tapOnPlayer("Who fouled?", "foul")}>Foul<//>
    <${Button} keys="t" onClick=${tapOnPlayer("Whose turn is it?", "set-turn")}>Set turn<//>
    <${Button} keys="s" onClick=${() => pickPlayer("Who has counted their cards?", askCount)}>Set count<//>
    <${Button} keys="j" onClick=${askNewcomer}>Join<//>
    <${Button} keys="v" onClick=${tapOnPlayer("Who leaves?", "leave")}>Leave<//>
  `;
}
