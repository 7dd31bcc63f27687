// Somebody joins, leaves, or takes over a hand.

import { Button, Field } from "../components/controls.js";
import { PlayerButtons } from "../components/seats.js";
import { tap } from "../connection.js";
import { html } from "../preact.js";
import { Dialog, openDialog } from "./dialog.js";
import { closeUnlessRefused, pickPlayer } from "./pickers.js";

export const askNewcomer = () => openDialog(Joining);
export const askLeaver = () => pickPlayer("Who leaves?", (leaver) => openDialog(Leaving, { leaver }));
export const askTakeover = () => pickPlayer("Whose hand is taken over?", (leaver) => openDialog(Leaving, { leaver }));

function Joining({ snapshot: { game }, close }) {
  const send = closeUnlessRefused(close, (player) => tap("join", { player }));
  const unnamed = game.players.find((player) => player.unnamed);
  return html`
    <${Dialog} title=${unnamed ? `Who is ${unnamed.name}?` : "Who joins?"}>
      <p>${unnamed ? "They took over a hand, and have no name yet." : "They start with no cards, and slap in."}</p>
      <${Field} label="Name" maxlength="40" autofocus verb="Join" send=${send} />
      ${!unnamed && html`<div class="row"><${Button} onClick=${askTakeover}>Take over a hand instead<//></div>`}
    <//>
  `;
}

function Leaving({ leaver, snapshot: { game }, close }) {
  const takeOver = closeUnlessRefused(close, (player) => tap("take-over", { player, replaces: leaver }));
  const leave = closeUnlessRefused(close, () => tap("leave", { player: leaver }));
  const out = game.players.filter(({ name, out }) => out && name !== leaver);
  return html`
    <${Dialog} title="Who takes over from ${leaver}?">
      <p>They get the seat and the cards.</p>
      <${Field} label="Name" placeholder="Name" maxlength="40" autofocus verb="Take over" send=${takeOver} />
      ${out.length > 0 && html`<${PlayerButtons} players=${out} onPick=${takeOver} />`}
      <div class="row"><${Button} onClick=${leave}>Nobody: the cards go under the pile<//></div>
    <//>
  `;
}
