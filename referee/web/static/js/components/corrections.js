// Every correction, each on one button and one key.

import { tap } from "../connection.js";
import { askToConfirm } from "../dialogs/confirm.js";
import { saveMistake, showLastSeconds } from "../dialogs/last-seconds.js";
import { askCount, askNewcomer, pickPlayer } from "../dialogs/pickers.js";
import { addCard, cancelPenalty, changeCard, giveSlap, showPlays, undo } from "../dialogs/plays.js";
import { html } from "../preact.js";
import { Button } from "./controls.js";

const tapOnPlayer = (title, name) => () => pickPlayer(title, (player) => tap(name, { player }));
const end = () => askToConfirm("End the game?", "Whoever holds the most cards wins.", "End the game", () => tap("end"));

export function Corrections({ game, onReplay }) {
  const { plays, paused, begun } = game;
  const flip = plays.findLast(({ kind }) => kind === "flip");
  const slap = plays.findLast(({ kind }) => kind === "slap");
  const fine = plays.findLast(({ fined }) => fined.length);
  const clip = plays.findLast(({ clip }) => clip)?.clip;
  return html`
    <section class="corrections" aria-label="Corrections">
      <${Button} keys="p space" onClick=${() => tap("pause", { on: !paused })}>${paused ? "Go on" : "Pause"}<//>
      <${Button} keys="u z" disabled=${!begun} onClick=${() => undo(game)}>Undo<//>
      <${Button} keys="c" disabled=${!flip} onClick=${() => changeCard(flip.number, flip.card)}>Change card<//>
      <${Button} keys="a" onClick=${() => addCard()}>Add card<//>
      <${Button} keys="x" disabled=${!flip} onClick=${() => tap("remove", { play: flip.number })}>Remove card<//>
      <${Button} keys="r" disabled=${!clip} onClick=${() => onReplay(clip)}>Replay<//>
      <${Button} keys="l" onClick=${showLastSeconds}>Last ten seconds<//>
      <${Button} keys="h" onClick=${showPlays}>All plays<//>
      <${Button} keys="g" disabled=${!slap} onClick=${() => giveSlap(slap)}>Give slap<//>
      <${Button} keys="n" disabled=${!fine} onClick=${() => cancelPenalty(fine)}>Cancel penalty<//>
      <${Button} keys="f" onClick=${tapOnPlayer("Who fouled?", "foul")}>Foul<//>
      <${Button} keys="t" onClick=${tapOnPlayer("Whose turn is it?", "set-turn")}>Set turn<//>
      <${Button} keys="s" onClick=${() => pickPlayer("Who has counted their cards?", askCount)}>Set count<//>
      <${Button} keys="j" onClick=${askNewcomer}>Join<//>
      <${Button} keys="v" onClick=${tapOnPlayer("Who leaves?", "leave")}>Leave<//>
      <${Button} keys="e" onClick=${end}>End<//>
      <${Button} keys="w" onClick=${saveMistake}>The referee got this wrong<//>
    </section>
  `;
}
