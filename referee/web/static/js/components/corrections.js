// Every correction, each on one button and one key.

import { tap } from "../connection.js";
import { saveMistake, showLastSeconds } from "../dialogs/last-seconds.js";
import { askToEnd, goBack } from "../dialogs/leaving.js";
import { askCount, askNewcomer, pickPlayer } from "../dialogs/pickers.js";
import { addCard, cancelPenalty, changeCard, giveSlap, showPlays, undo } from "../dialogs/plays.js";
import { html } from "../preact.js";
import { Button } from "./controls.js";

const tapOnPlayer = (title, name) => () => pickPlayer(title, (player) => tap(name, { player }));

/** `replayed` is the slap that is being shown. A correction is about that one, and else about the latest. */
export function Corrections({ game, replayed, onReplay }) {
  const { plays, paused, begun, callsOnly } = game;
  const flip = plays.findLast(({ kind }) => kind === "flip");
  const slap = plays.findLast(({ kind, hands }) => kind === "slap" && hands.length);
  return html`
    <section class="corrections" aria-label="Corrections">
      <${Button} keys="p space" onClick=${() => tap("pause", { on: !paused })}>${paused ? "Go on" : "Pause"}<//>
      <${Button} keys="u z" disabled=${!plays.length} onClick=${() => undo(game)}>Undo<//>
      <${Button} keys="c" disabled=${!flip} onClick=${() => changeCard(flip.number, flip.card)}>Change card<//>
      <${Button} keys="a" onClick=${() => addCard()}>Add card<//>
      <${Button} keys="x" disabled=${!flip} onClick=${() => tap("remove", { play: flip.number })}>Remove card<//>
      ${!callsOnly && html`<${Button} keys="r" disabled=${!slap} onClick=${() => onReplay(slap)}>Replay<//>`}
      <${Button} keys="l" onClick=${showLastSeconds}>Last ten seconds<//>
      <${Button} keys="h" onClick=${showPlays}>All plays<//>
      ${!callsOnly && html`<${OfPlayers} slap=${replayed ?? slap} fine=${(replayed ? [replayed] : plays).findLast(isFined)} />`}
      <${Button} keys=${begun ? "e" : "b"} onClick=${begun ? askToEnd : goBack}>${begun ? "End" : "Back"}<//>
      <${Button} keys="w" onClick=${saveMistake}>The referee got this wrong<//>
    </section>
  `;
}

const isFined = ({ fined }) => fined.length > 0;

function OfPlayers({ slap, fine }) {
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
