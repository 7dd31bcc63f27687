// The winner and the figures.

import { Button } from "../components/controls.js";
import { Figures } from "../components/figures.js";
import { Highlights } from "../components/highlights.js";
import { Screen, Title } from "../components/screen.js";
import { seatStyle } from "../components/seats.js";
import { Disputes } from "../components/slap-list.js";
import { tap } from "../connection.js";
import { showLastSeconds } from "../dialogs/last-seconds.js";
import { showPlays, undo } from "../dialogs/plays.js";
import { showReplay } from "../dialogs/replay.js";
import { listed, plural, result } from "../format.js";
import { html } from "../preact.js";

export function Ending({ game }) {
  const { over, winners, players, deck, figures, disputes, callsOnly, awaitsDeal } = game;
  const most = Math.max(...players.map(({ cards }) => cards));
  const ahead = players.filter(({ cards }) => cards === most);
  const lead = `${listed(ahead.map(({ name }) => name))} ${ahead.length === 1 ? "leads" : "lead"}`;
  const counted = ahead.every(({ counted }) => counted);
  const held = counted && most === deck ? "every card" : `${counted ? "" : "about "}${plural(most, "card")}`;
  const ended = over ? "Game over" : "The video has ended";
  return html`
    <${Screen} class="results">
      <section class="winner" style=${seatStyle(ahead[0]?.colour ?? 0)}>
        ${!callsOnly && html`<p class="over">${ended}</p>`}
        <${Title}>${callsOnly ? ended : over ? result(winners) : lead}<//>
        ${!callsOnly && html`<p>with ${held}</p>`}
        <div class="row">
          ${!over && html`<${Button} class="big" keys="e" onClick=${() => tap("end")}>End the game here<//>`}
          <${Button} class="primary big" keys="enter" onClick=${() => tap("again")}>Play again<//>
          ${!callsOnly && html`<a class="button" href="#games/this">Watch the slaps</a>`}
          ${!callsOnly && html`<a class="button" href="#standings">Standings</a>`}
          <${Button} keys="u z" onClick=${() => undo(game)}>Undo<//>
          <${Button} keys="h" onClick=${showPlays}>All plays<//>
          <${Button} keys="l" onClick=${showLastSeconds}>Last ten seconds<//>
        </div>
        ${!over && html`<small>Until it is ended, the game counts as unfinished.</small>`}
        ${awaitsDeal && html`<small>Or just deal: the first flip starts the next game.</small>`}
      </section>
      <${Disputes} disputes=${disputes} onReplay=${(slap) => showReplay("this", slap)} />
      ${!callsOnly && html`<${Highlights} game="this" follows />`}
      <${Figures} ...${figures} />
    <//>
  `;
}
