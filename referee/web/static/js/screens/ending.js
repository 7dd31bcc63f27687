// The winner and the figures.

import { Button } from "../components/controls.js";
import { Figures } from "../components/figures.js";
import { Screen, Title } from "../components/screen.js";
import { seatStyle } from "../components/seats.js";
import { tap } from "../connection.js";
import { showLastSeconds } from "../dialogs/last-seconds.js";
import { showPlays, undo } from "../dialogs/plays.js";
import { listed, plural, result } from "../format.js";
import { html } from "../preact.js";

export function Ending({ game }) {
  const { winners, players, deck, figures } = game;
  const most = Math.max(...players.map(({ cards }) => cards));
  const ahead = players.filter(({ cards }) => cards === most);
  const lead = `${listed(ahead.map(({ name }) => name))} ${ahead.length === 1 ? "leads" : "lead"}`;
  return html`
    <${Screen} class="results">
      <section class="winner" style=${seatStyle(ahead[0].colour)}>
        <p class="over">${winners.length ? "Game over" : "The video has ended"}</p>
        <${Title}>${winners.length ? result(winners) : lead}<//>
        <p>with ${most === deck ? "every card" : plural(most, "card")}</p>
        <div class="row">
          <${Button} class="primary big" keys="enter" onClick=${() => tap("again")}>Play again<//>
          <a class="button" href="#games/this">Watch the slaps</a>
          <${Button} keys="u z" onClick=${() => undo(game)}>Undo<//>
          <${Button} keys="h" onClick=${showPlays}>All plays<//>
          <${Button} keys="l" onClick=${showLastSeconds}>Last ten seconds<//>
        </div>
      </section>
      <${Figures} ...${figures} />
    <//>
  `;
}
